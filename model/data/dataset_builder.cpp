// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/dataset_builder.h"

#include "model/data/derivation.h"
#include "model/data/impossible_times.h"
#include "model/data/jobstats.h"
#include "model/data/metadata_merging.h"
#include "model/data/release_index.h"
#include "model/data/reservations.h"
#include "model/data/row_reordering.h"
#include "model/data/run_gpus.h"
#include "model/data/run_merging.h"
#include "model/data/run_times.h"
#include "model/data/source_windows.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <set>

namespace corehours {
namespace {

// Item models store the row count in an int, and a view's height in pixels must also fit in an int.
constexpr std::size_t maxDatasetRunCount = 60'000'000;
constexpr std::size_t maxDatasetStepCount = 2'000'000'000;

void forEachClusterName(ClusterMetadata& metadata, const std::function<void(QString&)>& visit)
{
    forEachMetadataList(
        [&](auto& items) {
            for (auto& item : items)
                visit(item.cluster);
        },
        metadata);
}

void assignDefaultCluster(Dataset& data, Dictionary& clusters, QString fallback)
{
    // Scans the runs, because the dictionary may also contain names from rows that a reader later dropped.
    std::vector<char> isUsedByRuns(clusters.size());
    for (Row row = 0; row < data.size(); ++row)
        isUsedByRuns[toIndex(data.runs.cluster[row])] = 1;
    std::set<Code> namedClusters;
    for (std::size_t code = 1; code < isUsedByRuns.size(); ++code) {
        if (isUsedByRuns[code] != 0)
            namedClusters.insert(Code(code));
    }
    // A cluster named by runs takes precedence over one that appears only in a list of accounts or nodes.
    const bool hasClusterInRuns = !namedClusters.empty();
    forEachClusterName(data.metadata, [&](const QString& name) {
        const Code code = clusters.intern(name.toStdString());
        if (!hasClusterInRuns && isKnown(code))
            namedClusters.insert(code);
    });
    if (fallback.isEmpty() && namedClusters.size() == 1)
        fallback = clusters.text(*namedClusters.begin());
    if (fallback.isEmpty())
        return;
    forEachClusterName(data.metadata, [&](QString& name) { name = name.isEmpty() ? fallback : name; });
    if (const auto unnamedCoverage = data.coverage.extract(QString())) {
        for (const TimeRange range : unnamedCoverage.mapped().ranges())
            data.coverage[fallback].add(range);
    }
    const Code code = clusters.intern(fallback.toStdString());
    for (Row row = 0; row < data.size(); ++row) {
        if (!isKnown(data.runs.cluster[row]))
            data.runs.cluster.set(row, code);
    }
}

std::vector<Tres> parseAllTres(const Dictionary& dictionary)
{
    constexpr std::size_t entriesPerTask = 1024;
    std::vector<Tres> parsed(dictionary.size());
    parallelFor(dictionary.size() / entriesPerTask + 1, [&](std::size_t task) {
        for (std::size_t code = task * entriesPerTask; code < std::min(dictionary.size(), (task + 1) * entriesPerTask);
             ++code)
            parsed[code] = parseTres(dictionary[Code(code)]);
    });
    return parsed;
}

QStringList listRunClusters(const Dataset& data)
{
    std::vector<bool> isUsed(data.dictionaries->cluster.size());
    QStringList names;
    for (const DimensionTuple& tuple : data.tuples) {
        if (!isUsed[toIndex(tuple.cluster)])
            names.append(data.dictionaries->cluster.text(tuple.cluster));
        isUsed[toIndex(tuple.cluster)] = true;
    }
    names.sort();
    return names;
}

/// For each column, adds to `tasks` a task that appends the corresponding column of other records.
struct ColumnAppender {
    std::vector<std::function<void()>>& tasks;

