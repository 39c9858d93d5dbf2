// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/analysis/findings/ledger.h"
#include "model/analysis/findings/period_changes.h"
#include "model/query/selection.h"
#include "tests/model/analysis/findings/synthetic_runs.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>

namespace corehours::test {

class FindingsTest : public QObject {
    Q_OBJECT

    using RunModifier = std::function<void(SyntheticRun&, int)>;

    static void makeSerial(SyntheticRun& run, int) { run.busyCpus = 1; }
    static void makeFailed(SyntheticRun& run, int) { run.state = "FAILED"; }
    static void requestExcessMemory(SyntheticRun& run, int) { run.allocatedMebibytes = 131072; }
    static void requestExcessTime(SyntheticRun& run, int) { run.limitMinutes = 7 * 24 * 60; }

    /// Maps each rule name to a modifier that violates the rule, and to the finding's expected hours for ten modified
    /// runs of 2 h.
    static std::map<QString, std::pair<RunModifier, double>> makeViolationCases()
    {
        const auto allocateIdleSecondNode = [](SyntheticRun& run, int) {
            std::tie(run.nodeCount, run.nodeList, run.cpuCount) = std::tuple(2, "n[1-2]", 16);
        };
        return {{"serial", {makeSerial, 7 * 20}},
                {"low_cpu", {[](SyntheticRun& run, int) { run.busyCpus = 2; }, 6 * 20}},
                {"memory", {requestExcessMemory, (128 - 32) / 4 * 20}},
                {"time_limit", {requestExcessTime, 8 * 20 / 10}},
                {"idle_gpu", {[](SyntheticRun& run, int) { run.gpuCount = 2, run.gpuPercent = 0; }, 2 * 20}},
                {"one_node", {allocateIdleSecondNode, 8 * 20}},
                {"repeated_failure", {makeFailed, 8 * 20}}};
    }

    static QStringList findViolatedRules(const SyntheticRuns& runs, const Site& site = {})
    {
        return buildFindingsTable(QueryContext{QueryEngine(loadSyntheticRuns(runs), site)})["rule"].texts;
    }

    static ViewState makeSeasonMonthView(int month)
    {
        const QTimeZone zone(testDataZone);
        const QDate firstDay(2026, month, 1);
        return {{Time(firstDay.startOfDay(zone).toSecsSinceEpoch()),
                 Time(firstDay.addMonths(1).startOfDay(zone).toSecsSinceEpoch())},
                zone};
    }

