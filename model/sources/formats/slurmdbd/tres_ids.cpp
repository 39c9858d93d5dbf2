// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/tres_ids.h"

#include <algorithm>

namespace corehours::slurmdbd {
namespace {

std::string formatTresAmount(std::string_view name, std::uint64_t value)
{
    return std::to_string(value) + (name == "mem" ? "M" : "");
}

std::string formatTresLimit(std::string_view name, std::uint64_t value)
{
    if (value == 0 || (name != "mem" && name != "gres/gpumem" && !name.starts_with("bb/")))
        return std::to_string(value);
    std::string_view units = "MGTP";
    for (; value >= 1024 && value % 512 == 0 && units.size() > 1; value /= 1024) {
        units.remove_prefix(1);
        if (value % 1024 != 0)
            return std::to_string(value / 1024) + ".50" + units.front();
    }
    return std::to_string(value) + units.front();
}

} // namespace

void TresNames::add(Cells row)
{
    std::string name(row[tres::Type].text);
    if (!row[tres::Name].text.empty())
        name.append("/").append(row[tres::Name].text);
    m_names[row[tres::Id].number] = std::move(name);
}

bool TresNames::hasName(std::uint64_t id, std::string_view name) const
{
    const auto found = m_names.find(id);
    return found != m_names.end() && found->second == name;
}

std::string TresNames::formatList(std::string_view list) const
{
    return joinItems(list, formatTresAmount);
}

std::string TresNames::formatLimits(std::string_view list) const
{
    return joinItems(list, formatTresLimit);
}

std::string TresNames::joinItems(std::string_view list, ValueFormatter formatValue) const
{
    std::vector<std::string> items;
    forEachTresId(list, [&](std::uint64_t id, std::uint64_t value) {
        if (const auto found = m_names.find(id); found != m_names.end())
            items.push_back(found->second + '=' + formatValue(found->second, value));
    });
    std::ranges::sort(items);
    std::string text;
    for (const std::string& item : items)
        text.append(text.empty() ? "" : ",").append(item);
    return text;
}

} // namespace corehours::slurmdbd
