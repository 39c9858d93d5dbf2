// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_connection.h"
#include "model/sources/formats/slurmdbd/database_url.h"
#include "model/sources/formats/slurmdbd/live_database.h"
#include "model/support/errors.h"
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/model/sources/slurmdbd/sacctmgr_comparison.h"
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

namespace corehours::test {
namespace {

std::shared_ptr<const Dataset> loadFromTestServer(const DatabaseLogin& login,
                                                  const LoadOptions& options = makeLoadOptions(testDataZone))
{
    return loadDataset({{.kind = Source::Kind::Database, .login = login}}, options);
}

/// Returns options for pages of two rows, so that a job's steps span several pages.
LoadOptions makeSmallPageOptions()
{
    return {.zone = QTimeZone(testDataZone), .chunkBytes = 256};
}

/// Omits the elapsed time of running records, which depends on the server's clock.
RecordSnapshot makeStableSnapshot(const Dataset& data)
{
    RecordSnapshot snapshot = makeRecordSnapshot(data);
    for (QMap<QString, QString>& cells : snapshot) {
        if (cells["state"] == "RUNNING")
            cells.remove("elapsed");
    }
    return snapshot;
}

QByteArray readLabDump(const QString& release)
{
    return readTestData("slurm/" + release + "/slurmdbd.sql");
}

QStringList diffAgainstLabDump(const Dataset& data, const QString& release = "26.05")
{
    return diffSnapshots(makeStableSnapshot(data), makeStableSnapshot(*loadText(readLabDump(release))));
}

/// Sets the host to an alternative notation of 127.0.0.1, which reaches the test server but is not classified as
/// loopback.
DatabaseLogin makePseudoRemoteLogin(DatabaseLogin login)
{
    login.host = "127.1";
    return login;
}

} // namespace

class SlurmdbdLiveTest : public QObject {
    Q_OBJECT

    std::optional<MariadbServer> m_server;

    DatabaseLogin makeLabLogin() const { return m_server->makeLogin("26.05"); }

private slots:
    void initTestCase()
    {
        m_server.emplace();
        for (const char* release : {"20.11", "22.05", "26.05"})
            m_server->createDatabase(release, readLabDump(release));
        m_server->createDatabase("season", readCompressedDump("season"));
    }

    void cleanupTestCase() { m_server.reset(); }

    void matchesDump()
    {
        for (const char* release : {"20.11", "22.05", "26.05"}) {
            for (const LoadOptions& options : {makeLoadOptions(testDataZone), makeSmallPageOptions()}) {
                const auto data = loadFromTestServer(m_server->makeLogin(release), options);
                QCOMPARE(data->size(), 50u);
                QCOMPARE(diffAgainstLabDump(*data, release), QStringList());
                QCOMPARE(data->sources[0].slurmRelease, release);
                QCOMPARE(data->sources[0].countSkippedRows(), 0u);
                QCOMPARE(data->metadata.associations.size(),
                         loadText(readLabDump(release))->metadata.associations.size());
            }
        }
    }

    void matchesSreportForSeasonData()
    {
        QCOMPARE(diffAgainstSeasonReports(loadFromTestServer(m_server->makeLogin("season"))), QStringList());
    }

    void readsReservationsAndLimitsOfSlurm2611()
    {
        m_server->createDatabase("harbor", readCompressedDump("harbor-26.11"));
        const auto data = loadFromTestServer(m_server->makeLogin("harbor"));
        const auto dump = loadTestData({"slurm/harbor-26.11/slurmdbd.sql.zst"});
        QCOMPARE(diffSnapshots(makeStableSnapshot(*data), makeStableSnapshot(*dump)), QStringList());
        QCOMPARE(diffAgainstSacctmgr(data->metadata, "harbor-26.11"), QStringList());
        QCOMPARE(joinNoteReasons(*data), QString());
        QCOMPARE(data->sources[0].slurmRelease, "26.11");
        QCOMPARE(probeDatabase(m_server->makeLogin("harbor")).slurmRelease, "26.11");
    }

