// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>

namespace corehours {

/// Writes the sort key of each of `items` to `keys`; a key must not be NaN. Called from several threads.
using SortKeyReader = std::function<void(std::span<const std::uint32_t> items, double* keys)>;

/// Stable parallel sort of `items` by ascending key. Throws Cancelled if `stop` is requested.
void radixSort(const std::stop_token& stop, std::span<std::uint32_t> items, const SortKeyReader& readKeys);

} // namespace corehours
