// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTest>

namespace corehours::test {

class DatabaseCommandTest : public QObject {
    Q_OBJECT

private slots:
    void readsPasswordOnlyFromEnvironment()
    {
        const MariadbServer server(MariadbServer::Tls::On);
        server.createDatabase("acct", readTestData("slurm/26.05/slurmdbd.sql"));
        QProcess program;
        // Queries the CPU hours of the hour that sreport.txt covers. Returns the exit status.
        const auto runTableCommand = [&](const QString& user, const QString& password) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("MYSQL_PWD", password);
            program.setProcessEnvironment(environment);
            const QString url = QString("mysql://%1@localhost:%2/acct").arg(user).arg(server.makeLogin("acct").port);
            program.start(getProgramPath(),
                          {"table", url, "--tls", "require", "--measures", "cpu_hours", "--timezone", testDataZone,
                           "--from", "2027-01-02T13:00:00", "--to", "2027-01-02T14:00:00"});
            return program.waitForFinished(-1) ? program.exitCode() : -1;
        };

        QCOMPARE(runTableCommand("reader", MariadbServer::readerPassword), 0);
        QCOMPARE(qRound(program.readAllStandardOutput().split('\n').value(1).toDouble() * secondsPerHour), 1056);
        QVERIFY(!program.readAllStandardError().contains(MariadbServer::readerPassword));

        QCOMPARE(runTableCommand("reader", "sesame"), 1);
        QVERIFY(!program.readAllStandardError().contains("sesame"));

        QCOMPARE(runTableCommand("reader:sesame", MariadbServer::readerPassword), 2);
        QVERIFY(!program.readAllStandardError().contains("sesame"));
    }

    void keepsSavedRunsWhenServerPurgesThem()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/26.05/slurmdbd.sql"));
        const Row runCount = server.executeSql("SELECT COUNT(*) FROM lab_job_table", "acct").trimmed().toUInt();
        const QString url = QString("mysql://reader@localhost:%1/acct").arg(server.makeLogin("acct").port);
        const QTemporaryDir directory;
        const QString path = directory.filePath("archive.corehours");
        const auto runSaveCommand = [&](const QStringList& sources) {
            QProcess program;
            program.setEnvironment(QProcess::systemEnvironment()
                                   << QString("MYSQL_PWD=") + MariadbServer::readerPassword);
            program.start(getProgramPath(), QStringList{"save", "-o", path} + sources);
            return program.waitForFinished(-1) ? program.exitCode() : -1;
        };
        QCOMPARE(runSaveCommand({url}), 0);
        server.executeSql("DELETE FROM lab_step_table; DELETE FROM lab_job_table WHERE id_job > 1", "acct");
        QCOMPARE(runSaveCommand({url}), 1);
        QCOMPARE(runSaveCommand({path, url}), 0);
        QCOMPARE(countSavedRuns(path), runCount);
    }

    void answersLikeDumpForLateRange()
    {
        const MariadbServer server;
        server.createDatabase("season", readCompressedDump("season"));
        const QString url = QString("mysql://reader@localhost:%1/season").arg(server.makeLogin("season").port);
        for (const QStringList& command : {QStringList{"findings", "--right-size"},
                                           {"findings", "--changed", "cpu_hours"},
                                           {"table", "--by", "user", "--measures", "jobs,cpu_hours"}}) {
            const QStringList arguments =
                command + QStringList{"--from", "2026-12-01", "--to", "2027-01-01", "--timezone", testDataZone};
            QProcess program;
            program.setEnvironment(QProcess::systemEnvironment()
                                   << QString("MYSQL_PWD=") + MariadbServer::readerPassword);
            program.start(getProgramPath(), arguments + QStringList(url));
            QVERIFY(program.waitForFinished(-1));
            const ProgramResult expected = runProgram(arguments + QStringList("season/slurmdbd.sql.zst"));
            QVERIFY2(expected.exitCode == 0, qPrintable(expected.standardError));
            QCOMPARE(QString::fromUtf8(program.readAllStandardOutput()), expected.standardOutput);
        }
    }
};

COREHOURS_TEST(DatabaseCommandTest)

} // namespace corehours::test

#include "database_command_test.moc"
