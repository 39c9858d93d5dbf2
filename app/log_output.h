// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours {

/// Sends the messages of the `corehours.*` logging categories to printDiagnostic(). Call it once, before starting any
/// thread. With `isVerbose`, also enables those categories.
void installLogOutput(bool isVerbose);

} // namespace corehours
