// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class SavedSubsetMeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void keepsJobThatWaitedThroughoutRange()
    {
        const QString originalPath = getTestDataPath("faults/queued-across-range.txt");
        for (const char* filter : {"state!=FAILED", "user=ada"}) {
            const QTemporaryDir directory;
            const QString subsetPath = directory.filePath("october.corehours");
            const QStringList selection = {"--from", "2026-10-01", "--to", "2026-11-01", "--where", filter};
            QCOMPARE(runProgram(QStringList{"save", originalPath, "-o", subsetPath} + selection).exitCode, 0);
            for (const QString& path : {originalPath, subsetPath}) {
                const ProgramResult table =
                    runProgram(QStringList{"table", path, "--measures", "cpus_queued"} + selection);
                QCOMPARE(table.parseRows().at(0)["cpus_queued"].toDouble(), 500.0);
            }
        }
    }
};

COREHOURS_TEST(SavedSubsetMeasuresTest)

} // namespace corehours::test

#include "saved_subset_measures_test.moc"
