// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/numeric_condition.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class TypedValuesTest : public QObject {
    Q_OBJECT

    static Brush parseCondition(const QString& key, const QString& relation, const QString& text)
    {
        return parseNumericCondition(getField(key), relation, text, QTimeZone(testDataZone));
    }

private slots:
    void suggestsNearestName_data()
    {
        QTest::addColumn<QString>("expectedName");
        const auto addCase = [](const char* arguments, const char* name) { QTest::newRow(arguments) << name; };
        addCase("tabel", "table");
        addCase("help reprot", "report");
        addCase("table --measures cpu_hour", "cpu_hours");
        addCase("table --measures jobs --by acount", "account");
        addCase("table --measures jobs --by users", "user");
        addCase("table --mesures jobs", "--measures");
        addCase("table --measures jobs --format cvs", "csv");
        addCase("jobs --columns elapsd", "elapsed");
        addCase("jobs --where partiton=gpu", "partition");
        addCase("jobs --tls verfy", "verify");
        addCase("jobs --anonymize=user", "users");
        addCase("findings --changed gpu_huors", "gpu_hours");
        addCase("report --chart wait-trnd -o a.pdf", "wait-trend");
        addCase("chart --chart wait-trend -o a.png --period mnth", "month");
        addCase("chart --chart wait-trend -o a.png --theme drak", "dark");
        addCase("chart --chart wait-trend -o a.png --preset colum", "column");
        addCase("chart --chart wait-trend -o a.png --color-by qso", "qos");
        addCase("chart --chart wait-trend -o a.png --option wait=eligble", "wait=eligible");
        addCase("table --measures zzzzzzzz", "");
    }

    void suggestsNearestName()
    {
        const ProgramResult result = runProgram(QString(QTest::currentDataTag()).split(u' '));
        QCOMPARE(result.exitCode, 2);
        QTEST(result.standardError.section("did you mean ", 1).section(u'?', 0, 0), "expectedName");
    }

    void parsesValueWithUnit()
    {
        const std::tuple<const char*, const char*, double> cases[] = {
            {"timelimit", "3600", 3600},       {"timelimit", "24h", 86400},
            {"timelimit", "90 min", 5400},     {"timelimit", "1d 12H", 129600},
            {"timelimit", "1,5h", 5400},       {"timelimit", "2-00:00:01", 172801},
            {"timelimit", "2-12", 216000},     {"timelimit", "01:30:00", 5400},
            {"timelimit", "30:10", 1810},      {"alloc_mem", "200G", 214748364800},
            {"alloc_mem", "0.5 MiB", 524288},  {"alloc_mem", "1e3", 1000},
            {"cpu_efficiency", "70%", 0.7},    {"cpu_efficiency", "0,02", 0.02},
            {"cpu_hours", "12h", 12},          {"end", "1793660400", 1793660400},
            {"end", "2026-11-03", 1793660400}, {"end", "2026-11-03 01:00", 1793664000}};
        for (const auto& [key, text, expected] : cases)
            QCOMPARE(parseCondition(key, ">=", text).low, expected);
    }

    void rejectsAmbiguousValue()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"timelimit", "200G"}, {"timelimit", "1h30"}, {"alloc_mem", "1G1G"},
            {"alloc_cpus", "1,2"}, {"alloc_cpus", "4h"},  {"cpu_hours", "1,500"},
            {"cpu_hours", ""},     {"cpu_hours", "nan"},  {"end", "2026-13-01"}};
        for (const auto& [key, text] : cases)
            QVERIFY_THROWS_EXCEPTION(UsageError, parseCondition(key, ">", text));
        QVERIFY_THROWS_EXCEPTION(UsageError, parseCondition("elapsed", "=", "1,2"));
    }

    void describesCondition()
    {
        const auto describe = [](const char* key, const char* relation, const char* text) {
            return describeBrush(parseCondition(key, relation, text), QTimeZone(testDataZone));
        };
        QCOMPARE(describe("alloc_cpus", ">", "4"), "CPUs: over 4");
        QCOMPARE(describe("alloc_cpus", ">", "0"), "CPUs: over 0");
        QCOMPARE(describe("alloc_cpus", "<=", "4"), "CPUs: 4 or less");
        QCOMPARE(describe("alloc_mem", ">", "200G"), "Memory: over 200 GiB");
        QCOMPARE(describe("cpu_efficiency", ">=", "70%"), "CPU efficiency: 70% or more");
        QCOMPARE(describe("end", ">=", "2026-11-03"), "End: 3 Nov 2026 or later");
        QCOMPARE(describe("end", "=", "2026-11-03"), "End: 3 Nov 2026");
    }

    void filtersByUnitsAndDates()
    {
        const QByteArray text = "JobID|End|Timelimit|ReqMem\n1|2026-11-02T23:59:59|1-00:00:00|201G\n"
                                "2|2026-11-03T00:00:00|1-00:01:00|200G\n3|2026-11-04T00:00:00|01:00:00|1G\n";
        const std::pair<const char*, const char*> cases[] = {
            {"timelimit>24h", "2\n"},      {"alloc_mem>200G", "1\n"}, {"end>=2026-11-03", "2\n3\n"},
            {"end<=2026-11-03", "1\n2\n"}, {"end=2026-11-03", "2\n"}, {"end>2026-11-03", "3\n"}};
        for (const auto& [condition, expectedIds] : cases)
            QCOMPARE(runProgram({"jobs", "-", "--columns", "job_id", "--where", condition}, {text}).standardOutput,
                     QString("job_id\n") + expectedIds);
    }
};

COREHOURS_TEST(TypedValuesTest)

} // namespace corehours::test

#include "typed_values_test.moc"