    void infersZoneFromDailyRollups()
    {
        const ScopedSystemZone systemZone("UTC");
        DatabaseLogin login = m_server->makeLogin("season");
        login.range = {1790812800, 1793491200}; // October in UTC, as the Connect dialog sets it
        const auto data = loadFromTestServer(login, {});
        QCOMPARE(data->zone.id(), testDataZone);
        QVERIFY(data->computeTotalCoverage().bounds() == (TimeRange{1790805600, 1793487600}));
        QCOMPARE(joinNoteReasons(*data).count("daily totals"), 1);
    }

    void namesTablesAndColumnsThatAccountCannotRead()
    {
        // The tables of the GRANT of version 0.1.0, with the job table's columns from before an upgrade to 23.02.
        m_server->executeSql("CREATE USER early");
        m_server->executeSql(
            m_server->executeSql(
                "SELECT CONCAT('GRANT SELECT (`', column_name, '`) ON `', table_name, '` TO early;') "
                "FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name <> 'failed_node' "
                "AND table_name REGEXP '^(tres|qos|cluster|.+_(job|step|assoc|event|last_ran))_table$'",
                "26.05"),
            "26.05");
        DatabaseLogin login = makeLabLogin();
        login.user = "early";
        login.password.clear();
        const auto data = loadFromTestServer(login);
        QCOMPARE(data->size(), 50u);
        QCOMPARE(data->runs.reservationId[0], 0u);
        QVERIFY(data->runs.suspensions.isAllUnknown() && data->runs.failedNode.isAllUnknown());
        const QString notes = joinNoteReasons(*data);
        for (const char* part :
             {"_resv_table", "_suspend_table", "_usage_day_table", "_job_table.failed_node", "GRANT"})
            QVERIFY2(notes.contains(part), qPrintable(notes));
        QVERIFY(!notes.contains("_step_table"));
    }

    void readsJobsAndStepsInRange()
    {
        DatabaseLogin login = m_server->makeLogin("season");
        login.range = {1790805600, 1793487600}; // October
        const auto data = loadFromTestServer(login);
        const QByteArray octoberWhereClause = " WHERE j.time_submit < 1793487600 AND j.time_end >= 1790805600";
        const auto countRows = [&](const QByteArray& fromClause) {
            return m_server->executeSql("SELECT COUNT(*) FROM " + fromClause + octoberWhereClause, "season")
                .trimmed()
                .toUInt();
        };
        QCOMPARE(data->size(), countRows("season_job_table j"));
        QCOMPARE(data->steps.size(), countRows("season_job_table j JOIN season_step_table USING (job_db_inx)"));
        QVERIFY(data->computeTotalCoverage().bounds() == login.range);
        QCOMPARE(data->sources[0].countSkippedRows(), 0u);
    }

    void usesServerTimeOnlyWhileSlurmdbdIsActive()
    {
        m_server->createDatabase("clock", readLabDump("22.05"));
        const auto queryServerTime = [&] { return m_server->executeSql("SELECT UNIX_TIMESTAMP()").trimmed().toUInt(); };
        m_server->executeSql(
            "DELETE FROM lab_step_table; DELETE FROM lab_event_table; DELETE FROM lab_job_table WHERE state <> 1;"
            "UPDATE lab_job_table SET mod_time = 2000, time_submit = 1000, time_start = 2000;"
            "UPDATE lab_last_ran_table SET hourly_rollup = 3600",
            "clock");
        QCOMPARE(loadFromTestServer(m_server->makeLogin("clock"))->runs.elapsed[0], 1600u);

        m_server->executeSql("UPDATE lab_last_ran_table SET hourly_rollup = UNIX_TIMESTAMP() - 1800", "clock");
        const Time timeBeforeLoad = queryServerTime();
        const Time takenAt = loadFromTestServer(m_server->makeLogin("clock"))->sources[0].exportTime;
        QVERIFY(takenAt >= timeBeforeLoad && takenAt <= queryServerTime());
    }

