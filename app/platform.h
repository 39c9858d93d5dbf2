// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Operating-system-specific functions that neither Qt nor the standard library provides.
namespace corehours {

bool isStdoutTerminal();
bool isStderrTerminal();

/// Prints `prompt` on the terminal and reads a line without echo. Both use the local encoding.
std::string readWithoutEcho(const char* prompt);

/// Returns the `ulimit -v` limit in bytes, if one is set.
std::optional<std::uint64_t> getAddressSpaceLimit();

/// Stops glibc from reserving 64 MiB of address space per thread. Call it before starting any thread.
void useSingleMallocArena();

} // namespace corehours
