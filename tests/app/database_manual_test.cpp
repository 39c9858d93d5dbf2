// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_connection.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class DatabaseManualTest : public QObject {
    Q_OBJECT

    void startServer()
    {
        m_server = std::make_unique<MariadbServer>(MariadbServer::Tls::On);
        m_server->createDatabase("slurm_acct_db", readTestData("slurm/22.05/slurmdbd.sql"));
        m_server->executeSql("INSERT INTO lab_job_script_table (script_hash, batch_script) VALUES ('x', 'SECRET');"
                             "INSERT INTO lab_job_env_table (env_hash, env_vars) VALUES ('x', 'SECRET');"
                             "CREATE TABLE lab_kv_table SELECT 'SECRET' AS kv", // as in Slurm 26.11

                             "slurm_acct_db");
    }

    /// Runs the manual's shell block that contains `keyword`, with the client programs bound to the test's server.
    bool runManualCommand(const QString& keyword) const
    {
        const QStringList blocks =
            QString::fromUtf8(readTestData("../../docs/database.md")).split("```").filter(keyword);
        const auto block = std::ranges::find_if(blocks, [](const QString& text) { return text.startsWith("sh\n"); });
        if (block == blocks.end())
            return false;
        for (const QString tool : {"mariadb", "mariadb-dump"}) {
            QFile wrapper(m_directory.filePath(tool));
            if (!wrapper.open(QIODevice::WriteOnly))
                return false;
            wrapper.write(QString("#!/bin/sh\nexec '%1' --no-defaults --protocol=socket --host=localhost --socket='%2' "
                                  "--user=root \"$@\"\n")
                              .arg(QStandardPaths::findExecutable(tool), m_server->socketPath())
                              .toUtf8());
            wrapper.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        }
        QProcessEnvironment environment;
        environment.insert("PATH", m_directory.path() + ':' + qEnvironmentVariable("PATH"));
        QProcess shell;
        shell.setProcessEnvironment(environment);
        shell.setProcessChannelMode(QProcess::ForwardedChannels);
        shell.setWorkingDirectory(m_directory.path());
        shell.start("sh", {"-ec", block->mid(3).replace("workstation.example.org", "127.0.0.1")});
        return shell.waitForFinished(-1) && shell.exitCode() == 0;
    }

    QTemporaryDir m_directory;
    std::unique_ptr<MariadbServer> m_server;

private slots:
    void initTestCase() { startServer(); }
    void cleanupTestCase() { m_server.reset(); }

    void dumpOmitsScriptsAndEnvironments()
    {
        QVERIFY(m_server->runDump({"slurm_acct_db"}).contains("SECRET"));
        QVERIFY(runManualCommand("mariadb-dump"));
        const QString path = m_directory.filePath("acct.sql.zst");
        QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        const ProgramResult result = runProgram({"jobs", path});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.standardOutput, runProgram({"jobs", "22.05/slurmdbd.sql"}).standardOutput);

        QProcess zstd;
        zstd.start("zstd", {"-dc", path});
        QVERIFY(zstd.waitForFinished());
        const QByteArray dump = zstd.readAllStandardOutput();
        QVERIFY(dump.contains("lab_step_table") && !dump.contains("SECRET"));
    }

    void grantOmitsScriptsAndEnvironments()
    {
        // Slurm 21.08 has these two columns in the job table.
        m_server->executeSql("ALTER TABLE lab_job_table ADD batch_script longtext, ADD env_vars longtext",
                             "slurm_acct_db");
        QVERIFY(runManualCommand("GRANT"));
        DatabaseLogin login = m_server->makeLogin("slurm_acct_db");
        login.user = "corehours";
        login.password = "a long password";
        const auto data =
            loadDataset({{.kind = Source::Kind::Database, .login = login}}, makeLoadOptions(testDataZone));
        const auto expected = loadTestData({"slurm/22.05/slurmdbd.sql"});
        QCOMPARE(data->size(), expected->size());
        QCOMPARE(data->steps.size(), expected->steps.size());
        QCOMPARE(data->metadata.associations.size(), expected->metadata.associations.size());
        QCOMPARE(data->metadata.outages.size(), expected->metadata.outages.size());
        QCOMPARE(data->sources[0].slurmRelease, "22.05");
        QVERIFY(data->sources[0].notes.empty());
        QVERIFY(!data->runs.suspensions.isAllUnknown());

        slurmdbd::DatabaseConnection connection(login, {});
        for (const char* statement :
             {"SELECT batch_script FROM lab_job_script_table", "SELECT env_vars FROM lab_job_env_table",
              "SELECT id FROM lab_assoc_usage_day_table", "SELECT batch_script FROM lab_job_table",
              "SELECT env_vars FROM lab_job_table"}) {
            try {
                connection.select(statement);
                QFAIL(statement);
            } catch (const InputError& error) {
                QVERIFY(error.message().contains("lacks the SELECT privilege"));
            }
        }
    }
};

COREHOURS_TEST(DatabaseManualTest)

} // namespace corehours::test

#include "database_manual_test.moc"
