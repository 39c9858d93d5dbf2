// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class TemporaryFilesTest : public QObject {
    Q_OBJECT

    /// Kills the program once it has written to a file in its TMPDIR. Returns the entries left there and in its working
    /// directory.
    static QStringList killAndListFiles(const QStringList& arguments, const QByteArray& input = {})
    {
        const QTemporaryDir temporaryDirectory, outputDirectory;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", temporaryDirectory.path());
        QProcess program;
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(outputDirectory.path());
        program.start(getProgramPath(), arguments);
        program.write(input);
        const auto hasTemporaryData = [&] {
            const QDir descriptors(QString("/proc/%1/fd").arg(program.processId()));
            return std::ranges::any_of(
                descriptors.entryInfoList(QDir::Files | QDir::System), [&](const QFileInfo& file) {
                    return file.symLinkTarget().startsWith(QDir(temporaryDirectory.path()).canonicalPath()) &&
                           file.size() > 0;
                });
        };
        while (!hasTemporaryData()) {
            if (program.waitForFinished(1) || program.state() == QProcess::NotRunning)
                return {"the program exited before it wrote a temporary file"};
        }
        program.kill();
        program.waitForFinished();
        const QDir::Filters filters = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot;
        return QDir(temporaryDirectory.path()).entryList(filters) + QDir(outputDirectory.path()).entryList(filters);
    }

private slots:
    void leavesNothingAfterKilledXlsxExport()
    {
        QCOMPARE(killAndListFiles({"jobs", getTestDataPath("slurm/season/jobs.txt.zst"), "-o", "jobs.xlsx"}),
                 QStringList());
    }

    void leavesNothingAfterKilledWorkspaceRead()
    {
        // Standard input stays open, so the program waits for the rest of the workspace.
        const QByteArray input = readTestData("workspaces/version-1.corehours") + QByteArray(3 << 20, '\0');
        QCOMPARE(killAndListFiles({"jobs", "-"}, input), QStringList());
    }

    void readsWorkspaceFromPipe()
    {
        const QByteArray workspace = readTestData("workspaces/version-1.corehours");
        const ProgramResult result = runProgram({"jobs", "-"}, {.standardInput = workspace});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.standardOutput, runProgram({"jobs", "../workspaces/version-1.corehours"}).standardOutput);
        QVERIFY(runProgram({"jobs", "-"}, {.standardInput = workspace.left(20'000)}).standardError.contains("damaged"));
    }
};

COREHOURS_TEST(TemporaryFilesTest)

} // namespace corehours::test

#include "temporary_files_test.moc"
