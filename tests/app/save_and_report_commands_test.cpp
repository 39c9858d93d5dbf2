// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QProcess>
#include <QTest>

namespace corehours::test {

class SaveAndReportCommandsTest : public QObject {
    Q_OBJECT

    static inline const QString octoberFile = "season/month-2026-10.txt.gz";
    static inline const QString novemberFile = "season/month-2026-11.txt.gz";

    static QString runTableCommand(const QStringList& arguments)
    {
        return runProgram(QStringList{"table", "--measures", "jobs,runs,wait_median"} + arguments).standardOutput;
    }

private slots:
    void extendsWorkspaceButRejectsOverwriteWithSubset()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("all.corehours");
        QCOMPARE(runProgram({"save", octoberFile, "-o", path}).exitCode, 0);
        QCOMPARE(runProgram({"save", path, novemberFile, "-o", path}).exitCode, 0);
        const QByteArray originalContent = readFileContent(path);
        QCOMPARE(runProgram({"save", path, "--where", "account=astro", "-o", path}).exitCode, 2);
        QCOMPARE(runProgram({"save", path, "--anonymize", "-o", path}).exitCode, 2);
        QCOMPARE(runProgram({"save", octoberFile, "--where", "user=nobody", "-o", path}).exitCode, 1);
        QCOMPARE(readFileContent(path), originalContent);
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files).size(), 1);
        QVERIFY(runTableCommand({path, "--by", "user"}).contains("u0019"));
        QCOMPARE(runTableCommand({path, "--by", "user"}), runTableCommand({octoberFile, novemberFile, "--by", "user"}));
    }

    void preservesExistingFileOnWriteError()
    {
        const QTemporaryDir directory;
        for (const auto& [command, name] : {std::pair("save", "a.corehours"), {"report", "a.pptx"}}) {
            const QString path = directory.filePath(name);
            QCOMPARE(runProgram({command, "26.05/pipe.txt", "-o", path}).exitCode, 0);
            const QByteArray originalContent = readFileContent(path);
            QCOMPARE(QProcess::execute("sh", {"-c", R"(trap '' XFSZ; ulimit -f 64; exec "$@" 2>/dev/null)", "sh",
                                              getProgramPath(), command, getTestDataPath("slurm/" + octoberFile), "-o",
                                              path}),
                     1);
            QCOMPARE(readFileContent(path), originalContent);
        }
    }

    void anonymizesAndStillFiltersByRealNames()
    {
        const ProgramResult jobs = runProgram({"jobs", "--anonymize", octoberFile, "--where", "account=astro",
                                               "--columns", "user,account,job_name,application"});
        const QString combinedOutput = jobs.standardOutput + jobs.standardError;
        for (const char* name : {"u00", "astro", "lammps", "month-"})
            QVERIFY2(!combinedOutput.contains(name), name);
        QCOMPARE(
            runTableCommand({octoberFile, "--anonymize", "--where", "account=" + jobs.parseRows().at(0)["account"]}),
            runTableCommand({octoberFile, "--where", "account=astro"}));
        QVERIFY(runTableCommand({octoberFile, "--anonymize=users", "--by", "account,user"}).contains("astro,user-"));
        QCOMPARE(runProgram({"jobs", octoberFile, "--anonymize", "--where", "application=lammps"}).exitCode, 2);
        QCOMPARE(runProgram({"jobs", octoberFile, "--anonymize=some"}).exitCode, 2);
    }

    void rejectsMixingPseudonymsWithRealNames()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("a.corehours");
        QVERIFY(!runProgram({"save", octoberFile, "--anonymize", "-o", path}).standardError.contains("month-"));
        const QByteArray originalContent = readFileContent(path);
        const ProgramResult mixed = runProgram({"save", path, novemberFile, "-o", path});
        QCOMPARE(mixed.exitCode, 1);
        QVERIFY(mixed.standardError.contains("--anonymize"));
        QCOMPARE(readFileContent(path), originalContent);
        QCOMPARE(runProgram({"table", path, novemberFile, "--measures", "users"}).exitCode, 1);
        QCOMPARE(runProgram({"table", path, novemberFile, "--anonymize", "--measures", "users"}).standardOutput,
                 "users\n30\n");
        QVERIFY(runProgram({"findings", path, "--right-size"}).standardError.contains("Right-sizing needs JobName"));
    }

    void anonymizesLongNamesInSubstrings()
    {
        const QByteArray jobs = "JobID|User|Account|QOS|Partition\n1|al|secretlab|xSecretlabhigh|normal\n";
        const QStringList arguments = {"jobs", "-", "--anonymize", "--columns", "account,qos,partition"};
        const CsvRow row = runProgram(arguments, {jobs}).parseRows().value(0);
        QCOMPARE(row["qos"], 'x' + row["account"] + "high");
        QCOMPARE(row["partition"], "normal");
    }

    void writesReportPerAccount()
    {
        const QTemporaryDir directory;
        QCOMPARE(runProgram({"report", octoberFile, "--where", "account=astro,vision", "--per-account", "--chart",
                             "top-users", "-o", directory.filePath("r.pptx")})
                     .exitCode,
                 0);
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files), (QStringList{"r-astro.pptx", "r-vision.pptx"}));
        const QByteArray topUsersSvg =
            extractZipFiles(readFileContent(directory.filePath("r-astro.pptx")))["ppt/media/chart3.svg"];
        QVERIFY(topUsersSvg.contains("u0006"));
        QVERIFY(!topUsersSvg.contains("u0004"));
        QVERIFY(!topUsersSvg.contains("vision"));
        QCOMPARE(runProgram({"report", octoberFile, "-o", directory.filePath("r.docx")}).exitCode, 2);
        QCOMPARE(runProgram({"report", octoberFile, "-o", directory.filePath("no/r.pdf")}).exitCode, 1);
    }
};

COREHOURS_TEST(SaveAndReportCommandsTest)

} // namespace corehours::test

#include "save_and_report_commands_test.moc"
