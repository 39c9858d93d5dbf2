// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/view_state.h"

#include "model/support/json_fields.h"

namespace corehours {

void visitJsonFields(auto visit, Filter& filter)
{
    visit("key", filter.key);
    visit("values", filter.values);
    visit("exclude", filter.exclude);
}

void visitJsonFields(auto visit, Brush& brush)
{
    visit("key", brush.key);
    visit("low", brush.low);
    visit("high", brush.high);
}

void visitJsonFields(auto visit, ViewState& view)
{
    visit("from", view.range.from);
    visit("to", view.range.to);
    visit("period", view.period);
    visit("filters", view.filters);
    visit("brushes", view.brushes);
    visit("colorBy", view.colorBy);
    visit("page", view.page);
}

ViewState ViewState::withoutFiltersOn(const QString& key) const
{
    ViewState result = *this;
    const auto hasKey = [&](const auto& condition) { return condition.key == key; };
    std::erase_if(result.filters, hasKey);
    std::erase_if(result.brushes, hasKey);
    return result;
}

ViewState ViewState::narrowedTo(const DrillDown& drillDown) const
{
    ViewState result = *this;
    for (const Filter& filter : drillDown.filters)
        result = result.withoutFiltersOn(filter.key);
    for (const Brush& brush : drillDown.brushes)
        result = result.withoutFiltersOn(brush.key);
    result.filters.append_range(drillDown.filters);
    result.brushes.append_range(drillDown.brushes);
    result.range = drillDown.range.value_or(range);
    return result;
}

QJsonObject ViewState::toJson() const
{
    QJsonObject json = toJsonValue(*this).toObject();
    json["zone"] = QString::fromUtf8(zone.id());
    QJsonObject optionsJson;
    for (auto option = options.begin(); option != options.end(); ++option)
        optionsJson[option.key()] = option.value();
    json["options"] = optionsJson;
    return json;
}

ViewState ViewState::fromJson(const QJsonObject& json)
{
    ViewState view;
    readJsonValue(json, view);
    if (const QTimeZone zone(json["zone"].toString().toUtf8()); zone.isValid())
        view.zone = zone;
    const QJsonObject optionsJson = json["options"].toObject();
    for (auto option = optionsJson.begin(); option != optionsJson.end(); ++option)
        view.options[option.key()] = option->toString();
    return view;
}

} // namespace corehours
