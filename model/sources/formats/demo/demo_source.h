// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

/// Generates one year of the demo cluster and imports it as sacct text, with its nodes, events and accounts.
void readDemo(const ReadContext& context);

} // namespace corehours
