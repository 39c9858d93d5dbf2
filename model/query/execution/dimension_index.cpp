// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/dimension_index.h"

#include "model/data/run_gpus.h"
#include "model/query/applications.h"
#include "model/query/cache/query_cache.h"
#include "model/query/calendar.h"
#include "model/query/capacity.h"
#include "model/slurm/host_list.h"

namespace corehours {
namespace {

constexpr Count hoursPerWeek = 7 * 24;

struct DimensionIndexKey {
    using Value = DimensionIndex;

    const Field* dimension = nullptr;

    bool operator==(const DimensionIndexKey&) const = default;
    friend auto tieMembers(const DimensionIndexKey& key) { return std::tie(key.dimension); }
};

/// Collects the labels of each code, in any order and with duplicates, and sorts them into a DimensionIndex.
class DimensionIndexBuilder {
public:
    /// `name` and `cluster` must outlive the builder.
    Count internLabel(std::string_view name, std::string_view cluster = {})
    {
        const auto [entry, isNew] = m_indexes.try_emplace({cluster, name}, Count(m_values.size()));
        if (isNew)
            m_values.push_back(entry->first);
        return entry->second;
    }

    /// Skips the lookup: `name` must not have been added before.
    Count appendLabel(std::string_view name)
    {
        m_values.emplace_back(std::string_view(), name);
        return Count(m_values.size() - 1);
    }

    void addCode(std::span<const DimensionIndex::LabelShare> labelShares) { m_labelsByCode.appendList(labelShares); }
    void addCode(Count labelIndex) { addCode(std::array{DimensionIndex::LabelShare{labelIndex}}); }

    DimensionIndex build() const
    {
        struct Entry {
            Value value;
            Count index = 0;
            Count nameIndex = 0;
        };
        std::vector<Entry> entries;
        entries.reserve(m_values.size());
        for (const Value& value : m_values)
            entries.push_back({value, Count(entries.size())});
        const auto isNameLess = [](const Entry& a, const Entry& b) {
            return isNaturallyLess(a.value.second, b.value.second);
        };
        std::ranges::stable_sort(entries, isNameLess);
        DimensionIndex result;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (i == 0 || entries[i].value.second != entries[i - 1].value.second)
                result.names.append(toQString(entries[i].value.second));
            entries[i].nameIndex = Count(result.names.size() - 1);
        }

        const auto getCluster = [](const Entry& entry) { return entry.value.first; };
        if (!std::ranges::is_sorted(entries, {}, getCluster))
            std::ranges::stable_sort(entries, {}, getCluster);
        std::vector<Count> rankByIndex(entries.size());
        for (const Entry& entry : entries) {
            rankByIndex[entry.index] = Count(result.labels.size());
            result.labels.push_back({toQString(entry.value.first), entry.nameIndex});
        }
        std::vector<DimensionIndex::LabelShare> labelShares;
        for (std::size_t code = 0; code < m_labelsByCode.size(); ++code) {
            labelShares.clear();
            for (const DimensionIndex::LabelShare& labelShare : m_labelsByCode[code])
                labelShares.push_back({rankByIndex[labelShare.labelIndex], labelShare.share});
            result.labelsByCode.appendList(labelShares);
        }
        return result;
    }

private:
    using Value = std::pair<std::string_view, std::string_view>;

