// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace corehours {

/// Returns the completions of the last of `arguments`, which exclude the program name. The shell completes file names.
QStringList getCompletions(QStringList arguments);

} // namespace corehours
