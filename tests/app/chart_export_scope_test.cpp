// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/own_axis_cases.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTextStream>

namespace corehours::test {

class ChartExportScopeTest : public QObject {
    Q_OBJECT

private slots:
    void writesOnlyFilteredRows_data() { addOwnAxisRows(); }

    void writesOnlyFilteredRows()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, value);
        QFETCH(const QString, column);
        const QTemporaryDir directory;
        QFile file(directory.filePath("chart.csv"));
        const ProgramResult result = runProgram(
            {"chart", "-", "--chart", QTest::currentDataTag(), "--where", key + u'=' + value, "-o", file.fileName()},
            {threeGroupJobs});
        QVERIFY2(result.exitCode == 0, qPrintable(result.standardError));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QList<CsvRow> rows = parseCsv(QTextStream(&file).readAll());
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows[0][key], value);
        QTEST(rows[0][column].toDouble(), "expectedValue");
    }
};

COREHOURS_TEST(ChartExportScopeTest)

} // namespace corehours::test

#include "chart_export_scope_test.moc"
