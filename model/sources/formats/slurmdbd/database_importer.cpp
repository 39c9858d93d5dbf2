// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_importer.h"

#include "model/data/calendar_days.h"
#include "model/slurm/job_reason.h"
#include "model/sources/formats/slurmdbd/rollup_zone.h"
#include "model/support/errors.h"

namespace corehours::slurmdbd {

DatabaseImporter::DatabaseImporter(const ReadContext& context, TimeRange range)
    : m_builder(context.builder), m_options(context.options), m_isZoneAssumed(context.isZoneAssumed), m_range(range)
{
}

DatabaseImporter::Cluster& DatabaseImporter::getOrCreateCluster(const Table& table)
{
    const auto [entry, isNew] = m_clusters.try_emplace({table.database, table.cluster});
    if (isNew) {
        entry->second.database = &m_databases[table.database];
        entry->second.name = toQString(table.cluster);
    }
    return entry->second;
}

void DatabaseImporter::addJobs(const Table& table, DecodedJobs& jobs)
{
    if (jobs.runs.empty())
        return;
    Cluster& cluster = getOrCreateCluster(table);
    cluster.hasJobs = true;
    const Code clusterCode = m_builder.dictionaries().cluster.intern(table.cluster);
    for (Run& run : jobs.runs)
        run.cluster = clusterCode;
    const Row firstRow = m_builder.addRuns(jobs.runs);
    for (Row index = 0; index < jobs.keys.size(); ++index) {
        cluster.runByKey[jobs.keys[index]] = firstRow + index;
        if (wasSuspended(jobs.runs[index]))
            cluster.suspendedRunByKey[jobs.keys[index]] = firstRow + index;
    }
    m_addedJobs.push_back({&cluster, firstRow, jobs.foreignKeys});
    extendTimeSpan(jobs.earliestTime, jobs.latestTime);
}

void DatabaseImporter::addSteps(const Table& table, DecodedSteps& steps)
{
    Cluster& cluster = getOrCreateCluster(table);
    assignStepsToRuns(cluster, steps, cluster.pendingSteps);
    m_latestTime = std::max(m_latestTime, steps.latestTime);
}

void DatabaseImporter::addPage(const Table& table, DecodedJobs& jobs, DecodedSteps& steps)
{
    addJobs(table, jobs);
    addSteps(table, steps);
    Cluster& cluster = getOrCreateCluster(table);
    cluster.runByKey.clear();
    if (!m_range.isUnbounded())
        cluster.pendingSteps.clear();
}

void DatabaseImporter::assignStepsToRuns(Cluster& cluster, DecodedSteps& steps, DecodedSteps& unassigned)
{
    AddedSteps added{&cluster, m_builder.steps().size(), 0, {}};
    auto usage = steps.siteUsage.begin();
    for (Row index = 0; index < steps.steps.size(); ++index) {
        const auto runEntry = cluster.runByKey.find(steps.jobKeys[index]);
        const bool isAssigned = runEntry != cluster.runByKey.end();
        const auto newIndex = Row(isAssigned ? added.stepCount++ : unassigned.steps.size());
        if (isAssigned) {
            steps.steps[newIndex] = steps.steps[index];
            steps.steps[newIndex].run = runEntry->second;
        } else {
            unassigned.steps.push_back(steps.steps[index]);
            unassigned.jobKeys.push_back(steps.jobKeys[index]);
        }
        for (; usage != steps.siteUsage.end() && usage->stepIndex == index; ++usage)
            (isAssigned ? added.siteUsage : unassigned.siteUsage).push_back({newIndex, usage->tresId, usage->value});
    }
    if (added.stepCount == 0)
        return;
    m_builder.addSteps({steps.steps.data(), added.stepCount});
    m_addedSteps.push_back(std::move(added));
}

void DatabaseImporter::addRow(const Table& table, Cells row)
{
    switch (table.kind) {
    case TableKind::Associations:
        return addAssociation(getOrCreateCluster(table), row);
    case TableKind::Events:
        return addEventRow(getOrCreateCluster(table), row);
    case TableKind::Reservations:
        return getOrCreateCluster(table).reservationTable.addRow(row);
    case TableKind::Suspensions:
        getOrCreateCluster(table).suspensionsByKey[row[suspension::Job].number].push_back(
            {decodeTimestamp(row[suspension::Start]), decodeTimestamp(row[suspension::End])});
        return;
    case TableKind::DailyUsage:
        if (const Time dayStart = decodeTimestamp(row[daily::Start]); isKnown(dayStart))
            m_dayStarts.insert(dayStart);
        return;
    case TableKind::Rollups:
        m_latestTime = maxKnown(m_latestTime, decodeTimestamp(row[rollup::Hourly]));
        return;
    case TableKind::Tres:
        return m_databases[table.database].tresNames.add(row);
    case TableKind::Qos:
        m_databases[table.database].qosById[row[qos::Id].number] =
            m_builder.dictionaries().qos.intern(row[qos::Name].text);
        return m_databases[table.database].qosTable.addRow(row);
    case TableKind::Clusters:
        m_rpcVersion = std::max(m_rpcVersion, row[cluster::Protocol].number);
        return;
    case TableKind::Jobs:
    case TableKind::Steps:
        throw std::logic_error("addRow: table.kind is Jobs or Steps; decode those rows with a RowDecoder");
    }
}

void DatabaseImporter::addAssociation(Cluster& cluster, Cells row)
{
    Dictionaries& dictionaries = m_builder.dictionaries();
    cluster.ownerByAssociation[row[assoc::Id].number] = {dictionaries.user.intern(row[assoc::User].text),
                                                         dictionaries.account.intern(row[assoc::Account].text)};
    cluster.associationTable.addRow(row);
}

void DatabaseImporter::addEventRow(Cluster& cluster, Cells row)
{
    cluster.events.push_back({
        .cluster = cluster.name,
        .node = toQString(row[event::Node].text),
        .start = valueOr(decodeTimestamp(row[event::Start]), 0),
        .end = decodeTimestamp(row[event::End]),
        .state = std::uint32_t(row[event::State].number),
        .tres = std::string(row[event::Totals].text),
        .clusterNodes = toQString(row[event::ClusterNodes].text),
        .reason = toQString(row[event::Reason].text),
    });
    m_latestTime = maxKnown(m_latestTime, maxKnown(cluster.events.back().start, cluster.events.back().end));
}

void DatabaseImporter::extendTimeSpan(Time submit, Time modified)
{
    m_earliestTime = std::min(m_earliestTime, submit);
    m_latestTime = maxKnown(m_latestTime, modified);
}

std::size_t DatabaseImporter::countJobsBeyondJobTable() const
{
    std::size_t jobCount = 0;
    for (const auto& [name, cluster] : m_clusters) {
        std::uint64_t maxJobKey = 0;
        for (const auto& [key, row] : cluster.runByKey)
            maxJobKey = std::max(maxJobKey, key);
        std::set<std::uint64_t> missingKeys;
        for (const std::uint64_t key : cluster.pendingSteps.jobKeys) {
            if (key > maxJobKey)
                missingKeys.insert(key);
        }
        jobCount += missingKeys.size();
    }
    return jobCount;
}

unsigned DatabaseImporter::finish(Time snapshotTime, const SchemaSummary& schema)
{
    for (const auto& [name, database] : m_databases)
        database.qosTable.appendTo(m_builder.metadata().qos, database.tresNames);
    for (auto& [name, cluster] : m_clusters) {
        finalizeCluster(cluster);
        finalizeSuspensions(cluster, snapshotTime);
    }
    for (const AddedJobs& jobs : m_addedJobs) {
        throwIfStopped(m_options.stop);
        finalizeJobs(jobs, snapshotTime);
    }
    for (const AddedJobs& jobs : m_addedJobs)
        resolveUsersWithoutAssociation(jobs);
    for (const AddedSteps& steps : m_addedSteps) {
        throwIfStopped(m_options.stop);
        finalizeSteps(steps);
    }
    writeSourceInfo(snapshotTime);
    const unsigned protocol = schema.inferProtocol(m_rpcVersion);
    m_builder.currentSource().slurmRelease = getSlurmRelease(protocol);
    // The columns of 25.05 and 25.11 are the same, and 25.05 does not use the number.
    if (protocol < Slurm2505)
        renameReason(imexChannelsReason, frontEndDownReason);
    return protocol;
}

Code DatabaseImporter::resolveTresList(Database& database, Code listCode)
{
    Code& formattedCode = database.formattedTresCodes[toIndex(listCode)];
    if (formattedCode == Code::None && listCode != Code::None)
        formattedCode = m_builder.dictionaries().tres.intern(database.tresNames.formatList(m_tresById[listCode]));
    return formattedCode;
}

void DatabaseImporter::finalizeCluster(Cluster& cluster)
{
    DecodedSteps orphanSteps;
    assignStepsToRuns(cluster, cluster.pendingSteps, orphanSteps);
    for (const std::uint64_t key : orphanSteps.jobKeys) {
        m_builder.currentSource().addNote(ImportNote::Severity::Skipped,
                                          QStringLiteral("A step's job is not in the job table"),
                                          QStringLiteral("job_db_inx %1").arg(key));
    }
    const Database& database = *cluster.database;
    cluster.associationTable.appendTo(m_builder.metadata().associations, cluster.name, database.tresNames,
                                      database.qosTable);
    cluster.reservationTable.appendTo(m_builder.metadata().reservations, cluster.name, database.tresNames);
    if (!cluster.hasJobs && cluster.events.empty())
        return;
    if (database.tresNames.isEmpty())
        throw InputError(QStringLiteral("The rows of tres_table are missing; they are required to identify GPUs."));
    cluster.database->formattedTresCodes.resize(m_tresById.size());
    cluster.runByKey.clear();
    for (EventRow& row : cluster.events) {
        row.tres = database.tresNames.formatList(row.tres);
        addNodeEvent(row, m_builder.metadata());
    }
}

void DatabaseImporter::finalizeJobs(const AddedJobs& jobs, Time snapshotTime)
{
    Cluster& cluster = *jobs.cluster;
    Database& database = *cluster.database;
    RunColumns& runs = m_builder.runs();
    const Code suspendedState = m_builder.dictionaries().state.find("SUSPENDED");
    Row row = jobs.firstRow;
    for (const JobForeignKeys& ids : jobs.ids) {
        runs.allocTres.set(row, resolveTresList(database, ids.allocTres));
        runs.reqTres.set(row, resolveTresList(database, ids.reqTres));
        if (const auto found = database.qosById.find(ids.qos); found != database.qosById.end())
            runs.qos.set(row, found->second);
        if (const auto found = cluster.ownerByAssociation.find(ids.association);
            found != cluster.ownerByAssociation.end()) {
            runs.user.set(row, found->second.user);
            runs.account.set(row, found->second.account);
            if (found->second.user != Code::None)
                cluster.userByUid[runs.uid[row]] = found->second.user;
        }
        if (const Count id = runs.reservationId[row]; valueOr(id, 0) != 0) {
            const Time start = runs.start[row];
            const std::string_view name =
                cluster.reservationTable.findName(id, valueOr(start, runs.submit[row]), isKnown(start));
            runs.reservation.set(row, m_builder.dictionaries().reservation.intern(name));
        }
        // While a job is suspended, the column contains the suspension's start time minus the previously accumulated
        // total.
        if (runs.state[row] == suspendedState && isKnown(runs.suspended[row]) && runs.suspended[row] >= runs.start[row])
            runs.suspended.set(row, TimeRange{runs.suspended[row], std::min(snapshotTime, runs.end[row])}.length());
        ++row;
    }
}

void DatabaseImporter::finalizeSuspensions(Cluster& cluster, Time snapshotTime)
{
    RunColumns& runs = m_builder.runs();
    for (const auto& [key, row] : cluster.suspendedRunByKey) {
        const TimeRange runTime{runs.start[row], valueOr(runs.end[row], snapshotTime)};
        std::vector<TimeRange>& suspensions = cluster.suspensionsByKey[key];
        std::ranges::sort(suspensions, {}, &TimeRange::from);
        std::string text;
        for (const TimeRange suspension : suspensions) {
            if (const TimeRange range = suspension.intersected(runTime); !range.isEmpty()) {
                text.append(text.empty() ? "" : ",").append(std::to_string(range.from - runTime.from));
                text.append("-").append(std::to_string(range.to - runTime.from));
            }
        }
        runs.suspensions.set(row, m_builder.dictionaries().suspensions.intern(text));
    }
}

void DatabaseImporter::renameReason(std::string_view name, std::string_view newName)
{
    Dictionary& reasons = m_builder.dictionaries().reason;
    const Code code = reasons.find(name);
    if (!isKnown(code) || m_addedJobs.empty())
        return;
    RunColumns& runs = m_builder.runs();
    for (Row row = m_addedJobs.front().firstRow; row < runs.size(); ++row) {
        if (runs.reason[row] == code)
            runs.reason.set(row, reasons.intern(newName));
    }
}

void DatabaseImporter::resolveUsersWithoutAssociation(const AddedJobs& jobs)
{
    RunColumns& runs = m_builder.runs();
    for (Row row = jobs.firstRow; row < jobs.firstRow + jobs.ids.size(); ++row) {
        if (runs.user[row] != Code::None || !isKnown(runs.uid[row]))
            continue;
        const auto [entry, isNew] = jobs.cluster->userByUid.try_emplace(runs.uid[row]);
        if (isNew) {
            const std::string uidText = std::to_string(entry->first);
            entry->second = m_builder.dictionaries().user.intern(uidText);
            m_builder.currentSource().addNote(
                ImportNote::Severity::Notice,
                QStringLiteral("A user has no association, so the database contains only the uid"),
                QStringLiteral("uid ") + toQString(uidText));
        }
        runs.user.set(row, entry->second);
    }
}

void DatabaseImporter::finalizeSteps(const AddedSteps& added)
{
    Database& database = *added.cluster->database;
    const RunColumns& runs = m_builder.runs();
    StepColumns& steps = m_builder.steps();
    for (Row row = added.firstRow; row < added.firstRow + added.stepCount; ++row) {
        steps.allocTres.set(row, resolveTresList(database, steps.allocTres[row]));
        // As in sacct, a step without an end time inherits the end time of its job.
        if (const Row run = steps.run[row]; !isKnown(steps.end[row]) && isKnown(runs.end[run])) {
            steps.end.set(row, runs.end[run]);
            steps.state.set(row, runs.state[run]);
            steps.elapsed.set(row, TimeRange{steps.start[row], runs.end[run]}.length());
        }
    }
    for (const SiteTresUsage& usage : added.siteUsage) {
        if (database.tresNames.hasName(usage.tresId, "gres/gpuutil") && usage.value < noValue32)
            steps.gpuUtilization.set(added.firstRow + usage.stepIndex, Count(usage.value));
        else if (database.tresNames.hasName(usage.tresId, "gres/gpumem"))
            steps.gpuMemory.set(added.firstRow + usage.stepIndex, usage.value);
    }
}

TimeRange DatabaseImporter::alignRangeToZone()
{
    m_range = convertRangeToZone(m_range, m_options.zone, getZone());
    return m_range;
}

const QTimeZone& DatabaseImporter::getZone()
{
    if (!m_zone.isValid())
        m_zone = resolveZone();
    return m_zone;
}

/// Records the zone of the daily rollups, and returns the zone in which days are counted.
QTimeZone DatabaseImporter::resolveZone()
{
    SourceInfo& source = m_builder.currentSource();
    const QTimeZone rollupZone = inferRollupZone(m_dayStarts, m_options.zone);
    source.clusterZone = rollupZone.id();
    const auto addNote = [&](const QString& reason) { source.addNote(ImportNote::Severity::Notice, reason); };
    const QString givenId = QString::fromUtf8(m_options.zone.id());
    const QString rollupId = QString::fromUtf8(rollupZone.id());
    if (m_isZoneAssumed && rollupZone.isValid()) {
        addNote(QStringLiteral("The time zone is %1, because the database's daily totals start at midnight there")
                    .arg(rollupId));
        return rollupZone;
    }
    if (m_isZoneAssumed) {
        addNote(QStringLiteral(
                    "The database has no daily totals that show its time zone, so this computer's is assumed: %1")
                    .arg(givenId));
    } else if (rollupZone.isValid() && rollupZone != m_options.zone) {
        addNote(QStringLiteral("Days are counted in %1, whereas the database's and sreport's start at midnight in %2")
                    .arg(givenId, rollupId));
    }
    return m_options.zone;
}

void DatabaseImporter::writeSourceInfo(Time snapshotTime)
{
    SourceInfo& source = m_builder.currentSource();
    const QTimeZone& zone = getZone();
    source.precision = Precision::Exact;
    source.includesAllUsers = true;
    if (!isKnown(m_earliestTime))
        return;
    source.exportTime = snapshotTime;
    const Time firstDay = getStartOfDay(toDateTime(m_earliestTime, zone).date(), zone);
    source.window = TimeRange{firstDay, snapshotTime + 1}.intersected(m_range);
}

} // namespace corehours::slurmdbd
