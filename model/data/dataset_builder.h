// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <deque>
#include <stop_token>

namespace corehours {

/// Already merged records, such as those of a workspace. Their codes refer to the receiving builder's dictionaries.
struct MergedRecords {
    RunColumns runs; ///< `source` is an index into `sources`
    StepColumns steps;
    ClusterMetadata metadata;
    std::vector<SourceInfo> sources;
    std::map<QString, Coverage> coverage;
    bool mayContainDuplicates = false; ///< set if job ids changed after the merge, so that it must be repeated
};

/// The runs and steps that a reader added for one source.
struct SourceSpan {
    SourceInfo* source = nullptr;
    std::size_t sourceIndex = 0;
    Row firstRun = 0, firstStep = 0;
    Row endRun = 0, endStep = 0; ///< exclusive
};

/// Collects the records of all sources, then merges them and derives columns once. Only interning is thread-safe.
class DatasetBuilder {
public:
    /// `zone` defines the day boundaries of the coverage of sources that have no time zone.
    explicit DatasetBuilder(const QTimeZone& zone);

    /// Runs added from now on belong to this source. The reference stays valid.
    SourceInfo& beginSource(const QString& name);
    SourceInfo& currentSource() { return m_sources.back(); }

    std::deque<SourceInfo>& sources() { return m_sources; }
    Dictionaries& dictionaries() { return *m_dictionaries; }
    ClusterMetadata& metadata() { return m_metadata; }

    /// Returns the row of the first added run, for use in `Step::run`.
    Row addRuns(std::span<const Run> runs);

    /// Steps may be added in any order, before or after their runs. By freeze(), each must refer to an added run.
    void addSteps(std::span<const Step> steps);

    /// Also adds `records.sources`, so call beginSource() before adding further records.
    void addMerged(MergedRecords records);

    /// For filling in values that a source provides late, such as the names for a dump's numeric ids.
    RunColumns& runs() { return m_runs; }
    StepColumns& steps() { return m_steps; }

    /// Returns the sources that beginSource() started, as opposed to those of merged records. Call after reading.
    const std::vector<SourceSpan>& getSourceSpans();

    /// Requires getSourceSpans() to have been called since `run` was added.
    const SourceInfo& getSourceOfRun(Row run) const { return m_sources[m_sourceIndexByRun[run]]; }

    void setZone(const QTimeZone& zone) { m_zone = zone; }

    /// Records without a cluster get `defaultCluster` or, if that is empty, the only cluster that the sources name.
    Dataset freeze(const QString& defaultCluster = {}, const std::stop_token& stop = {}) &&;

private:
    /// Assigns the records added so far to the current source.
    void closeCurrentSource();

    QTimeZone m_zone;
    std::shared_ptr<Dictionaries> m_dictionaries;
    RunColumns m_runs;
    StepColumns m_steps;
    ClusterMetadata m_metadata;
    std::deque<SourceInfo> m_sources;
    std::vector<SourceSpan> m_spans;
    Column<Count> m_sourceIndexByRun;
    std::map<QString, Coverage> m_coverage;
    std::map<std::size_t, std::vector<ImportNote>> m_savedNotes; ///< by source
    Row m_premergedRunCount = 0;                                 ///< the number of leading runs that need no merging
};

} // namespace corehours
