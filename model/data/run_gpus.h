// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

// The GPUs of a run. Unlike RunColumns::gpuCount, these include shards, MPS and GPUs that accounting does not track.
namespace corehours {

/// Returns null if the run's GPUs are exactly those of its record.
inline const GpuAllocation* findGpuAllocation(const Dataset& data, Row row)
{
    const Count index = data.derived.gpuAllocation[row];
    return isKnown(index) ? &data.gpuAllocations[index] : nullptr;
}

/// True if the run held a GPU or part of one, or ran on a node whose GPUs accounting does not track.
inline bool isGpuRun(const Dataset& data, Row row)
{
    const GpuAllocation* const allocation = findGpuAllocation(data, row);
    return allocation ? !allocation->types.empty() : valueOr(data.runs.gpuCount[row], 0) > 0;
}

/// NaN if unknown.
inline double getGpuCount(const Dataset& data, Row row)
{
    const GpuAllocation* const allocation = findGpuAllocation(data, row);
    return allocation ? allocation->count : toDoubleOrNan(data.runs.gpuCount[row]);
}

/// NaN if unknown. A request for shards or MPS is worth what it was allocated.
inline double getRequestedGpuCount(const Dataset& data, Row row)
{
    const GpuAllocation* const allocation = findGpuAllocation(data, row);
    const Count count = data.runs.reqGpuCount[row];
    return allocation && count == 0 ? allocation->count : toDoubleOrNan(count);
}

/// Returns the code of the run's list of GPU types, which is below countGpuTypeCodes().
inline std::size_t getGpuTypeCode(const Dataset& data, Row row)
{
    if (const Count index = data.derived.gpuAllocation[row]; isKnown(index))
        return data.tres.size() + 1 + index;
    const std::size_t tres = toIndex(data.runs.allocTres[row]);
    return isGpuRun(data, row) && data.tres[tres].gpuTypes.empty() ? data.tres.size() : tres;
}

inline std::size_t countGpuTypeCodes(const Dataset& data)
{
    return data.tres.size() + 1 + data.gpuAllocations.size();
}

/// Returns the GPU types of `typeCode`. Their counts are proportions.
const std::vector<GpuCount>& getGpuTypesOfCode(const Dataset& data, std::size_t typeCode);

inline const std::vector<GpuCount>& getGpuTypes(const Dataset& data, Row row)
{
    return getGpuTypesOfCode(data, getGpuTypeCode(data, row));
}

/// Fills `derived.gpuAllocation` and the GPU members of `data`. Requires the placements and the merged metadata.
void deriveGpuAllocations(Dataset& data);

} // namespace corehours