    std::vector<Value> m_values;
    absl::flat_hash_map<Value, Count> m_indexes;
    JaggedArray<DimensionIndex::LabelShare> m_labelsByCode;
};

DimensionIndex buildTupleDimensionIndex(const Dataset& data, const Field& field)
{
    const Dictionaries& dictionaries = *data.dictionaries;
    const bool belongsToCluster =
        field.tupleMember == &DimensionTuple::partition || field.tupleMember == &DimensionTuple::account;
    DimensionIndexBuilder builder;
    for (const DimensionTuple& tuple : data.tuples) {
        builder.addCode(builder.internLabel((dictionaries.*field.dictionary)[tuple.*field.tupleMember],
                                            belongsToCluster ? dictionaries.cluster[tuple.cluster] : ""));
    }
    return builder.build();
}

DimensionIndex buildDictionaryIndex(const Dictionary& names)
{
    DimensionIndexBuilder builder;
    for (std::size_t code = 0; code < names.size(); ++code)
        builder.addCode(builder.appendLabel(names[Code(code)]));
    return builder.build();
}

/// The labels include the types that have capacity and no run.
DimensionIndex buildGpuTypeIndex(const QueryEngine& engine)
{
    const Dataset& data = engine.data();
    DimensionIndexBuilder builder;
    std::vector<DimensionIndex::LabelShare> labelShares;
    for (std::size_t code = 0; code < countGpuTypeCodes(data); ++code) {
        labelShares.clear();
        const std::vector<GpuCount>& types = getGpuTypesOfCode(data, code);
        const double total = sumGpuCounts(types);
        for (const GpuCount& gpus : types)
            labelShares.push_back({builder.internLabel(getGpuTypeLabel(gpus)), gpus.count / total});
        if (labelShares.empty())
            labelShares.push_back({builder.internLabel("")});
        builder.addCode(labelShares);
    }
    const auto internTypes = [&builder](const std::vector<GpuCount>& types) {
        for (const GpuCount& gpus : types)
            builder.internLabel(getGpuTypeLabel(gpus));
    };
    for (const Node& node : engine.capacity().nodes())
        internTypes(node.gpuTypes);
    for (const ClusterEvent& event : data.metadata.events)
        internTypes(event.totals.gpuTypes);
    return builder.build();
}

/// The codes are the placement indexes, followed by one code for no nodes if the data has reservations.
DimensionIndex buildNodeDimensionIndex(const Dataset& data)
{
    DimensionIndexBuilder builder;
    std::vector<std::string> names;
    names.reserve(data.hosts.size());
    for (const Host& host : data.hosts)
        builder.internLabel(names.emplace_back(host.name.toStdString()), data.dictionaries->cluster[host.cluster]);
    std::vector<DimensionIndex::LabelShare> labelShares;
    for (const Placement& placement : data.placements) {
        labelShares.clear();
        for (const Count host : placement.hostIndexes)
            labelShares.push_back({host, 1.0 / double(placement.hostIndexes.size())});
        if (labelShares.empty())
            labelShares.push_back({builder.internLabel("")});
        builder.addCode(labelShares);
    }
    if (!data.metadata.reservations.empty())
        builder.addCode(builder.internLabel(""));
    return builder.build();
}

/// The codes are the hours of the week from Monday 00:00, followed by one code for an unknown Submit.
DimensionIndex buildHourOfWeekIndex(bool labelsByWeekday)
{
    DimensionIndexBuilder builder;
    std::array<std::string, hoursPerWeek + 1> names;
    for (Count hour = 0; hour < hoursPerWeek; ++hour)
        names[hour] = labelsByWeekday ? std::to_string(hour / 24 + 1) : std::to_string(100 + hour % 24).substr(1);
    for (const std::string& name : names)
        builder.addCode(builder.internLabel(name));
    return builder.build();
}

template <class CodeGetter>
CodeReader makeCodeReader(const CodeGetter& getCode)
{
    return [getCode](std::span<const Row> rows, Count* __restrict codes) COREHOURS_INLINE_CALLS {
        for (std::size_t i = 0; i < rows.size(); ++i)
            codes[i] = Count(getCode(rows[i]));
    };
}

CodeReader makeHourOfWeekReader(const Dataset& data, const QTimeZone& zone)
{
    const TimeRange extent = data.extent.isUnbounded() ? TimeRange{0, 0} : data.extent;
    std::vector<std::pair<Time, int>> offsets = {{0, zone.offsetFromUtc(toDateTime(extent.from, zone))}};
    for (const auto& transition : zone.transitions(toDateTime(extent.from, zone), toDateTime(extent.to, zone)))
        offsets.emplace_back(Time(transition.atUtc.toSecsSinceEpoch()), transition.offsetFromUtc);

    return makeCodeReader([&data, offsets](Row row) -> std::int64_t {
        constexpr std::int64_t mondayBeforeEpoch = -10 * std::int64_t(secondsPerDay);
        const Time submit = data.runs.submit[row] - valueOr(data.derived.submitOffset[row], 0);
        const auto nextTransition = std::ranges::upper_bound(offsets, submit, {}, &std::pair<Time, int>::first);
        const std::int64_t localTime = std::int64_t(submit) + std::prev(nextTransition)->second;
        return isKnown(submit) ? (localTime - mondayBeforeEpoch) / secondsPerHour % hoursPerWeek : hoursPerWeek;
    });
}

} // namespace

std::shared_ptr<const DimensionIndex> getDimensionIndex(const QueryEngine& engine, const Field& dimension)
{
    return engine.cache().getOrCreate(DimensionIndexKey{&dimension}, [&] {
        switch (dimension.dimensionSource) {
        case DimensionSource::Application:
            return buildDictionaryIndex(engine.applications().names());
        case DimensionSource::Reason:
            return buildDictionaryIndex(engine.data().dictionaries->reason);
        case DimensionSource::GpuType:
            return buildGpuTypeIndex(engine);
        case DimensionSource::Node:
            return buildNodeDimensionIndex(engine.data());
        case DimensionSource::SubmitWeekday:
        case DimensionSource::SubmitHour:
            return buildHourOfWeekIndex(dimension.dimensionSource == DimensionSource::SubmitWeekday);
        default:
            return buildTupleDimensionIndex(engine.data(), dimension);
        }
    });
}

DimensionIndex buildPeriodIndex(const std::vector<TimeRange>& slices, Period period, const QTimeZone& zone)
{
    DimensionIndexBuilder builder;
    std::vector<std::string> names;
    names.reserve(slices.size());
    for (const TimeRange slice : slices)
        builder.addCode(
            builder.internLabel(names.emplace_back(formatPeriodLabel(slice.from, period, zone).toStdString())));
    builder.addCode(builder.internLabel(""));
    return builder.build();
}

Count getRunlessSourceCode(const Dataset& data, DimensionSource dimensionSource)
{
    const bool isHourOfWeek =
        dimensionSource == DimensionSource::SubmitWeekday || dimensionSource == DimensionSource::SubmitHour;
    return isHourOfWeek ? hoursPerWeek : dimensionSource == DimensionSource::Node ? Count(data.placements.size()) : 0;
}

CodeReader makeSourceCodeReader(const QueryEngine& engine, DimensionSource dimensionSource, const QTimeZone& zone)
{
    const Dataset& data = engine.data();
    switch (dimensionSource) {
    case DimensionSource::Application:
        return makeCodeReader([&applications = engine.applications()](Row row) { return applications.getCode(row); });
    case DimensionSource::Reason:
        return makeCodeReader([&data](Row row) { return data.runs.reason[row]; });
    case DimensionSource::GpuType:
        return makeCodeReader([&data](Row row) { return getGpuTypeCode(data, row); });
    case DimensionSource::Node:
        return makeCodeReader([&data](Row row) { return data.derived.placement[row]; });
    case DimensionSource::SubmitWeekday:
    case DimensionSource::SubmitHour:
        return makeHourOfWeekReader(data, zone);
    default:
        return makeCodeReader([&data](Row row) { return data.derived.tuple[row]; });
    }
}

} // namespace corehours
