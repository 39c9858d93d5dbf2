// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>
#include <QStringList>

#include <vector>

namespace corehours {

enum class Unit {
    Text,
    Identifier, ///< an integer that is not a quantity
    Count,
    Hours,
    Seconds,
    Bytes,
    Ratio,  ///< a fraction, shown as a percentage
    Factor, ///< a multiplier
    Time,   ///< seconds since 1970
    Money,
    KilowattHours,
    Watts,
    Kilograms,
};

/// A Text column has `texts`; any other has `numbers`, with NaN for unknown.
struct ResultColumn {
    QString key;
    QString title;
    Unit unit = Unit::Text;
    std::vector<double> numbers; ///< in a period column: the start timestamp of each period, clipped to the range
    QStringList texts; ///< in a numeric column, optional: keywords that replace some numbers, such as `UNLIMITED`

    std::size_t size() const { return unit == Unit::Text ? std::size_t(texts.size()) : numbers.size(); }
};

struct ResultTable {
    std::vector<ResultColumn> columns;

    std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().size(); }

    /// Throws std::out_of_range if no column has `key`.
    const ResultColumn& operator[](const QString& key) const;

    /// Returns a copy that contains `rows`, in the given order.
    ResultTable selectRows(const std::vector<std::size_t>& rows) const;

    /// Returns a copy stably sorted by the column `key`, in descending order with unknown values last.
    ResultTable sortedDescendingBy(const QString& key) const;
};

} // namespace corehours
