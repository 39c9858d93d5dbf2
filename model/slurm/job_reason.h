// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace corehours {

/// Converts the job table's state_reason_prev to sacct's Reason. A number without a name is returned as digits.
std::string decodeReasonNumber(std::uint32_t number);

// The only reason number that was in use with two meanings: up to Slurm 24.11, and from 25.11.
inline constexpr std::string_view frontEndDownReason = "FrontEndDown";
inline constexpr std::string_view imexChannelsReason = "NvidiaImexChannels";

} // namespace corehours
