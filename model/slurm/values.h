// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <optional>
#include <string>
#include <string_view>

// Parsers for sacct's field values. Each returns `unknown` for a value that is marked as missing (empty, `INVALID`,
// `16?`, a sentinel, or truncated with `+`), and nullopt for malformed text.
namespace corehours {

/// Plain decimal digits.
std::optional<std::uint64_t> parseInteger(std::string_view text);

/// A non-negative number as a spreadsheet writes it: `12`, `1.5`, `1,5` or `3.6E+06`. Has no unknown value.
std::optional<double> parseSpreadsheetNumber(std::string_view text);

/// `[D-]HH:MM:SS` or `MM:SS[.mmm]`.
std::optional<Micros> parseDuration(std::string_view text);

/// A duration, `UNLIMITED` or `Partition_Limit`. A bare number is minutes, as in TimelimitRaw.
std::optional<Seconds> parseTimeLimit(std::string_view text);

/// Parses a number with an optional `K M G T P` suffix in powers of 1024: sizes, and scaled counts such as `1.50K`
/// nodes. A number without a suffix is multiplied by `defaultUnit`.
std::optional<std::uint64_t> parseScaled(std::string_view text, std::uint64_t defaultUnit = 1);

/// Parses joules, with an optional suffix in powers of 1000.
std::optional<Joules> parseEnergy(std::string_view text);

/// Rounds to the nearest MiB, since Slurm counts memory in integer MiB.
Mebibytes toMebibytes(Bytes bytes);

/// The unit that a memory request applies to.
enum class MemoryBasis : std::uint8_t { Unknown, PerJob, PerNode, PerCpu };

struct MemoryRequest {
    Mebibytes size = unknown<Mebibytes>;
    MemoryBasis basis = MemoryBasis::Unknown;
};

/// ReqMem: `2Gc`, `2Gn` or `2G`. Zero means the whole node or untracked memory, so it is unknown.
std::optional<MemoryRequest> parseMemoryRequest(std::string_view text);

/// `code << 8 | signal`.
using ExitCode = std::uint16_t;

/// `code:signal`.
std::optional<ExitCode> parseExitCode(std::string_view text);

/// `code:signal`; empty if `exitCode` is unknown.
std::string formatExitCode(ExitCode exitCode);

/// `[D-]HH:MM:SS`, as Slurm prints it.
std::string formatClock(std::uint64_t seconds);

} // namespace corehours
