// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <optional>

namespace corehours {

/// Parses a finite number with a decimal point or comma, without group separators. The comma of `1,500` could be
/// either, so it is rejected unless the locale's decimal separator is a comma.
std::optional<double> parseDecimal(const QString& text);

} // namespace corehours
