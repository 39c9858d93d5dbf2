// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/resource_chart_info.h"

#include <array>

namespace corehours {

const ResourceChartInfo& getResourceChartInfo(Resource resource)
{
    static const std::array<ResourceChartInfo, 3> resourceInfos{{
        {"CPU", "CPU hours", "CPU hours", "cpu_hours", "cpu_allocation", "cpu_down_share", "cpu_planned_down_share",
         Resource::Cpu, SeriesColor::Blue, "None of these jobs ran in this range."},
        {"GPU", "GPU hours", "GPU hours", "gpu_hours", "gpu_allocation", "gpu_down_share", "gpu_planned_down_share",
         Resource::Gpu, SeriesColor::Green, "No GPU jobs ran in this range."},
        {"Memory", "GiB-hours of memory", "GiB-hours of memory", "mem_gb_hours", "mem_allocation", "mem_down_share",
         "mem_planned_down_share", Resource::Memory, SeriesColor::Violet,
         "No job with a known amount of memory ran in this range."},
    }};
    return resourceInfos[std::size_t(resource)];
}

} // namespace corehours
