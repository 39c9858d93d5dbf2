// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/view_gestures.h"

#include <QSet>

#include <algorithm>

namespace corehours {
namespace {

QStringList subtractValues(QStringList values, const QStringList& valuesToRemove)
{
    const QSet<QString> removalSet(valuesToRemove.begin(), valuesToRemove.end());
    values.removeIf([&](const QString& value) { return removalSet.contains(value); });
    return values;
}

std::vector<Filter>::iterator findFilterByKey(std::vector<Filter>& filters, const QString& key, bool exclude)
{
    return std::ranges::find_if(filters,
                                [&](const Filter& filter) { return filter.key == key && filter.exclude == exclude; });
}

void removeEmptyFilters(ViewState& view)
{
    std::erase_if(view.filters, [](const Filter& filter) { return filter.values.isEmpty(); });
}

void widenFilter(ViewState& view, const Filter& requested, bool canToggle)
{
    const auto includeFilter = findFilterByKey(view.filters, requested.key, false);
    const auto excludeFilter = findFilterByKey(view.filters, requested.key, true);
    if (requested.exclude || (includeFilter == view.filters.end() && excludeFilter == view.filters.end())) {
        view = view.narrowedTo({.filters = {requested}});
    } else if (includeFilter == view.filters.end()) {
        excludeFilter->values = subtractValues(excludeFilter->values, requested.values);
    } else {
        const QStringList added = subtractValues(requested.values, includeFilter->values);
        includeFilter->values = added.isEmpty() && canToggle ? subtractValues(includeFilter->values, requested.values)
                                                             : includeFilter->values + added;
    }
    removeEmptyFilters(view);
}

} // namespace

ViewState toggleDrillDown(const ViewState& view, const DrillDown& drillDown)
{
    ViewState clearedView = view;
    std::size_t removedCount = 0;
    for (const Filter& filter : drillDown.filters)
        removedCount += std::erase(clearedView.filters, filter) > 0;
    for (const Brush& brush : drillDown.brushes)
        removedCount += std::erase(clearedView.brushes, brush) > 0;
    const bool isNarrowed = removedCount == drillDown.filters.size() + drillDown.brushes.size() &&
                            drillDown.range.value_or(view.range) == view.range;
    return isNarrowed ? clearedView : view.narrowedTo(drillDown);
}

ViewState extendSelection(const ViewState& view, const DrillDown& drillDown)
{
    ViewState extendedView = view;
    const bool isSingleFilter = drillDown.filters.size() == 1 && drillDown.brushes.empty();
    for (const Filter& filter : drillDown.filters)
        widenFilter(extendedView, filter, isSingleFilter);
    for (const Brush& brush : drillDown.brushes) {
        const auto existingBrush = std::ranges::find(extendedView.brushes, brush.key, &Brush::key);
        if (existingBrush == extendedView.brushes.end())
            extendedView.brushes.push_back(brush);
        else
            *existingBrush = {brush.key, std::min(existingBrush->low, brush.low),
                              std::max(existingBrush->high, brush.high)};
    }
    if (drillDown.range)
        extendedView.range = {std::min(view.range.from, drillDown.range->from),
                              std::max(view.range.to, drillDown.range->to)};
    return extendedView;
}

bool canExcludeDrillDown(const DrillDown& drillDown)
{
    return drillDown.filters.size() == 1 && !drillDown.filters.front().exclude && drillDown.brushes.empty() &&
           !drillDown.range;
}

ViewState excludeDrillDown(const ViewState& view, const DrillDown& drillDown)
{
    const Filter& filterToExclude = drillDown.filters.front();
    ViewState narrowedView = view;
    const auto includeFilter = findFilterByKey(narrowedView.filters, filterToExclude.key, false);
    if (includeFilter != narrowedView.filters.end() &&
        subtractValues(filterToExclude.values, includeFilter->values).isEmpty()) {
        includeFilter->values = subtractValues(includeFilter->values, filterToExclude.values);
        if (!includeFilter->values.isEmpty())
            return narrowedView;
        removeEmptyFilters(narrowedView);
    }
    const auto excludeFilter = findFilterByKey(narrowedView.filters, filterToExclude.key, true);
    if (excludeFilter == narrowedView.filters.end())
        narrowedView.filters.push_back({filterToExclude.key, filterToExclude.values, true});
    else
        excludeFilter->values += subtractValues(filterToExclude.values, excludeFilter->values);
    return narrowedView;
}

} // namespace corehours
