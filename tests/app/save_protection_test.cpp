// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/file_lock.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <filesystem>

namespace corehours::test {

class SaveProtectionTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_directory;
    QString m_workspacePath;

    QString writeExport(const QString& name, std::initializer_list<int> jobIds)
    {
        writeFileContent(m_directory->filePath(name), makeSacctExport(jobIds));
        return m_directory->filePath(name);
    }

    ProgramResult runSave(const QStringList& arguments)
    {
        return runProgram(QStringList{"save", "-o", m_workspacePath} + arguments);
    }

private slots:
    void init()
    {
        m_directory.emplace();
        m_workspacePath = m_directory->filePath("archive.corehours");
    }

    void rejectsSaveThatDropsRunsUnlessForced()
    {
        QCOMPARE(runSave({"season/slurmdbd.sql.zst"}).exitCode, 0);
        const QByteArray originalContent = readFileContent(m_workspacePath);
        const ProgramResult result = runSave({"season/month-2026-11.txt.gz"});
        QCOMPARE(result.exitCode, 1);
        // The season has 12,000 runs, and November's export 3,254 of them.
        QVERIFY2(result.standardError.contains("8,746 runs") && result.standardError.contains("--force"),
                 qPrintable(result.standardError));
        QCOMPARE(readFileContent(m_workspacePath), originalContent);
        QCOMPARE(runSave({"season/month-2026-11.txt.gz", "--force"}).exitCode, 0);
        QCOMPARE(countSavedRuns(m_workspacePath), 3254);
    }

    void replacesWorkspaceWhoseRunsAreAllKept()
    {
        QCOMPARE(runSave({"season/month-2026-10.txt.gz"}).exitCode, 0);
        QCOMPARE(runSave({"season/month-2026-10.txt.gz"}).exitCode, 0);
        QCOMPARE(runSave({"season/slurmdbd.sql.zst"}).exitCode, 0);
        QCOMPARE(countSavedRuns(m_workspacePath), 12000);
    }

    void countsDroppedRunsByIdentity()
    {
        QCOMPARE(runSave({writeExport("a.txt", {1, 2})}).exitCode, 0);
        QVERIFY(runSave({writeExport("b.txt", {2, 3, 4})}).standardError.contains("lose 1 run."));
    }

    void rejectsSaveOfLessCompleteRuns()
    {
        const auto saveText = [&](const QByteArray& text) {
            return runProgram({"save", "-", "-o", m_workspacePath}, {text});
        };
        const QByteArray header = "JobID|Submit|Start|End|Elapsed|AllocCPUS|State";
        const QByteArray jobStart = "\n1|2026-03-02T09:00:00|2026-03-02T10:00:00|";
        const QByteArray early = header + jobStart + "Unknown|01:00:00|4|RUNNING\n";
        const QByteArray later = header + jobStart + "Unknown|05:00:00|4|RUNNING\n";
        const QByteArray finished = header + jobStart + "2026-03-02T20:00:00|10:00:00|4|COMPLETED\n";
        const QByteArray withAccount =
            header + "|Account" + jobStart + "2026-03-02T20:00:00|10:00:00|4|COMPLETED|physics\n";
        QCOMPARE(saveText(header + "\n1|2026-03-02T09:00:00|Unknown|Unknown|00:00:00|4|PENDING\n").exitCode, 0);
        QCOMPARE(saveText(early).exitCode, 0);
        for (const auto& [better, worse] : {std::pair(later, early), {finished, later}, {withAccount, finished}}) {
            QCOMPARE(saveText(better).exitCode, 0);
            QVERIFY(saveText(worse).standardError.contains("lose details of at least 1 run."));
        }
    }

    void keepsParentAccountsInSubsetByPartition()
    {
        QCOMPARE(runSave({"season/slurmdbd.sql.zst", "--where", "partition=gpu"}).exitCode, 0);
        const QStringList query = {"table",           "--where",    "partition=gpu", "--where",
                                   "account=science", "--measures", "runs"};
        const ProgramResult expected = runProgram(query + QStringList("season/slurmdbd.sql.zst"));
        QVERIFY(expected.parseRows().value(0)["runs"].toInt() > 0);
        QCOMPARE(runProgram(query + QStringList(m_workspacePath)).standardOutput, expected.standardOutput);
    }

    void rejectsSaveThatDropsViewsOrSettings()
    {
        const QString exportPath = writeExport("a.txt", {1});
        QCOMPARE(runSave({exportPath}).exitCode, 0);
        const SavedWorkspace saved(loadDataset({{.path = m_workspacePath}}),
                                   {{.rates = {{.cpu = 1}}}, {{"Mine"}}, {{"top-users"}}});
        const ProgramResult result = runProgram({"save", exportPath, "-o", saved.path()});
        QCOMPARE(result.exitCode, 1);
        QVERIFY2(result.standardError.contains("lose 1 saved view, 1 pinned card and 1 setting."),
                 qPrintable(result.standardError));
    }

    void rejectsSaveThatDropsSettingsOfSecondSource()
    {
        QCOMPARE(runSave({writeExport("a.txt", {1})}).exitCode, 0);
        const Site site{.currency = "CHF", .energy = {.pue = 1.1}, .thresholds = {{"cpu_percent", 20}}};
        const SavedWorkspace saved(loadDataset({{.path = m_workspacePath}}), {site});
        const ProgramResult result = runProgram({"save", m_workspacePath, saved.path(), "-o", saved.path()});
        QVERIFY2(result.standardError.contains("lose 3 settings."), qPrintable(result.standardError));
        QCOMPARE(runProgram({"save", saved.path(), m_workspacePath, "-o", saved.path()}).exitCode, 0);
        QCOMPARE(saved.reopen().state->site.currency, "CHF");
    }