    template <class T>
    void operator()(const ColumnDescriptor&, Column<T>& column, Column<T>& appendedColumn) const
    {
        if (column.size() == 0)
            column = std::move(appendedColumn);
        else
            tasks.emplace_back(
                [&] { column.append(appendedColumn.size(), [&](std::size_t row) { return appendedColumn[row]; }); });
    }
};

/// Derivation generates some of the saved `notes` again; those must not be counted twice.
void prependSavedNotes(SourceInfo& source, std::vector<ImportNote> notes)
{
    for (ImportNote& note : source.notes) {
        if (!std::ranges::contains(notes, note.reason, &ImportNote::reason))
            notes.push_back(std::move(note));
    }
    source.notes = std::move(notes);
}

void checkRecordCounts(std::size_t runCount, std::size_t stepCount)
{
    if (runCount > maxDatasetRunCount)
        throw InputError(QString("Run count %L1 exceeds the maximum of %L2; load a shorter time range")
                             .arg(runCount)
                             .arg(maxDatasetRunCount));
    if (stepCount > maxDatasetStepCount)
        throw InputError(QString("Step count %L1 exceeds the maximum of %L2; load a shorter time range")
                             .arg(stepCount)
                             .arg(maxDatasetStepCount));
}

} // namespace

DatasetBuilder::DatasetBuilder(const QTimeZone& zone) : m_zone(zone), m_dictionaries(std::make_shared<Dictionaries>())
{
}

SourceInfo& DatasetBuilder::beginSource(const QString& name)
{
    closeCurrentSource();
    SourceInfo& source = m_sources.emplace_back(SourceInfo{name});
    m_spans.push_back({&source, m_sources.size() - 1, m_runs.size(), m_steps.size()});
    return source;
}

const std::vector<SourceSpan>& DatasetBuilder::getSourceSpans()
{
    closeCurrentSource();
    return m_spans;
}

Row DatasetBuilder::addRuns(std::span<const Run> runs)
{
    const Row first = m_runs.size();
    checkRecordCounts(first + runs.size(), 0);
    m_runs.append(runs);
    currentSource().runCount += runs.size();
    return first;
}

void DatasetBuilder::addSteps(std::span<const Step> steps)
{
    checkRecordCounts(0, m_steps.size() + steps.size());
    m_steps.append(steps);
    currentSource().stepCount += steps.size();
}

void DatasetBuilder::addMerged(MergedRecords records)
{
    closeCurrentSource();
    const Row first = m_runs.size();
    const Row count = records.runs.size();
    checkRecordCounts(std::size_t(first) + count, std::size_t(m_steps.size()) + records.steps.size());
    m_sourceIndexByRun.append(count,
                              [&](std::size_t row) { return Count(m_sources.size() + records.runs.source[row]); });
    if (first == 0) {
        m_premergedRunCount = records.mayContainDuplicates ? 0 : count;
    } else {
        Column<Row>& runByStep = records.steps.run;
        runByStep = Column<Row>::generate(runByStep.size(), [&](std::size_t step) { return first + runByStep[step]; });
    }
    std::vector<std::function<void()>> tasks;
    forEachRunField(ColumnAppender{tasks}, m_runs, records.runs);
    forEachStepField(ColumnAppender{tasks}, m_steps, records.steps);
    runInParallel(tasks);

    for (SourceInfo& source : records.sources) {
        m_savedNotes[m_sources.size()] = std::exchange(source.notes, {});
        m_sources.push_back(std::move(source));
    }
    for (const auto& [cluster, savedCoverage] : records.coverage) {
        Coverage& coverage = m_coverage[cluster];
        for (const TimeRange range : savedCoverage.ranges())
            coverage.add(range);
    }
    appendMetadata(m_metadata, std::move(records.metadata));
}

void DatasetBuilder::closeCurrentSource()
{
    const auto sourceIndex = Count(m_sources.size() - 1);
    m_sourceIndexByRun.append(m_runs.size() - m_sourceIndexByRun.size(),
                              [sourceIndex](std::size_t) { return sourceIndex; });
    if (!m_spans.empty() && m_spans.back().sourceIndex == sourceIndex) {
        m_spans.back().endRun = m_runs.size();
        m_spans.back().endStep = m_steps.size();
    }
}

Dataset DatasetBuilder::freeze(const QString& defaultCluster, const std::stop_token& stop) &&
{
    closeCurrentSource();
    Dataset data;
    data.dictionaries = m_dictionaries;
    data.zone = m_zone;
    data.runs = std::move(m_runs);
    data.steps = std::move(m_steps);
    data.metadata = std::move(m_metadata);
    data.sources.assign(m_sources.begin(), m_sources.end());
    data.runs.source = std::move(m_sourceIndexByRun);
    data.coverage = std::move(m_coverage);
    const bool isMerged = m_premergedRunCount == data.size();

    discardInvalidJobstats(data);
    data.tres = parseAllTres(m_dictionaries->tres);
    runInParallel({[&] {
                       const TimeRange possibleRange = findPossibleTimeRange(data.runs);
                       for (const SourceSpan& span : m_spans)
                           repairImpossibleTimes(data, span.firstRun, span.endRun, possibleRange);
                       if (!isMerged)
                           fillMissingTimes(data);
                   },
                   [&] {
                       assignDefaultCluster(data, m_dictionaries->cluster, defaultCluster);
                       indexSteps(data);
                   }});
    SharedIds ids;
    runInParallel({[&] { deriveCoverage(data); }, [&] { ids = SharedIds(data.runs); }});
    if (!isMerged)
        mergeDuplicateRuns(data, ids, stop);
    throwIfStopped(stop);
    checkReservationSizes(data);
    fillReservationNames(data, m_dictionaries->reservation);
    deriveRunMetrics(data, ids, isMerged);
    throwIfStopped(stop);

    for (auto& [index, notes] : m_savedNotes)
        prependSavedNotes(data.sources[index], std::move(notes));
    data.metadata.mergeDuplicates();
    classifyOutages(data);
    data.accounts = AccountTree(data.metadata.associations);
    data.clusters = listRunClusters(data);
    deriveGpuAllocations(data);
    deriveReservationTuples(data, *m_dictionaries);
    clipCoverageToDatabases(data);
    applySubsetOrigins(data);
    return data;
}

} // namespace corehours
