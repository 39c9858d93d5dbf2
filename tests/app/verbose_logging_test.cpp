// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class VerboseLoggingTest : public QObject {
    Q_OBJECT

    /// Two jobs, one step and one row with an invalid Elapsed.
    static constexpr char jobsText[] = "JobID|User|Account|State|Start|End|Elapsed|AllocCPUS\n"
                                       "1|ada|optics|COMPLETED|2026-10-01T00:00:00|2026-10-01T01:00:00|01:00:00|2\n"
                                       "1.0||optics|COMPLETED|2026-10-01T00:00:00|2026-10-01T01:00:00|01:00:00|2\n"
                                       "2|ben|optics|COMPLETED|2026-10-02T00:00:00|2026-10-02T01:00:00|01:00:00|4\n"
                                       "3|ben|optics|COMPLETED|2026-10-03T00:00:00\n";

    QTemporaryDir m_directory;

    QString writeJobsFile(const QString& fileName) const
    {
        QFile file(m_directory.filePath(fileName));
        if (!file.open(QIODevice::WriteOnly) || file.write(jobsText) < 0)
            qFatal("Cannot write %s", qPrintable(file.fileName()));
        return file.fileName();
    }

    /// Returns the log lines in `standardError`, with each duration replaced by `N`.
    static QStringList extractLogLines(QString standardError)
    {
        standardError.replace(QRegularExpression(R"(\(\d+ ms\))"), "(N ms)");
        return standardError.split(u'\n').filter(QRegularExpression(R"(^corehours\.\w+: )"));
    }

private slots:
    void logsSourcesAndQueriesOnlyWhenVerbose()
    {
        const QString path = writeJobsFile("jobs.txt");
        const QStringList arguments = {"table", path, "--by", "user", "--measures", "cpu_hours"};
        const ProgramResult defaultResult = runProgram(arguments);
        const ProgramResult verboseResult = runProgram(arguments + QStringList("--verbose"));
        QCOMPARE(verboseResult.exitCode, 0);
        QCOMPARE(verboseResult.standardOutput, defaultResult.standardOutput);
        QCOMPARE(extractLogLines(defaultResult.standardError), QStringList());

        const QStringList lines = extractLogLines(verboseResult.standardError);
        QCOMPARE(lines.filter("sources: read "),
                 QStringList("corehours.sources: read " + path +
                             ": format=\"sacct text\" runs=2 steps=1 nodes=0 skipped_rows=1 (N ms)"));
        QVERIFY(lines.contains("corehours.query: computed measures=cpu_hours by=user (N ms)"));
    }

    void logsOnlyFilesThatWereWritten()
    {
        const QStringList arguments = {"report", writeJobsFile("jobs.txt"), "--verbose", "-o"};
        const QString outputPath = m_directory.filePath("report.pdf");
        const QStringList lines = extractLogLines(runProgram(arguments + QStringList(outputPath)).standardError);
        QVERIFY(lines.contains("corehours.document: wrote " + outputPath + " (N ms)"));
        QVERIFY(lines.contains("corehours.render: exported a report (N ms)"));

        const ProgramResult failure = runProgram(arguments + QStringList(m_directory.filePath("missing/report.pdf")));
        QCOMPARE(failure.exitCode, 1);
        QCOMPARE(extractLogLines(failure.standardError).filter("wrote"), QStringList());
    }

    void escapesControlCharacters()
    {
        const ProgramResult result = runProgram({"jobs", writeJobsFile("title\x1b[2J.txt"), "--verbose"});
        QCOMPARE(extractLogLines(result.standardError).filter("[2J.txt").size(), 1);
        QVERIFY(!result.standardError.contains(u'\x1b'));
    }

    void redactsPathsAndNamesWhenAnonymizing()
    {
        const ProgramResult result =
            runProgram({"save", writeJobsFile("confidential.txt"), "--where", "user=ada", "--anonymize", "--verbose",
                        "-o", m_directory.filePath("confidential.corehours")});
        QCOMPARE(result.exitCode, 0);
        const QStringList lines = extractLogLines(result.standardError);
        QCOMPARE(lines.filter("read <redacted>: format=").size(), 1);
        QVERIFY(lines.contains("corehours.document: wrote <redacted> (N ms)"));
        QCOMPARE(lines.filter(QRegularExpression("confidential|ada|optics|/")), QStringList());
    }

    void logsDatabaseConnectionWithoutPassword_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("expectedPattern");
        QTest::newRow("TLS") << QStringList{"--tls", "require"}
                             << R"(to mysql://reader@\S+/acct: tls_cipher=\w*AES\S+ certificate_verified=no$)";
        QTest::newRow("plaintext, anonymized")
            << QStringList{"--tls", "off", "--anonymize"} << "to <redacted>: tls_cipher=none certificate_verified=no$";
    }

    void logsDatabaseConnectionWithoutPassword()
    {
        QFETCH(QStringList, options);
        QFETCH(QString, expectedPattern);
        const MariadbServer server(MariadbServer::Tls::On);
        server.createDatabase("acct", readTestData("slurm/26.05/slurmdbd.sql"));
        const QString url = QString("mysql://reader@localhost:%1/acct").arg(server.makeLogin("acct").port);

        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("MYSQL_PWD", MariadbServer::readerPassword);
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(getProgramPath(), QStringList{"table", url, "--measures", "runs", "--verbose"} + options);
        QVERIFY(program.waitForFinished(-1));
        QCOMPARE(program.exitCode(), 0);

        const QString standardError = QString::fromUtf8(program.readAllStandardError());
        const QString connectionLine = extractLogLines(standardError).filter("corehours.database: ").value(0);
        QVERIFY2(connectionLine.contains(QRegularExpression(expectedPattern)), qPrintable(standardError));
        QVERIFY(!standardError.contains(MariadbServer::readerPassword));
    }

    void listsOptionInHelpManPageAndCompletion()
    {
        QVERIFY(runProgram({"--help"}).standardOutput.contains("--verbose"));
        QVERIFY(runProgram({"seff", "--help"}).standardOutput.contains("--verbose"));
        QVERIFY(runProgram({"--man-page"}).standardOutput.contains("verbose"));
        QCOMPARE(runProgram({"--complete", "table", "--verb"}).standardOutput, "--verbose");
    }
};

COREHOURS_TEST(VerboseLoggingTest)

} // namespace corehours::test

#include "verbose_logging_test.moc"
