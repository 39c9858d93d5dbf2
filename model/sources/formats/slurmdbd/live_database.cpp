// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/live_database.h"

#include "model/sources/formats/slurmdbd/database_importer.h"
#include "model/sources/formats/slurmdbd/live_schema.h"
#include "model/sources/formats/slurmdbd/rollup_zone.h"
#include "model/support/errors.h"
#include "model/support/ordered_pipeline.h"

#include <deque>

namespace corehours {
namespace slurmdbd {
namespace {

/// An inclusive range of job_db_inx values.
struct KeyRange {
    qulonglong first = 0;
    qulonglong last = std::numeric_limits<qulonglong>::max();
};

/// Returns the SQL condition for jobs that overlap a time range. Its placeholders are the range's start and end.
QString getJobRangeCondition()
{
    return QStringLiteral("(time_end = 0 OR time_end >= ?) AND time_submit < ?");
}

/// State shared by the workers that read one cluster.
struct PagingState {
    const LiveTable& jobTable;
    const LiveTable* stepTable;
    const LiveTable* suspensionTable;
    TimeRange range;
    std::size_t rowsPerPage;
    std::optional<KeyRange> remainingKeys;
    std::function<void()> onPage;
};

/// Per-connection worker that reads pages of a cluster; see runOrderedPipeline(). A page is a key range with a bounded
/// job count, so no statement is slow, even if few of its jobs are in the time range.
class PageWorker {
public:
    PageWorker(DatabaseConnection& connection, PagingState& paging, DatabaseImporter& importer)
        : m_connection(connection), m_paging(paging), m_importer(importer), m_decoder(importer.makeDecoder())
    {
    }

    bool take()
    {
        if (!m_paging.remainingKeys)
            return false;
        m_keys = *m_paging.remainingKeys;
        const SqlRows nextPageStart = m_connection.select(
            QStringLiteral("SELECT job_db_inx FROM %1 WHERE job_db_inx BETWEEN ? AND ? ORDER BY job_db_inx LIMIT %2, 1")
                .arg(m_paging.jobTable.quotedName, QString::number(m_paging.rowsPerPage)),
            {m_keys.first, m_keys.last});
        if (nextPageStart.size() == 0) {
            m_paging.remainingKeys.reset();
        } else {
            m_paging.remainingKeys->first = nextPageStart.firstNumber();
            m_keys.last = nextPageStart.firstNumber() - 1;
        }
        return true;
    }

    void process()
    {
        m_jobs.clear();
        m_steps.clear();
        readJobs();
        readSuspensions();
        if (m_paging.stepTable == nullptr)
            return;
        if (m_paging.range.isUnbounded())
            readSteps(m_keys);
        else if (!m_jobs.keys.empty())
            readSteps({m_jobs.keys.front(), m_jobs.keys.back()});
    }

    void commit()
    {
        m_importer.addPage(m_paging.jobTable.table, m_jobs, m_steps);
        for (std::size_t row = 0; row < m_suspensions.size(); ++row)
            m_importer.addRow(m_paging.suspensionTable->table,
                              m_unpacker(*m_paging.suspensionTable, m_suspensions[row]));
        m_paging.onPage();
    }

private:
    void readJobs()
    {
        const SqlRows rows = m_connection.select(
            QStringLiteral("%1 FORCE INDEX (PRIMARY) WHERE job_db_inx BETWEEN ? AND ? AND %2 ORDER BY job_db_inx")
                .arg(m_paging.jobTable.selectFrom, getJobRangeCondition()),
            {m_keys.first, m_keys.last, m_paging.range.from, m_paging.range.to});
        for (std::size_t row = 0; row < rows.size(); ++row)
            m_decoder.addJob(m_unpacker(m_paging.jobTable, rows[row]), m_jobs);
    }

    void readSuspensions()
    {
        m_suspensions = {};
        if (m_paging.suspensionTable != nullptr && std::ranges::any_of(m_jobs.runs, wasSuspended)) {
            m_suspensions = m_connection.select(m_paging.suspensionTable->selectFrom +
                                                    QStringLiteral(" WHERE job_db_inx BETWEEN ? AND ?"),
                                                {qulonglong(m_jobs.keys.front()), qulonglong(m_jobs.keys.back())});
        }
    }