    static const QueryEngine& getSeasonEngine()
    {
        static const QueryEngine engine(loadTestData({"slurm/season/slurmdbd.sql.zst"}));
        return engine;
    }

private slots:
    void matchesSreportSecondsInLedger()
    {
        const QString report = readTestData("slurm/season/sreport-cluster_2026-11-01_2026-12-01.txt");
        for (const auto& [tres, measure] : {std::pair("|cpu|", "cpu_hours"), std::pair("|gres/gpu|", "gpu_hours")}) {
            // Allocated, Down, PLND Down, Idle, Planned, Reported
            const QStringList cells = report.section(tres, 1).section('\n', 0, 0).split('|');
            const auto parseCellSeconds = [&](int cellIndex) { return cells[cellIndex].toLongLong(); };
            const Ledger ledger = computeLedger({getSeasonEngine(), makeSeasonMonthView(11)}, measure);
            QCOMPARE(
                qRound64(std::accumulate(ledger.categories.begin(), ledger.categories.end(), 0.0, sumKnown<double>) *
                         3600),
                parseCellSeconds(0));
            const auto getPartSeconds = [&](CapacityPart part) {
                return qRound64(valueOr(ledger.unallocated[part], 0) * 3600);
            };
            QCOMPARE(getPartSeconds(CapacityPart::Down), parseCellSeconds(1));
            QCOMPARE(getPartSeconds(CapacityPart::PlannedDown), parseCellSeconds(2));
            QCOMPARE(getPartSeconds(CapacityPart::Idle), parseCellSeconds(3));
            QCOMPARE(getPartSeconds(CapacityPart::Planned), parseCellSeconds(4));
            QCOMPARE(qRound64(ledger.capacity * 3600), parseCellSeconds(5));
            QCOMPARE(ledger.excessAllocation, 0.0);
        }
        QCOMPARE(
            computeLedger({getSeasonEngine(), makeSeasonMonthView(11)}, "cpu_hours").unallocated[CapacityPart::Down],
            15'360.0);
    }

    void countsUnlistedNodeHoursAsBeyondCapacity()
    {
        const QueryEngine engine(
            loadSyntheticRuns(generateRuns(10, [](SyntheticRun& run, int i) { run.nodeList = i == 4 ? "x1" : "n1"; })));
        const Ledger ledger = computeLedger({engine}, "cpu_hours");
        QCOMPARE(ledger.excessAllocation, 16.0);
        QCOMPARE(ledger.capacity + 16, ledger.unallocated[CapacityPart::Idle] + 160);
        QVERIFY(!isKnown(ledger.unallocated[CapacityPart::Down]));
    }

    void matchesSreportInPeriodChanges()
    {
        const QueryContext november{getSeasonEngine(), makeSeasonMonthView(11)};
        const TimeRange october = makeSeasonMonthView(10).range;
        QVERIFY(findComparablePreviousRange(november) == october);
        QVERIFY(!findComparablePreviousRange({getSeasonEngine(), makeSeasonMonthView(9)}));
        const auto readAllocatedSeconds = [](const QString& window) {
            return QString(readTestData("slurm/season/sreport-cluster_" + window + ".txt"))
                .section("|cpu|", 1)
                .section('|', 0, 0)
                .toLongLong();
        };
        for (const char* key : {"user", "account", "application", "partition"}) {
            const std::vector<double> changes =
                computeChangesSince(october, november, "cpu_hours", key)["change"].numbers;
            QCOMPARE(qRound64(std::accumulate(changes.begin(), changes.end(), 0.0) * 3600),
                     readAllocatedSeconds("2026-11-01_2026-12-01") - readAllocatedSeconds("2026-10-01_2026-11-01"));
            QVERIFY(std::ranges::is_sorted(changes, std::greater(), [](double change) { return std::abs(change); }));
        }
    }

    void reportsNoFindingsForEfficientRuns()
    {
        for (unsigned seed = 1; seed <= 5; ++seed)
            QCOMPARE(findViolatedRules(generateEfficientRuns(seed)), QStringList());
    }

    void detectsEachRuleViolationAndSelectsItsJobs()
    {
        QCOMPARE(makeViolationCases().size(), getAllRules().size());
        for (const auto& [rule, violationCase] : makeViolationCases()) {
            const SyntheticRuns compliantRuns = generateRuns(3, [](SyntheticRun&, int) {});
            const QueryEngine engine(
                loadSyntheticRuns(generateEfficientRuns(1) + generateRuns(10, violationCase.first) + compliantRuns));
            const std::vector<Finding> findings = computeAdvice({engine}).findings;
            QCOMPARE(buildFindingsTable(findings)["rule"].texts, QStringList{rule});
            QCOMPARE(findings[0].user, "ada");
            QCOMPARE(findings[0].hours, violationCase.second);
            QCOMPARE(selectRuns({engine, ViewState().narrowedTo(findings[0].drillDown)}).size(), std::size_t(10));
            QVERIFY(!describeRule(*findings[0].rule, {}).contains('{'));
        }
    }

    void selectsRunsCountedByFinding()
    {
        const std::vector<Finding> findings = computeAdvice({getSeasonEngine()}).findings;
        QVERIFY(findings.size() > 10);
        for (const Finding& finding : findings)
            QCOMPARE(selectRuns({getSeasonEngine(), ViewState().narrowedTo(finding.drillDown)}).size(),
                     finding.runCount);
    }

    void ignoresSmallSamplesAndShortJobs()
    {
        for (const auto& entry : makeViolationCases()) {
            const RunModifier& modifyRun = entry.second.first;
            QCOMPARE(findViolatedRules(generateRuns(4, modifyRun)), QStringList());
            QCOMPARE(findViolatedRules(generateRuns(
                         200, [&](SyntheticRun& run, int i) { modifyRun(run, i), run.elapsedMinutes = 4; })),
                     QStringList());
        }
    }

    void ranksFindingsAndAppliesView()
    {
        const QueryEngine engine(loadSyntheticRuns(
            generateRuns(10, makeSerial) +
            generateRuns(10, [](SyntheticRun& run, int i) { requestExcessMemory(run, i), run.user = "ben"; })));
        QCOMPARE(buildFindingsTable(QueryContext{engine})["user"].texts, QStringList({"ben", "ada"}));
        QCOMPARE(buildFindingsTable({engine, {.filters = {{"user", {"ada"}}}}})["sentence"].texts,
                 QStringList{"10 runs of fit by ada kept no more than one core busy, of typically 8 CPUs held: 140 "
                             "CPU hours at stake."});
        // The range contains five complete runs of 2 h and the first hour of the sixth.
        QCOMPARE(buildFindingsTable({engine, {{syntheticStartTime, syntheticStartTime + 6 * 3600}}})["hours"].numbers,
                 std::vector{7 * 11.0});
    }

    void appliesSiteThresholds()
    {
        QCOMPARE(findViolatedRules(generateRuns(10, makeSerial), {.thresholds = {{"serial_cores", 16}}}),
                 QStringList{"low_cpu"});
        QCOMPARE(findViolatedRules(generateRuns(10, makeSerial), {.thresholds = {{"least_runs", 11}}}), QStringList());
    }

    void aggregatesJobsWithDistinctNames()
    {
        QCOMPARE(findViolatedRules(
                     generateRuns(10, [](SyntheticRun& run, int i) { makeSerial(run, i), run.name = QChar('a' + i); })),
                 QStringList{"serial"});
    }

    void acceptsLargeRequestAfterKilledRun()
    {
        const auto makeSingleRun = [](const char* state, int minutes, int mebibytes) {
            return SyntheticRuns{
                {.state = state, .elapsedMinutes = minutes, .limitMinutes = minutes, .allocatedMebibytes = mebibytes}};
        };
        QCOMPARE(findViolatedRules(makeSingleRun("OUT_OF_MEMORY", 60, 65536) + generateRuns(10, requestExcessMemory)),
                 QStringList());
        QCOMPARE(findViolatedRules(makeSingleRun("TIMEOUT", 2880, 16384) + generateRuns(10, requestExcessTime)),
                 QStringList());
    }

    void reportsFailureStreakButNotSingleArray()
    {
        const auto generateFailingRuns = [](bool (*shouldFail)(int)) {
            return generateRuns(60,
                                [&](SyntheticRun& run, int i) { run.state = shouldFail(i) ? "FAILED" : "COMPLETED"; });
        };
        QCOMPARE(findViolatedRules(generateFailingRuns([](int i) { return i >= 48; })),
                 QStringList{"repeated_failure"});
        QCOMPARE(findViolatedRules(generateFailingRuns([](int i) { return i % 5 == 0; })), QStringList());
        QCOMPARE(findViolatedRules(
                     generateRuns(60, [](SyntheticRun& run, int i) { makeFailed(run, i), run.arrayId = 900; })),
                 QStringList());
    }
};

COREHOURS_TEST(FindingsTest)

} // namespace corehours::test

#include "findings_test.moc"
