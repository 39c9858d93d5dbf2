// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/node_events.h"
#include "model/sources/formats/reader.h"
#include "model/sources/formats/slurmdbd/policy_tables.h"
#include "model/sources/formats/slurmdbd/reservation_table.h"
#include "model/sources/formats/slurmdbd/row_decoder.h"
#include "model/sources/formats/slurmdbd/schema_summary.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"

#include <map>
#include <set>

namespace corehours::slurmdbd {

/// Passes slurmdbd's tables to the builder. They may arrive in any order; finish() resolves the references between
/// them. Only makeDecoder() is thread-safe.
class DatabaseImporter {
public:
    /// `range` is the time filter that was applied to the jobs, if any.
    explicit DatabaseImporter(const ReadContext& context, TimeRange range = {});

    RowDecoder makeDecoder() { return {m_builder.dictionaries(), m_tresById}; }

    void addJobs(const Table& table, DecodedJobs& jobs);
    void addSteps(const Table& table, DecodedSteps& steps);

    /// Adds jobs together with all their steps, so their keys need not be retained. With a time filter, steps of other
    /// jobs are ignored.
    void addPage(const Table& table, DecodedJobs& jobs, DecodedSteps& steps);

    /// Adds a row of any table other than the job and step tables.
    void addRow(const Table& table, Cells row);

    /// Extends the database's known time span by the timestamps of a job, which may be outside the range.
    void extendTimeSpan(Time submit, Time modified);

    /// If the time filter is whole days of an assumed zone, moves it to those days in the cluster's zone. Call after
    /// adding the daily usage rows and before any job. Returns the filter.
    TimeRange alignRangeToZone();

    /// The latest timestamp so far; zero if there is none.
    Time latestTime() const { return m_latestTime; }

    /// Counts the jobs that have steps but lie beyond the last row of their job table. Call before finish().
    std::size_t countJobsBeyondJobTable() const;

    /// Returns the major protocol version of the database, or zero if it is unknown.
    unsigned finish(Time snapshotTime, const SchemaSummary& schema);

private:
    struct AssociationOwner {
        Code user = Code::None;
        Code account = Code::None;
    };

    struct Database {
        TresNames tresNames;
        QosTable qosTable;
        absl::flat_hash_map<std::uint64_t, Code> qosById;
        std::vector<Code> formattedTresCodes; ///< indexed by code in m_tresById
    };

    struct Cluster {
        Database* database = nullptr;
        QString name;
        bool hasJobs = false;
        absl::flat_hash_map<std::uint64_t, Row> runByKey;
        absl::flat_hash_map<std::uint64_t, AssociationOwner> ownerByAssociation;
        absl::flat_hash_map<Count, Code> userByUid;
        absl::flat_hash_map<std::uint64_t, Row> suspendedRunByKey;
        absl::flat_hash_map<std::uint64_t, std::vector<TimeRange>> suspensionsByKey;
        AssociationTable associationTable;
        ReservationTable reservationTable;
        std::vector<EventRow> events;
        DecodedSteps pendingSteps; ///< steps whose jobs have not been added yet
    };

    struct AddedJobs {
        Cluster* cluster;
        Row firstRow;
        std::vector<JobForeignKeys> ids;
    };

    struct AddedSteps {
        Cluster* cluster;
        Row firstRow;
        std::size_t stepCount;
        std::vector<SiteTresUsage> siteUsage;
    };

    Cluster& getOrCreateCluster(const Table& table);
    void addAssociation(Cluster& cluster, Cells row);
    void addEventRow(Cluster& cluster, Cells row);

    /// Adds the steps whose jobs are known, and appends the others to `unassigned`.
    void assignStepsToRuns(Cluster& cluster, DecodedSteps& steps, DecodedSteps& unassigned);

    Code resolveTresList(Database& database, Code listCode);
    void finalizeCluster(Cluster& cluster);
    void finalizeJobs(const AddedJobs& jobs, Time snapshotTime);
    void finalizeSuspensions(Cluster& cluster, Time snapshotTime);
    void resolveUsersWithoutAssociation(const AddedJobs& jobs);
    void finalizeSteps(const AddedSteps& steps);
    void renameReason(std::string_view name, std::string_view newName);
    const QTimeZone& getZone();
    QTimeZone resolveZone();
    void writeSourceInfo(Time snapshotTime);

    DatasetBuilder& m_builder;
    const LoadOptions& m_options;
    bool m_isZoneAssumed;
    TimeRange m_range;
    Dictionary m_tresById;
    std::map<std::string, Database> m_databases;
    std::map<std::pair<std::string, std::string>, Cluster> m_clusters;
    std::vector<AddedJobs> m_addedJobs;
    std::vector<AddedSteps> m_addedSteps;
    Time m_earliestTime = unknown<Time>;
    Time m_latestTime = 0;
    std::uint64_t m_rpcVersion = 0;
    std::set<Time> m_dayStarts;
    QTimeZone m_zone; ///< invalid until getZone() is called
};

} // namespace corehours::slurmdbd
