// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/shared_options.h"

#include "model/presentation/charts/builders/resource_chart_info.h"

namespace corehours {

const ChartOption& getResourceOption()
{
    static const ChartOption option{"resource", "Resource", {{"cpu", "CPU"}, {"gpu", "GPU"}, {"mem", "Memory"}}};
    return option;
}

const ResourceChartInfo& getSelectedResourceInfo(const QueryContext& context)
{
    const QString choice = getResourceOption().getValue(context.view);
    return getResourceChartInfo(choice == u"gpu" ? Resource::Gpu : choice == u"mem" ? Resource::Memory : Resource::Cpu);
}

const ChartOption& getWeightOption()
{
    static const ChartOption option{"weight", "Count by", {{"jobs", "Jobs"}, {"hours", "Hours"}}};
    return option;
}

bool isWeightedByHours(const QueryContext& context)
{
    return getWeightOption().getValue(context.view) == u"hours";
}

} // namespace corehours
