// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <cstdint>
#include <string>

// Converts the bit masks of slurmdbd's database to the names that Slurm's commands print, in their order.
namespace corehours {

/// The bits of a job's Flags.
enum JobFlag : std::uint8_t { SchedNotSet = 1, SchedSubmit = 2, SchedMain = 4, SchedBackfill = 8, StartReceived = 16 };

/// Returns sacct's Flags, such as `SchedBackfill,StartReceived`.
std::string formatJobFlags(std::uint64_t mask);

QStringList decodeReservationFlags(std::uint64_t mask);
QStringList decodeQosFlags(std::uint64_t mask);

} // namespace corehours