    void listsAndSelectsClusters()
    {
        m_server->createDatabase("two", readLabDump("22.05").replace("`lab_", "`north-2_") + readLabDump("22.05"));
        DatabaseLogin login = m_server->makeLogin("two");
        QCOMPARE(loadFromTestServer(login)->size(), 100u);
        QCOMPARE(loadText(m_server->runDump({"two"}))->clusters, (QStringList{"lab", "north-2"}));
        login.clusters = {"North-2"};
        QCOMPARE(loadFromTestServer(login)->clusters, QStringList{"north-2"});
        QCOMPARE(probeDatabase(login).clusters, (QStringList{"lab", "north-2"}));
        login.clusters = {"lab`; DROP TABLE tres_table"};
        VERIFY_ERROR(loadFromTestServer(login), "It has: lab, north-2");
    }

    void readsAllDumpFormats_data()
    {
        QTest::addColumn<QString>("options");
        for (const char* options :
             {"--skip-extended-insert", "--complete-insert --hex-blob", "--complete-insert --no-create-info",
              "--compact", "--skip-comments --single-transaction", "--compatible=ansi", "--insert-ignore", "--replace",
              "--skip-opt", "--no-autocommit --routines --events --databases", "--net-buffer-length=4096"})
            QTest::newRow(options) << options;
    }

    void readsAllDumpFormats()
    {
        QFETCH(QString, options);
        const auto data = loadText(m_server->runDump(options.split(' ') << "26.05"));
        QCOMPARE(diffAgainstLabDump(*data), QStringList());
    }

    void preservesBytesInLatin1Table()
    {
        m_server->createDatabase("old", readLabDump("20.11")
                                            .replace("CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci", "CHARSET=latin1")
                                            .replace("SET NAMES utf8mb4", "SET NAMES latin1"));
        QCOMPARE(diffAgainstLabDump(*loadFromTestServer(m_server->makeLogin("old")), "20.11"), QStringList());
        const auto dumpData = loadText(m_server->runDump({"--default-character-set=binary", "old"}));
        QCOMPARE(diffAgainstLabDump(*dumpData, "20.11"), QStringList());
    }

    void keepsColumnsAlignedWithNullsAndDelimiters()
    {
        m_server->createDatabase("odd", readLabDump("26.05"));
        m_server->executeSql(
            "ALTER TABLE lab_job_table MODIFY job_name text, MODIFY cpus_req int;"
            "UPDATE lab_job_table SET job_name = NULL, cpus_req = NULL, work_dir = '-1,ü' WHERE id_job = 1",
            "odd");
        const auto data = loadFromTestServer(m_server->makeLogin("odd"));
        QCOMPARE(data->formatJobId(0), "1");
        QCOMPARE(data->runs.jobName[0], Code::None);
        QCOMPARE(data->dictionaries->workDir.text(data->runs.workDir[0]), "-1,ü");

        m_server->executeSql("UPDATE lab_job_table SET job_name = CONCAT('a', CHAR(0), 'b') WHERE id_job = 1", "odd");
        QVERIFY_THROWS_EXCEPTION(InputError, loadFromTestServer(m_server->makeLogin("odd")));
    }

    void connectsBySocketAndLocalhostPort()
    {
        DatabaseLogin login = makeLabLogin();
        login.host = "localhost";
        QCOMPARE(loadFromTestServer(login)->size(), 50u);
        login.socket = m_server->socketPath();
        QCOMPARE(loadFromTestServer(login)->size(), 50u);
        login.socket += ";MYSQL_OPT_RECONNECT=1";
        VERIFY_ERROR(loadFromTestServer(login), "semicolon");
    }

