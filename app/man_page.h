// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace corehours {

/// Returns corehours(1) in roff, generated from the commands and the catalogues.
QString generateManPage();

} // namespace corehours
