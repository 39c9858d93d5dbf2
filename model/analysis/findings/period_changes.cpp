// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/period_changes.h"

#include "model/query/calendar.h"
#include "model/query/group_by.h"
#include "model/support/errors.h"

#include <cmath>

namespace corehours {

bool isAdditive(const Field& field)
{
    return field.measure && (field.measure->kind == Measure::Kind::Sum || field.measure->kind == Measure::Kind::Charge);
}

std::optional<TimeRange> findComparablePreviousRange(const QueryContext& context)
{
    const TimeRange range = context.boundedRange();
    if (range.isUnbounded())
        return std::nullopt;
    const TimeRange previous = getPreviousRange(range, context.view.zone);
    const Coverage coverage = context.coverage();
    return !previous.isEmpty() && coverage.covers(range) && coverage.covers(previous) ? std::optional(previous)
                                                                                      : std::nullopt;
}

ResultTable computeChangesSince(TimeRange previous, const QueryContext& context, const QString& measure,
                                const QString& dimension)
{
    const Field& field = getField(measure);
    if (!isAdditive(field))
        throw UsageError(QString("Measure \"%1\" is not additive, so its change cannot be broken down by \"%2\"")
                             .arg(measure, dimension));

    std::array<ViewState, 2> views{context.view, context.view};
    views[0].range = previous;
    std::map<QString, std::array<double, 2>> valuesByLabel;
    for (std::size_t periodIndex = 0; periodIndex < views.size(); ++periodIndex) {
        const ResultTable sums = groupBy(context.withView(views[periodIndex]), {{dimension}, {measure}});
        for (std::size_t row = 0; row < sums.rowCount(); ++row)
            valuesByLabel[sums.columns.front().texts[qsizetype(row)]][periodIndex] = sums.columns.back().numbers[row];
    }

    ResultTable table{{{dimension, getField(dimension).title},
                       {"before", "Before", field.unit},
                       {"now", "Now", field.unit},
                       {"change", "Change", field.unit},
                       {"size", {}, field.unit}}};
    for (const auto& [label, periodValues] : valuesByLabel) {
        table.columns[0].texts << label;
        table.columns[1].numbers.push_back(periodValues[0]);
        table.columns[2].numbers.push_back(periodValues[1]);
        table.columns[3].numbers.push_back(periodValues[1] - periodValues[0]);
        table.columns[4].numbers.push_back(std::abs(periodValues[1] - periodValues[0]));
    }
    table = table.sortedDescendingBy("size");
    table.columns.pop_back();
    return table;
}

} // namespace corehours
