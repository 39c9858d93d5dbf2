// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"
#include "model/support/decimal_text.h"

#include <QDoubleSpinBox>

namespace corehours {

/// Returns unknown<double> for blank `text`, and nullopt if parseDecimal() rejects `text` or it is negative.
inline std::optional<double> parseNonNegativeInput(const QString& text)
{
    if (text.trimmed().isEmpty())
        return unknown<double>;
    const std::optional<double> value = parseDecimal(text);
    return value >= 0 ? value : std::nullopt;
}

/// Takes a point or a comma as the decimal separator. QDoubleSpinBox ignores the one that the locale groups digits
/// with, and reads `1,5` as 15.
class DecimalSpinBox : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& text, int& position) const override
    {
        text.replace(u',', u'.').replace(u'.', locale().decimalPoint());
        return QDoubleSpinBox::validate(text, position);
    }
};

} // namespace corehours
