// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corehours {

/// Several times the node count of the largest existing cluster.
inline constexpr std::size_t maxHostsInList = 1'000'000;

/// Counts the hosts in a `hostList` such as `n[01-03,7],r[1-2]n[1-4]` without expanding it. Returns nullopt if it is
/// malformed, truncated with `+` or has more than maxHostsInList hosts.
std::optional<std::size_t> countHosts(std::string_view hostList);

/// Returns the hosts in Slurm's order, or nullopt in the same cases as countHosts().
std::optional<std::vector<std::string>> expandHosts(std::string_view hostList);

/// Orders `cn2` before `cn10`.
bool isNaturallyLess(std::string_view a, std::string_view b);

} // namespace corehours