    /// Steps are paged separately, because one job can have any number of steps.
    void readSteps(KeyRange keys)
    {
        const QString statement =
            QStringLiteral("%1 FORCE INDEX (PRIMARY) WHERE job_db_inx <= ? AND (job_db_inx > ? OR (job_db_inx = ? AND "
                           "id_step > ?) OR (job_db_inx = ? AND id_step = ? AND step_het_comp > ?)) "
                           "ORDER BY job_db_inx, id_step, step_het_comp LIMIT %2")
                .arg(m_paging.stepTable->selectFrom, QString::number(m_paging.rowsPerPage));
        qulonglong key = keys.first;
        qlonglong stepId = std::numeric_limits<std::int32_t>::min();
        qlonglong component = -1;
        while (true) {
            const SqlRows rows = m_connection.select(statement, {keys.last, key, key, stepId, key, stepId, component});
            for (std::size_t row = 0; row < rows.size(); ++row)
                m_decoder.addStep(m_unpacker(*m_paging.stepTable, rows[row]), m_steps);
            if (rows.size() < m_paging.rowsPerPage)
                return;
            const Cells lastRow = m_unpacker(*m_paging.stepTable, rows[rows.size() - 1]);
            key = lastRow[step::Job].number;
            stepId = qlonglong(lastRow[step::Id].number);
            component = qlonglong(lastRow[step::Component].number);
        }
    }

    DatabaseConnection& m_connection;
    PagingState& m_paging;
    DatabaseImporter& m_importer;
    RowUnpacker m_unpacker;
    RowDecoder m_decoder;
    KeyRange m_keys;
    DecodedJobs m_jobs;
    DecodedSteps m_steps;
    SqlRows m_suspensions;
};

class LiveDatabaseReader {
public:
    LiveDatabaseReader(const DatabaseLogin& login, const ReadContext& context)
        : m_login(login), m_context(context), m_importer(context, login.range)
    {
    }

    void read()
    {
        reportProgress(-1, QStringLiteral("Connecting"));
        DatabaseConnection& connection = m_connections.emplace_back(m_login, m_context.options.stop);
        const LiveSchema schema(connection, m_login);
        const auto now = Time(connection.select(QStringLiteral("SELECT UNIX_TIMESTAMP()")).firstNumber());
        addSecondConnection();
        readSmallTables(schema, {TableKind::DailyUsage});
        m_range = m_importer.alignRangeToZone();
        m_expectedJobCount = m_range.isUnbounded() ? schema.estimateJobCount() : 0;
        for (const LiveTable& liveTable : schema.tables()) {
            if (liveTable.table.kind == TableKind::Jobs)
                readCluster(liveTable, schema);
        }
        // Read after the jobs, so that every association and TRES they reference exists.
        readSmallTables(schema, {TableKind::Associations, TableKind::Events, TableKind::Reservations,
                                 TableKind::Rollups, TableKind::Tres, TableKind::Qos, TableKind::Clusters});
        const unsigned protocol = m_importer.finish(computeSnapshotTime(now), schema.summary());
        SourceInfo& source = m_context.builder.currentSource();
        source.format = QStringLiteral("slurmdbd database");
        schema.summary().reportMissingParts(
            protocol, QStringLiteral("The account may not read"),
            QStringLiteral("Ask the database's administrator to run the GRANT on the manual's Database page again"),
            source);
    }

private:
    void addSecondConnection()
    {
        try {
            if (getThreadCount() > 1)
                m_connections.emplace_back(m_login, m_context.options.stop);
        } catch (const InputError&) {
            m_context.builder.currentSource().addNote(
                ImportNote::Severity::Notice,
                QStringLiteral("The server rejected a second connection; reading with one connection is slower"));
        }
    }

    void readCluster(const LiveTable& jobTable, const LiveSchema& schema)
    {
        constexpr std::size_t bytesPerPageRow = 128;
        const std::size_t rowsPerPage = std::max<std::size_t>(1, m_context.options.chunkBytes / bytesPerPageRow);
        const QString activity = QStringLiteral("Reading the jobs of ") + toQString(jobTable.table.cluster);
        const auto onPage = [&] {
            m_scannedJobCount += rowsPerPage;
            reportProgress(
                m_expectedJobCount == 0 ? -1 : std::min(1.0, double(m_scannedJobCount) / double(m_expectedJobCount)),
                activity);
        };
        PagingState paging{jobTable,
                           schema.findTable(TableKind::Steps, jobTable.table.cluster),
                           schema.findTable(TableKind::Suspensions, jobTable.table.cluster),
                           m_range,
                           rowsPerPage,
                           findKeyRange(jobTable),
                           onPage};
        std::vector<PageWorker> workers;
        workers.reserve(m_connections.size());
        for (DatabaseConnection& connection : m_connections)
            workers.emplace_back(connection, paging, m_importer);
        runOrderedPipeline(workers);
    }

