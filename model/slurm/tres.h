// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <string>
#include <string_view>
#include <vector>

namespace corehours {

/// Calls `visit(name, value)` for each item of `name=value,name=value`. Skips an item that is truncated with `+`.
template <class Visit>
void forEachTresItem(std::string_view text, Visit visit)
{
    while (!text.empty()) {
        const std::size_t commaIndex = text.find(',');
        const std::string_view item = text.substr(0, commaIndex);
        const std::size_t equalsIndex = item.find('=');
        if (equalsIndex != std::string_view::npos && item.back() != '+')
            visit(item.substr(0, equalsIndex), item.substr(equalsIndex + 1));
        text.remove_prefix(commaIndex == std::string_view::npos ? text.size() : commaIndex + 1);
    }
}

struct GpuCount {
    std::string type; ///< empty for untyped GPUs
    Count count = 0;
    bool operator==(const GpuCount&) const = default;
};

/// AllocTRES, ReqTRES or CfgTRES.
struct Tres {
    Count cpuCount = unknown<Count>;
    Count nodeCount = unknown<Count>;
    Count billing = unknown<Count>;
    Count gpuCount = unknown<Count>; ///< zero if a complete list has no GPU entry
    Mebibytes memory = unknown<Mebibytes>;
    Joules energy = unknown<Joules>;
    std::vector<GpuCount> gpuTypes; ///< sorted by type; the counts add up to `gpuCount`
    Count shardCount = 0;
    Count mpsCount = 0;
    bool hasPids = false; ///< Slurm 26.11 introduced this TRES
};

Tres parseTres(std::string_view text);

/// Parses the entries of `gresName` (`gpu`, `shard` or `mps`) in GRES `text` such as `gpu:a100:4(S:0-1),shard:64`.
std::vector<GpuCount> parseGresGpus(std::string_view text, std::string_view gresName = "gpu");

Count sumGpuCounts(const std::vector<GpuCount>& gpus);

} // namespace corehours
