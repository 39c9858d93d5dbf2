// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/tres.h"

#include "model/slurm/values.h"

namespace corehours {
namespace {

Count parseTresCount(std::string_view text)
{
    return narrowOrUnknown<Count>(parseScaled(text).value_or(unknown<std::uint64_t>));
}

void addGpus(std::vector<GpuCount>& gpus, std::string_view type, Count count)
{
    if (count == 0 || !isKnown(count))
        return;
    const auto position = std::ranges::lower_bound(gpus, type, {}, &GpuCount::type);
    if (position != gpus.end() && position->type == type)
        position->count += count;
    else
        gpus.insert(position, {std::string(type), count});
}

/// The untyped entry is the total, which may exceed the sum of the typed entries. That sum is used only if it is
/// absent.
void reconcileGpuCounts(Tres& tres, bool isCompleteList)
{
    const Count typedCount = sumGpuCounts(tres.gpuTypes);
    if (isKnown(tres.gpuCount) && tres.gpuCount > typedCount)
        addGpus(tres.gpuTypes, {}, tres.gpuCount - typedCount);
    else if (isKnown(tres.gpuCount) || typedCount > 0 || isCompleteList)
        tres.gpuCount = valueOr(tres.gpuCount, typedCount);
}

/// The total of a shared GRES. As for GPUs, typed entries count only if the untyped one is absent.
struct SharedGresTotal {
    std::string_view name;
    Count untypedCount = unknown<Count>;
    std::uint64_t typedCount = 0;

    void add(std::string_view itemName, std::string_view value)
    {
        if (itemName == name)
            untypedCount = parseTresCount(value);
        else if (itemName.starts_with(name) && itemName[name.size()] == ':')
            typedCount += valueOr(parseTresCount(value), 0);
    }

    Count count() const { return valueOr(untypedCount, narrowOrUnknown<Count>(typedCount)); }
};

} // namespace

Tres parseTres(std::string_view text)
{
    constexpr std::string_view typedGpuPrefix = "gres/gpu:";
    std::string lowerCase(text);
    for (char& c : lowerCase)
        c = c >= 'A' && c <= 'Z' ? char(c | 0x20) : c;

    Tres tres;
    SharedGresTotal shards = {"gres/shard"}, mps = {"gres/mps"};
    forEachTresItem(lowerCase, [&](std::string_view name, std::string_view value) {
        if (name == "cpu")
            tres.cpuCount = parseTresCount(value);
        else if (name == "node")
            tres.nodeCount = parseTresCount(value);
        else if (name == "billing")
            tres.billing = parseTresCount(value);
        else if (name == "mem")
            tres.memory = toMebibytes(parseScaled(value, bytesPerMebibyte).value_or(unknown<Bytes>));
        else if (name == "pids")
            tres.hasPids = true;
        else if (name == "energy")
            tres.energy = parseEnergy(value).value_or(unknown<Joules>);
        else if (name == "gres/gpu")
            tres.gpuCount = parseTresCount(value);
        else if (name.starts_with(typedGpuPrefix))
            addGpus(tres.gpuTypes, name.substr(typedGpuPrefix.size()), parseTresCount(value));
        else
            (name.starts_with(shards.name) ? shards : mps).add(name, value);
    });
    tres.shardCount = shards.count();
    tres.mpsCount = mps.count();
    if (tres.memory == 0)
        tres.memory = unknown<Mebibytes>;
    reconcileGpuCounts(tres, isKnown(tres.cpuCount) && !text.ends_with('+'));
    return tres;
}

std::vector<GpuCount> parseGresGpus(std::string_view text, std::string_view gresName)
{
    std::vector<GpuCount> gpus;
    while (!text.empty()) {
        std::string_view item = text.substr(0, text.find_first_of(",("));
        text.remove_prefix(item.size());
        if (text.starts_with('('))
            text.remove_prefix(std::min(text.find(')'), text.size() - 1) + 1);
        if (text.starts_with(','))
            text.remove_prefix(1);

        if (item.starts_with("gres/") || item.starts_with("gres:"))
            item.remove_prefix(5);
        if (item.substr(0, item.find(':')) != gresName)
            continue;
        item.remove_prefix(std::min(gresName.size() + 1, item.size()));
        const std::size_t colonIndex = item.rfind(':');
        const Count count = parseTresCount(item.substr(colonIndex + 1));
        if (isKnown(count))
            addGpus(gpus, colonIndex == std::string_view::npos ? "" : item.substr(0, item.find(':')), count);
        else
            addGpus(gpus, item, 1);
    }
    return gpus;
}

Count sumGpuCounts(const std::vector<GpuCount>& gpus)
{
    Count total = 0;
    for (const GpuCount& gpu : gpus)
        total += gpu.count;
    return total;
}

} // namespace corehours
