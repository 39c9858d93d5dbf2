// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

namespace corehours {

/// Formats `value` compactly. If `maxValue` is at least 10,000, thousands use the `k` suffix so that labels are
/// comparable.
QString formatScaleLabel(double value, double maxValue, Unit unit);

/// A value axis that ends on round ticks.
class ValueScale {
public:
    /// The scale starts at zero.
    static ValueScale makeLinear(double maxValue, Unit unit, int maxStepCount);

    /// The scale runs from zero to exactly `maxValue`, for bars that have their own value labels.
    static ValueScale makeExact(double maxValue);

    /// A duration scale may start at zero. Values below the first tick are clamped to it.
    static ValueScale makeLogarithmic(double minValue, double maxValue, Unit unit, int maxStepCount);

    /// Maps `value` to 0 at the first tick and 1 at the last. Returns NaN for an unknown value.
    double normalizeValue(double value) const;

    const std::vector<double>& ticks() const { return m_ticks; }
    const QStringList& labels() const { return m_labels; }

private:
    ValueScale(std::vector<double> ticks, Unit unit, bool isLogarithmic);
    double transformValue(double value) const;

    std::vector<double> m_ticks;
    QStringList m_labels;
    bool m_isLogarithmic = false;
    double m_offset = 0;
};

} // namespace corehours