    std::optional<KeyRange> findKeyRange(const LiveTable& jobTable)
    {
        if (m_range.isUnbounded())
            return KeyRange();
        // The first and last jobs give the time span that the database covers.
        for (const char* order : {"ASC", "DESC"}) {
            const SqlRows boundaryRows = m_connections.front().select(
                QStringLiteral("SELECT time_submit, mod_time FROM %1 ORDER BY job_db_inx %2 LIMIT 1")
                    .arg(jobTable.quotedName, QLatin1StringView(order)));
            if (boundaryRows.size() == 0)
                return std::nullopt;
            m_importer.extendTimeSpan(decodeTimestamp(boundaryRows[0][0]), decodeTimestamp(boundaryRows[0][1]));
        }
        // The index on time_end covers this query. Jobs submitted after the range are filtered out per page.
        const SqlRows minKeyRows = m_connections.front().select(
            QStringLiteral("SELECT MIN(job_db_inx) FROM %1 WHERE time_end = 0 OR time_end >= ?")
                .arg(jobTable.quotedName),
            {m_range.from});
        return KeyRange{.first = minKeyRows.firstNumber()};
    }

    void readSmallTables(const LiveSchema& schema, std::initializer_list<TableKind> kinds)
    {
        for (const LiveTable& liveTable : schema.tables()) {
            if (std::ranges::contains(kinds, liveTable.table.kind))
                readSmallTable(liveTable);
        }
    }

    void readSmallTable(const LiveTable& liveTable)
    {
        QString statement = liveTable.selectFrom;
        if (liveTable.table.kind == TableKind::DailyUsage)
            statement += QStringLiteral(" WHERE id_tres = %1 ORDER BY time_start DESC LIMIT %2")
                             .arg(int(CpuTres))
                             .arg(maxZoneEvidenceDays);
        const SqlRows rows = m_connections.front().select(statement);
        RowUnpacker unpacker;
        for (std::size_t row = 0; row < rows.size(); ++row)
            m_importer.addRow(liveTable.table, unpacker(liveTable, rows[row]));
    }

    /// slurmdbd records a rollup every hour. A database without recent updates is a copy, so its snapshot time is its
    /// latest timestamp, as for a dump.
    Time computeSnapshotTime(Time now) const
    {
        const Time latest = m_importer.latestTime();
        const bool isActive = TimeRange{latest, now}.length() <= 2 * secondsPerHour;
        return isActive ? std::max(latest, now) : latest;
    }

    void reportProgress(double fraction, const QString& activity) const
    {
        if (m_context.options.progress)
            m_context.options.progress(fraction, activity);
    }

    const DatabaseLogin& m_login;
    const ReadContext& m_context;
    DatabaseImporter m_importer;
    TimeRange m_range;
    std::deque<DatabaseConnection> m_connections;
    std::uint64_t m_expectedJobCount = 0;
    std::uint64_t m_scannedJobCount = 0;
};

} // namespace
} // namespace slurmdbd

void readDatabase(const DatabaseLogin& login, const ReadContext& context)
{
    slurmdbd::LiveDatabaseReader(login, context).read();
}

DatabaseSummary probeDatabase(const DatabaseLogin& login, const std::stop_token& stop)
{
    slurmdbd::DatabaseConnection connection(login, stop);
    const slurmdbd::LiveSchema schema(connection, login);
    std::uint64_t rpcVersion = 0;
    if (const slurmdbd::LiveTable* clusters = schema.findTable(slurmdbd::TableKind::Clusters))
        rpcVersion =
            connection.select(QStringLiteral("SELECT MAX(rpc_version) FROM ") + clusters->quotedName).firstNumber();
    return {schema.clusters(), slurmdbd::getSlurmRelease(schema.summary().inferProtocol(rpcVersion)),
            schema.estimateJobCount(), connection.isEncrypted()};
}

} // namespace corehours
