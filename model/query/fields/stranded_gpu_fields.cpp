// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/fields/stranded_gpu_fields.h"

#include "model/query/fields/measure_builders.h"

namespace corehours {

std::vector<Field> makeStrandedGpuFields()
{
    const std::vector<Input> inputs = {Input::Gpus,  Input::Cpus,     Input::Elapsed,
                                       Input::Start, Input::NodeList, Input::Capacity};
    const auto makeHoursField = [&](const char* key, const char* title, const char* definition,
                                    std::optional<Resource> cause) {
        return attachMeasure(
            {key, title, Unit::Hours, definition, inputs},
            {.kind = Measure::Kind::StrandedGpuHours, .resource = Resource::Gpu, .strandingCause = cause});
    };
    return {
        makeHoursField("gpu_stranded_hours", "Stranded GPU hours",
                       "Free GPUs × time, on nodes with less than one CPU or 1 GiB of memory free.", {}),
        makeHoursField("gpu_stranded_by_cpu_hours", "GPU hours stranded by CPUs",
                       "The part of gpu_stranded_hours in which the node's CPUs were all taken.", Resource::Cpu),
        makeHoursField("gpu_stranded_by_mem_hours", "GPU hours stranded by memory",
                       "The part of gpu_stranded_hours in which the node had a free CPU, but its memory was all taken.",
                       Resource::Memory),
        attachMeasure({"gpu_stranded_share", "Stranded GPU share", Unit::Ratio,
                       "gpu_stranded_hours / the GPU capacity hours of the same nodes.", inputs},
                      {.kind = Measure::Kind::StrandedGpuShare, .resource = Resource::Gpu}),
    };
}

} // namespace corehours
