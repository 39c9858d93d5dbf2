// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/decimal_text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace corehours {

std::optional<double> parseDecimal(const QString& text)
{
    static const QRegularExpression groupedInteger(R"(^\s*[+-]?[1-9]\d{0,2},\d{3}\s*$)");
    if (groupedInteger.match(text).hasMatch() && QLocale().decimalPoint() != u",")
        return std::nullopt;
    bool isNumber = false;
    const double value = QString(text).replace(QLocale().decimalPoint(), ".").replace(u',', u'.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace corehours