    void rejectsReplacingUnreadableFile()
    {
        const QString exportPath = writeExport("a.txt", {1});
        QCOMPARE(runSave({exportPath}).exitCode, 0);
        for (const QByteArray& content : {readFileContent(m_workspacePath).left(1000), QByteArray("notes")}) {
            writeFileContent(m_workspacePath, content);
            QCOMPARE(runSave({exportPath}).exitCode, 1);
            QCOMPARE(readFileContent(m_workspacePath), content);
        }
        writeFileContent(m_workspacePath, {});
        QCOMPARE(runSave({exportPath}).exitCode, 0);
    }

    void mergesConcurrentSaves()
    {
        QCOMPARE(runSave({writeExport("a.txt", {1})}).exitCode, 0);
        std::array<QProcess, 3> processes;
        {
            // Every process has read the same version of the file before any can write.
            const FileLock lock(m_workspacePath);
            for (int i = 0; i < std::ssize(processes); ++i) {
                QProcess& process = processes[i];
                process.setEnvironment(QProcess::systemEnvironment() << "TZ=Europe/Amsterdam");
                process.setReadChannel(QProcess::StandardError);
                process.start(
                    getProgramPath(),
                    {"save", m_workspacePath, writeExport(QString("%1.txt").arg(i), {10 + i}), "-o", m_workspacePath});
                QVERIFY(process.waitForReadyRead()); // the import report
            }
            QCOMPARE(countSavedRuns(m_workspacePath), 1);
        }
        for (QProcess& process : processes) {
            process.waitForFinished();
            QCOMPARE(process.exitCode(), 0);
        }
        QCOMPARE(countSavedRuns(m_workspacePath), 4);
        QVERIFY(QDir(m_directory->path()).entryList({"*.lock"}, QDir::Files | QDir::Hidden).isEmpty());
    }

    void rejectsOutputThatIsReadThroughDirectory_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("outputName");
        QTest::newRow("subset") << QStringList{"save", "--where", "user=ada", "--force"} << "archive.corehours";
        QTest::newRow("anonymized") << QStringList{"save", "--anonymize"} << "archive.corehours";
        QTest::newRow("table") << QStringList{"table", "--measures", "jobs"} << "jobs.csv";
        QTest::newRow("jobs") << QStringList{"jobs"} << "jobs.csv";
        QTest::newRow("chart") << QStringList{"chart", "--chart", "top-users"} << "jobs.csv";
        QTest::newRow("report") << QStringList{"report"} << "misnamed.pdf";
    }

    void rejectsOutputThatIsReadThroughDirectory()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, outputName);
        writeExport("misnamed.pdf", {3});
        QCOMPARE(runSave({writeExport("jobs.csv", {1, 2})}).exitCode, 0);
        const QString outputPath = m_directory->filePath(outputName);
        const QByteArray originalContent = readFileContent(outputPath);
        const ProgramResult result = runProgram(arguments << m_directory->path() << "-o" << outputPath);
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.standardError.contains("is one of the sources"), qPrintable(result.standardError));
        QCOMPARE(readFileContent(outputPath), originalContent);
    }

    void rejectsOutputThatIsLinkToSource()
    {
        const std::filesystem::path exportPath = writeExport("jobs.txt", {1}).toStdString();
        std::filesystem::create_symlink(exportPath, exportPath.parent_path() / "symbolic.csv");
        std::filesystem::create_hard_link(exportPath, exportPath.parent_path() / "hard.csv");
        for (const char* name : {"symbolic.csv", "hard.csv"})
            QCOMPARE(runProgram({"jobs", exportPath.c_str(), "-o", m_directory->filePath(name)}).exitCode, 2);
    }

    void rejectsOutputThatIsStandardInput()
    {
        QCOMPARE(runSave({writeExport("a.txt", {1, 2})}).exitCode, 0);
        QProcess process;
        process.setStandardInputFile(m_workspacePath);
        process.start(getProgramPath(), {"save", "-", "--where", "job_id=1", "--force", "-o", m_workspacePath});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        QCOMPARE(countSavedRuns(m_workspacePath), 2);
    }

    void replacesEarlierOutputInSourceDirectory()
    {
        writeExport("jobs.txt", {1});
        const QStringList arguments = {
            "chart", m_directory->path(), "--chart", "top-users", "-o", m_directory->filePath("users.png")};
        QCOMPARE(runProgram(arguments).exitCode, 0);
        QCOMPARE(runProgram(arguments).exitCode, 0);
        QCOMPARE(runSave({m_directory->path()}).exitCode, 0);
        writeExport("more.txt", {2});
        QCOMPARE(runSave({m_directory->path()}).exitCode, 0);
        QCOMPARE(countSavedRuns(m_workspacePath), 2);
    }

    void createsPrivateWorkspaceAndKeepsChangedPermissions()
    {
        using std::filesystem::perms;
        const std::filesystem::path path = m_workspacePath.toStdString();
        QCOMPARE(runSave({writeExport("a.txt", {1})}).exitCode, 0);
        QCOMPARE(std::filesystem::status(path).permissions(), perms(0600));
        std::filesystem::permissions(path, perms(0640));
        QCOMPARE(runSave({m_workspacePath, writeExport("b.txt", {2})}).exitCode, 0);
        QCOMPARE(std::filesystem::status(path).permissions(), perms(0640));
    }
};

COREHOURS_TEST(SaveProtectionTest)

} // namespace corehours::test

#include "save_protection_test.moc"
