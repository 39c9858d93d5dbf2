// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"
#include "model/query/view_state.h"

namespace corehours {

/// The precision of human-readable values. An unknown value is a dash in every style.
enum class FormatStyle {
    Compact, ///< headline metrics, axes and labels: `1.24 M`, `3 h 20 min`, `43%`
    Table,   ///< `1,243,117`, `3 h 20 min`, `43.2%`
    Exact,   ///< tooltips: `1,243,117.25`, `3 h 20 min 7 s`, `43.21%`
};

/// Hours, money and counts are formatted without their unit, which belongs in the title. Timestamps are shown in
/// `zone`.
QString formatValue(double value, Unit unit, FormatStyle style, const QTimeZone& zone = QTimeZone::utc());

/// Formats `fraction` for use in a sentence. Never rounds to `0%` or `100%`.
QString formatPercentPhrase(double fraction);

/// Formats the cell of `column` at `row`.
QString formatCell(const ResultColumn& column, std::size_t row, FormatStyle style, const QTimeZone& zone);

/// Replaces each line break or other control character, which a terminal would interpret, with a space.
QString replaceControlCharacters(QString text);

/// Returns text such as `1 Oct – 31 Oct 2026`, where the last day is inclusive. Includes times of day unless both
/// bounds are at midnight.
QString formatRange(TimeRange range, const QTimeZone& zone);

/// `User: ada, ben`, `State: not FAILED`, `Wait: 1 h – 4 h`: for chips and captions.
QString describeFilter(const Filter& filter);
QString describeBrush(const Brush& brush, const QTimeZone& zone);

/// Formats `count` with the singular or plural of `noun`: `1 row`, `1,204 rows`.
QString formatCountWithNoun(double count, const QString& noun);

} // namespace corehours