    void sendsOnlyReadStatements()
    {
        m_server->executeSql("SET GLOBAL log_output = 'TABLE'; SET GLOBAL general_log = 1");
        DatabaseLogin login = makeLabLogin();
        loadFromTestServer(login);
        login.range = {1798894700, 1798894800};
        loadFromTestServer(login);
        probeDatabase(login);
        const QStringList statements =
            QString::fromUtf8(m_server->executeSql("SET GLOBAL general_log = 0;"
                                                   "SELECT argument FROM mysql.general_log WHERE "
                                                   "user_host LIKE '%reader%' AND argument <> '' AND "
                                                   "command_type NOT IN ('Connect', 'Init DB')"))
                .split('\n', Qt::SkipEmptyParts);
        QVERIFY(!statements.filter("lab_step_table").isEmpty());
        const QRegularExpression allowedPattern("^(SELECT|SHOW SESSION STATUS|SET SESSION|SET NAMES) ",
                                                QRegularExpression::CaseInsensitiveOption);
        const QRegularExpression forbiddenPattern(";|\\b(INTO|FOR UPDATE|LOCK|GLOBAL)\\b");
        for (const QString& statement : statements)
            QVERIFY2(statement.contains(allowedPattern) && !statement.contains(forbiddenPattern),
                     qPrintable(statement));
    }

    void usesReadOnlySessionForPrivilegedAccount()
    {
        m_server->executeSql("CREATE USER writer; GRANT ALL ON `26.05`.* TO writer");
        DatabaseLogin login = makeLabLogin();
        login.user = "writer";
        login.password.clear();
        slurmdbd::DatabaseConnection connection(login, {});
        VERIFY_ERROR(connection.select("DELETE FROM qos_table"), "READ ONLY");
    }

    void loadsWithSingleConnectionLimit()
    {
        m_server->executeSql("CREATE USER modest WITH MAX_USER_CONNECTIONS 1; GRANT SELECT ON `26.05`.* TO modest");
        DatabaseLogin login = makeLabLogin();
        login.user = "modest";
        login.password.clear();
        QCOMPARE(diffAgainstLabDump(*loadFromTestServer(login, makeSmallPageOptions())), QStringList());
    }

    void reportsCauseForInvalidLogin()
    {
        DatabaseLogin login = makeLabLogin();
        login.password = "not-the-password";
        VERIFY_ERROR(loadFromTestServer(login), "the password or the name is wrong");
        QVERIFY(!captureErrorMessage([&] { loadFromTestServer(login); }).contains(login.password));
        VERIFY_ERROR(loadFromTestServer(m_server->makeLogin("mysql")), "may not read the database mysql");
        m_server->createDatabase("blog", "CREATE TABLE posts (id int)");
        VERIFY_ERROR(loadFromTestServer(m_server->makeLogin("blog")), "is not Slurm's accounting database");
        m_server->executeSql("DROP DATABASE blog");
        VERIFY_ERROR(loadFromTestServer(m_server->makeLogin("blog")), "has no database blog");
    }

    void reportsUnreachableOrUnresponsiveServer()
    {
        const LoopbackPort port;
        DatabaseLogin login = makeLabLogin();
        login.port = port.number();
        login.timeoutSeconds = 1;
        VERIFY_ERROR(loadFromTestServer(login), "can be reached");
        port.listen();
        VERIFY_ERROR(loadFromTestServer(login), "does not answer");
    }

    void failsOnConnectionLossDuringRead()
    {
        LoadOptions options = makeSmallPageOptions();
        options.progress = [this, isDisconnected = false](double fraction, const QString&) mutable {
            if (fraction > 0 && !std::exchange(isDisconnected, true))
                m_server->executeSql("KILL USER reader");
        };
        VERIFY_ERROR(loadFromTestServer(m_server->makeLogin("season"), options), "connection was lost");
    }

