// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/spec/chart_definition.h"

#include <algorithm>

namespace corehours {

QString ChartOption::getValue(const ViewState& view) const
{
    const auto selected = std::ranges::find(choices, view.options.value(key), &Choice::value);
    return (selected == choices.end() ? choices.front() : *selected).value;
}

} // namespace corehours
