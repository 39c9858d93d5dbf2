// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace corehours {

/// Returns the canonical state name: `CANCELLED by 5012`, `cancelled`, `CANCELLED+` and `CA` all give `CANCELLED`.
/// Unrecognized `text` is returned unchanged.
std::string canonicalizeState(std::string_view text);

bool isRecognizedState(std::string_view canonical);

/// Returns the name for a value of the `state` column in slurmdbd's job and step tables.
std::string decodeStateNumber(std::uint32_t state);

/// Pending, running or suspended.
bool isUnfinishedState(std::string_view canonical);

/// The run failed, timed out, ran out of memory or lost a node.
bool isFailureState(std::string_view canonical);

/// A failure, a preemption or a requeue.
bool isEarlyEndState(std::string_view canonical);

} // namespace corehours