    void cancelsBetweenPages()
    {
        std::stop_source stopSource;
        int pageCount = 0;
        LoadOptions options = makeSmallPageOptions();
        options.stop = stopSource.get_token();
        options.progress = [&](double, const QString& activity) {
            if (activity.contains("jobs of season") && ++pageCount == 3)
                stopSource.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, loadFromTestServer(m_server->makeLogin("season"), options));
        QVERIFY(pageCount <= 4);
    }

    void cancelsWhileServerIsUnresponsive()
    {
        const LoopbackPort port;
        port.listen();
        DatabaseLogin login = makeLabLogin();
        login.port = port.number();
        login.timeoutSeconds = 3600;
        std::stop_source stopSource;
        const std::jthread cancelThread([&] {
            port.waitForConnection();
            stopSource.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, probeDatabase(login, stopSource.get_token()));
    }

    void requiresTlsForRemoteHosts()
    {
        DatabaseLogin login = makePseudoRemoteLogin(makeLabLogin());
        login.tls = DatabaseLogin::Tls::Require;
        VERIFY_ERROR(loadFromTestServer(login), "offers no TLS");
        login.tls = DatabaseLogin::Tls::Off;
        QVERIFY(!probeDatabase(login).isEncrypted);

        // The password is invalid, so an authentication attempt would produce a different error.
        login.tls = DatabaseLogin::Tls::Verify;
        login.password = "wrong";
        VERIFY_ERROR(loadFromTestServer(login), "offers no TLS, so the password was not sent");
        login.host += ";ssl_verify_server_cert=0";
        VERIFY_ERROR(loadFromTestServer(login), "not a host's name");
    }

    void verifiesCertificateAndHostName()
    {
        const MariadbServer tlsServer(MariadbServer::Tls::On);
        tlsServer.createDatabase("lab", readLabDump("26.05"));
        tlsServer.executeSql("ALTER USER reader REQUIRE SSL");
        QCOMPARE(diffAgainstLabDump(*loadFromTestServer(tlsServer.makeLogin("lab"))), QStringList());

        DatabaseLogin login = makePseudoRemoteLogin(tlsServer.makeLogin("lab"));
        VERIFY_ERROR(loadFromTestServer(login), "--tls-ca");
        login.tls = DatabaseLogin::Tls::Require;
        QVERIFY(probeDatabase(login).isEncrypted);

        login.tls = DatabaseLogin::Tls::Verify;
        login.tlsCaFile = tlsServer.certificatePath();
        QCOMPARE(diffAgainstLabDump(*loadFromTestServer(login)), QStringList());
        login.host = "127.0.0.1";
        VERIFY_ERROR(loadFromTestServer(login), "could not prove that it is 127.0.0.1");
        // As with the certificate that MySQL generates, the authority is trusted and the host name differs.
        const QString mismatchMessage = captureErrorMessage([&] { loadFromTestServer(login); });
        QVERIFY2(!mismatchMessage.contains("--tls-ca") && mismatchMessage.contains("MySQL generates"),
                 qPrintable(mismatchMessage));
        login.tlsCaFile += ".missing";
        VERIFY_ERROR(loadFromTestServer(login), "could not be read");
    }

    void detectsLoopbackHosts()
    {
        for (const char* host : {"localhost", "127.0.0.1", "127.8.9.255", "::1"})
            QVERIFY(slurmdbd::isLocalLogin({.host = host}));
        for (const char* host : {"127.0.0.1.example.org", "127.0.0.999", "localhost.example.org", "10.0.0.1"})
            QVERIFY(!slurmdbd::isLocalLogin({.host = host}));
    }

    void omitsPasswordFromSourceName()
    {
        QCOMPARE(loadFromTestServer(makeLabLogin())->sources[0].name,
                 QString("mysql://reader@127.0.0.1:%1/26.05").arg(makeLabLogin().port));
    }
};

COREHOURS_TEST(SlurmdbdLiveTest)

} // namespace corehours::test

#include "slurmdbd_live_test.moc"
