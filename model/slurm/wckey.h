// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string_view>

namespace corehours {

/// Removes the `*` that Slurm puts before a user's default WCKey. A lone `*` gives an empty key.
constexpr std::string_view stripDefaultWckeyMarker(std::string_view text)
{
    return text.substr(text.starts_with('*') ? 1 : 0);
}

} // namespace corehours
