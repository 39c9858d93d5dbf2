// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/subset_origin.h"
#include "model/slurm/scalars.h"

#include <QString>
#include <QStringList>

#include <optional>
#include <vector>

namespace corehours {

/// One kind of import problem in one source, with its occurrence count.
struct ImportNote {
    enum class Severity {
        Skipped, ///< the rows are excluded from all metrics
        Warning, ///< the rows are included, but a value was ambiguous or implausible
        Notice,
    };
    static constexpr std::size_t maxLocationCount = 1000;

    Severity severity = Severity::Notice;
    QString reason;
    std::uint64_t count = 0;
    QStringList locations; ///< the first `maxLocationCount`, such as `line 17` or `job 112`
};

/// If two sources contain the same run, the values of the more precise source are used.
enum class Precision { Truncated, Rounded, Exact };

/// What anonymization has already done to a source's runs. The values are file format.
enum class AnonymizationStage {
    RealIds, ///< also in a workspace that version 0.1.0 anonymized
    KeyedIds,
    Published, ///< job ids are keyed a second time, and times and usage are perturbed
};

/// Job ids are comparable only between sources for which this is equal.
struct SourceAnonymization {
    AnonymizationStage stage = AnonymizationStage::RealIds;
    QString keyFingerprint; ///< empty for real ids
    bool operator==(const SourceAnonymization&) const = default;
};

/// The number of entries that a source added to each list of ClusterMetadata other than the nodes.
struct MetadataCounts {
    std::uint64_t eventCount = 0; ///< includes outages
    std::uint64_t associationCount = 0;
    std::uint64_t reservationCount = 0;
    std::uint64_t qosCount = 0;
    std::uint64_t configEntryCount = 0;
    std::uint64_t shareSampleCount = 0;
};

/// One file or database, with its read statistics and notes. The import report lists these.
struct SourceInfo {
    QString name;
    QString format; ///< for display: "sacct text", "slurmdbd dump"
    QString slurmRelease;
    Precision precision = Precision::Rounded;
    QByteArray zone;                 ///< the zone used to parse its timestamps; empty if they include a UTC offset
    QByteArray clusterZone;          ///< a zone whose midnights are those of a database's daily rollups; else empty
    std::optional<TimeRange> window; ///< the range for which it is complete, if known
    Time exportTime = unknown<Time>; ///< running jobs without an Elapsed are counted up to this time
    bool includesAllUsers = false;
    std::optional<SubsetOrigin> subsetOrigin; ///< set in one source of a subset export

    std::uint64_t lineCount = 0; ///< zero where the format has no lines to count
    std::uint64_t runCount = 0;  ///< as read, before merging; the builder counts runs and steps
    std::uint64_t stepCount = 0;
    std::uint64_t nodeCount = 0;
    std::uint64_t duplicateCount = 0; ///< runs that duplicate another record
    std::vector<ImportNote> notes;
    SourceAnonymization anonymization;
    bool isLimitedToAccounts = false; ///< it is known to hold only the jobs of some accounts
    bool isZoneGuessed = false;       ///< neither the user nor the data determined `zone`
    MetadataCounts metadataCounts;

    /// Counts one occurrence of `reason` at `location`. `reason` is the grouping key, so it must not contain per-row
    /// values.
    void addNote(ImportNote::Severity severity, const QString& reason, const QString& location = {});
    std::uint64_t countSkippedRows() const;
};

} // namespace corehours
