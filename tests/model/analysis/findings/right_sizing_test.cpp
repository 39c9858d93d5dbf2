// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "tests/model/analysis/findings/synthetic_runs.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

namespace corehours::test {

class RightSizingTest : public QObject {
    Q_OBJECT

    /// Generates ten runs that use 2 h of a 24 h time limit and 4000 MiB of 64 GiB, and calls `modifyRun` on each.
    static SyntheticRuns generateOversizedRuns(const std::function<void(SyntheticRun&)>& modifyRun = [](SyntheticRun&) {
    })
    {
        return generateRuns(10, [&](SyntheticRun& run, int) {
            std::tie(run.limitMinutes, run.allocatedMebibytes, run.batchPeakMebibytes) = std::tuple(1440, 65536, 4000);
            modifyRun(run);
        });
    }

    static SyntheticRuns generateRunsWithOutlier(const std::function<void(SyntheticRun&)>& modifyRun)
    {
        return generateOversizedRuns() + SyntheticRuns{generateOversizedRuns(modifyRun).front()};
    }

    static QString getProposedOptions(const SyntheticRuns& runs, const ViewState& view = {}, bool includeNodes = true)
    {
        const QueryEngine engine(loadSyntheticRuns(runs, includeNodes));
        return buildProposalsTable(computeAdvice({engine, view}).proposals)["sbatch"].texts.join(" / ");
    }

    static SyntheticRuns generateRandomRuns(QRandomGenerator& random)
    {
        const double busyCpus = 0.5 + random.bounded(7.0);
        return generateRuns(30, [&](SyntheticRun& run, int) {
            const char* const unsuccessfulStates[] = {"FAILED", "CANCELLED", "TIMEOUT", "OUT_OF_MEMORY"};
            run.state = random.bounded(15) == 0 ? unsuccessfulStates[random.bounded(4)] : "COMPLETED";
            run.elapsedMinutes = random.bounded(20, 200);
            run.limitMinutes = run.state == "TIMEOUT" ? run.elapsedMinutes : 1440;
            run.allocatedMebibytes = run.state == "OUT_OF_MEMORY" ? random.bounded(2000, 16000) : 65536;
            run.batchPeakMebibytes = random.bounded(100, 2000);
            run.busyCpus = qRound(busyCpus * (8 + random.bounded(3))) / 10.0;
            for (int stepIndex = random.bounded(4); stepIndex > 0; --stepIndex) {
                const int startMinute = busyCpus < 4 ? 5 * stepIndex : random.bounded(15);
                run.steps.push_back({startMinute, startMinute + 5, random.bounded(100, 4000)});
            }
        });
    }

    /// Reference implementation of the back test: iterates over each minute of each run.
    static BackTestResult computeExpectedBackTest(const SyntheticRuns& runs, const JobRequest& request)
    {
        BackTestResult result;
        for (const SyntheticRun& run : runs) {
            int peakMebibytes = 0;
            for (int minute = 0; minute < run.elapsedMinutes; ++minute) {
                int usedMebibytes = run.batchPeakMebibytes;
                for (const SyntheticRun::Step& step : run.steps)
                    usedMebibytes += step.startMinute <= minute && minute < step.endMinute ? step.taskPeakMebibytes : 0;
                peakMebibytes = std::max(peakMebibytes, usedMebibytes);
            }
            const double cpuCount = valueOr(request.cpus, run.cpuCount);
            const double busyCpus = run.state == "COMPLETED" ? run.busyCpus : std::max(run.busyCpus, cpuCount);
            // Assumes that all CPU time is spent in bursts on all CPUs, and that the run is idle otherwise.
            const double burstMinutes = run.elapsedMinutes * busyCpus / run.cpuCount;
            const double minutes = cpuCount < run.cpuCount
                                       ? run.elapsedMinutes - burstMinutes + burstMinutes * run.cpuCount / cpuCount
                                       : run.elapsedMinutes;
            const double requiredMinutes = minutes + (run.state == "TIMEOUT" ? 0.001 : 0);
            const double requiredMebibytes =
                std::max<double>(peakMebibytes, run.state == "OUT_OF_MEMORY" ? run.allocatedMebibytes + 0.001 : 0);
            result.killedCount +=
                requiredMinutes * 60 > request.seconds || requiredMebibytes > request.mebibytes ? 1 : 0;
            result.savedCpuHours += (run.cpuCount * run.elapsedMinutes - cpuCount * minutes) / 60;
            result.savedGibibyteHours += (run.allocatedMebibytes * run.elapsedMinutes -
                                          valueOr(request.mebibytes, run.allocatedMebibytes) * minutes) /
                                         1024 / 60;
            result.savedLimitHours += run.limitMinutes / 60.0 - valueOr(request.seconds, run.limitMinutes * 60) / 3600;
        }
        return result;
    }

    static void compareBackTests(const BackTestResult& actual, const BackTestResult& expected)
    {
        QCOMPARE(actual.killedCount, expected.killedCount);
        for (const auto hoursMember :
             {&BackTestResult::savedCpuHours, &BackTestResult::savedGibibyteHours, &BackTestResult::savedLimitHours})
            QVERIFY(std::abs(actual.*hoursMember - expected.*hoursMember) < 0.001);
    }

private slots:
    void matchesReferenceBackTest()
    {
        QRandomGenerator random(deriveSeed(7));
        std::size_t proposalCount = 0, cpuReductionCount = 0, totalKilledCount = 0;
        for (int iteration = 0; iteration < 40; ++iteration) {
            const SyntheticRuns runs = generateRandomRuns(random);
            const QueryEngine engine(loadSyntheticRuns(runs));
            for (const Proposal& proposal : computeAdvice({engine}).proposals) {
                compareBackTests(proposal.backTest, computeExpectedBackTest(runs, proposal.request));
                QCOMPARE(proposal.backTest.killedCount, std::size_t(0));
                ++proposalCount;
                cpuReductionCount += isKnown(proposal.request.cpus) ? 1 : 0;
            }
            const JobRequest undersizedRequest{double(random.bounded(1, 9)), double(random.bounded(3000, 9000)),
                                               random.bounded(100, 500) * 60 + 0.5};
            const WorkloadHistories histories({engine});
            const BackTestResult result =
                runBackTest(engine.data(), histories.byUser().front().front().runs, undersizedRequest);
            compareBackTests(result, computeExpectedBackTest(runs, undersizedRequest));
            totalKilledCount += result.killedCount;
        }
        QVERIFY(proposalCount >= 30 && cpuReductionCount >= 5 && totalKilledCount >= 100);
    }

