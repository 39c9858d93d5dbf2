// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

/// `input` must be unavailable in `data`. If exporting its own sacct field would not supply it, returns what would, to
/// follow "needs". Otherwise returns an empty string.
QString findMissingInputCause(const Dataset& data, Input input);

} // namespace corehours
