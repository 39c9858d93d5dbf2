// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"

namespace corehours::sacct {

/// Returns the layout of the tool whose headerless sacct output `lines` are, or nullopt if none or several fit.
std::optional<Layout> detectKnownLayout(const std::vector<std::string_view>& lines);

} // namespace corehours::sacct