    void adds25PercentMarginAndRoundsUp()
    {
        QCOMPARE(getProposedOptions(generateOversizedRuns()), "--mem=5G --time=02:30:00");
        QCOMPARE(getProposedOptions(generateRuns(10, [](SyntheticRun&, int) {})), "");
    }

    void usesKilledRunsAsLowerBoundsInAnyView()
    {
        const SyntheticRuns timeoutRuns = generateRunsWithOutlier(
            [](SyntheticRun& run) { run.state = "TIMEOUT", run.elapsedMinutes = run.limitMinutes = 180; });
        const SyntheticRuns outOfMemoryRuns = generateRunsWithOutlier([](SyntheticRun& run) {
            run.state = "OUT_OF_MEMORY", run.allocatedMebibytes = 8192, run.elapsedMinutes = 1;
        });
        for (const ViewState& view : {ViewState(), ViewState{.filters = {{"state", {"COMPLETED"}}}},
                                      ViewState{{syntheticStartTime, syntheticStartTime + 8 * 3600}}}) {
            QCOMPARE(getProposedOptions(timeoutRuns, view), "--mem=5G");
            QCOMPARE(getProposedOptions(outOfMemoryRuns, view), "--time=02:30:00");
        }
    }

    void sumsMemoryOfConcurrentSteps()
    {
        const auto generateTwoStepRuns = [](int secondStepStartMinute) {
            return generateOversizedRuns(
                [&](SyntheticRun& run) { run.steps = {{0, 60, 4000}, {secondStepStartMinute, 120, 4000}}; });
        };
        QCOMPARE(getProposedOptions(generateTwoStepRuns(60)), "--mem=10G --time=02:30:00");
        QCOMPARE(getProposedOptions(generateTwoStepRuns(59)), "--mem=15G --time=02:30:00");
    }

    void keepsMemoryRequestWithUnmeasuredRun()
    {
        QCOMPARE(getProposedOptions(generateRunsWithOutlier([](SyntheticRun& run) { run.batchPeakMebibytes = 0; })),
                 "--time=02:30:00");
        QCOMPARE(getProposedOptions(generateRunsWithOutlier([](SyntheticRun& run) { run.steps = {{0, 100, 0}}; })),
                 "--time=02:30:00");
        QCOMPARE(getProposedOptions(generateOversizedRuns(
                     [](SyntheticRun& run) { run.nodeCount = 2, run.nodeList = "n[1-2]", run.busyCpus = 4; })),
                 "--time=02:30:00");
    }

    void sizesMemoryByPeakNodeUsage()
    {
        const SyntheticRuns imbalancedRuns = generateOversizedRuns([](SyntheticRun& run) {
            std::tie(run.nodeCount, run.nodeList, run.steps) =
                std::tuple(2, "n[1-2]", std::vector<SyntheticRun::Step>{{0, 120, 8000, 2, 2, 8100}});
        });
        QCOMPARE(getProposedOptions(imbalancedRuns), "--mem=15G --time=02:30:00");
    }

    void adjustsMemoryAndTimeWhenReducingCpus()
    {
        // With 1 CPU instead of 8, a run of 2 h can take up to 2 + 2 × 7 / 8 h.
        QCOMPARE(getProposedOptions(generateOversizedRuns([](SyntheticRun& run) {
                     run.busyCpus = 1, run.limitMinutes = 150, run.allocatedMebibytes = 4096;
                 })),
                 "--ntasks=1 --cpus-per-task=1 --mem=4G --time=05:00:00");
        QVERIFY(getProposedOptions(generateOversizedRuns([](SyntheticRun& run) {
                    run.busyCpus = 1, run.nodeList = "t1";
                })).contains("--cpus-per-task=2 "));
        QVERIFY(!getProposedOptions(generateOversizedRuns([](SyntheticRun& run) {
                     run.busyCpus = 1, run.steps = {{0, 120, 10, 8}};
                 })).contains("cpus"));
        // Without node definitions, two CPUs may be two threads of one core.
        const SyntheticRuns twoBusyCpuRuns = generateOversizedRuns([](SyntheticRun& run) { run.busyCpus = 2; });
        QVERIFY(getProposedOptions(twoBusyCpuRuns).endsWith("--cpus-per-task=2 --mem=5G --time=05:00:00"));
        QVERIFY(getProposedOptions(twoBusyCpuRuns, {}, false).endsWith("--cpus-per-task=2 --mem=5G --time=07:00:00"));
    }

    void addsMarginForIncreasedDuration()
    {
        QCOMPARE(getProposedOptions(generateRunsWithOutlier([](SyntheticRun& run) { run.elapsedMinutes = 180; })),
                 "--mem=5G --time=05:00:00");
    }
};

COREHOURS_TEST(RightSizingTest)

} // namespace corehours::test

#include "right_sizing_test.moc"
