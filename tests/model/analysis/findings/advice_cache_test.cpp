// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "tests/model/analysis/findings/synthetic_runs.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

namespace corehours::test {

/// Queries a sequence of views on one engine, to detect stale cache entries.
class AdviceCacheTest : public QObject {
    Q_OBJECT

    using HoursByName = QMap<QString, qint64>; ///< in hundredths of an hour

    /// Generates runs of two users, of up to 2 h on 8 CPUs with a time limit of 10 h. Many runs of `ada` are serial,
    /// and many of `ben` fail.
    static SyntheticRuns generateMixedRuns()
    {
        QRandomGenerator random(deriveSeed(3));
        return generateRuns(600, [&](SyntheticRun& run, int i) {
            const bool isAda = i % 2 == 0;
            run.user = isAda ? "ada" : "ben";
            run.limitMinutes = 600;
            run.busyCpus = isAda && random.bounded(600) > i ? 1 : 7.5;
            const int stateSample = random.bounded(10);
            run.state = stateSample == 0 ? "CANCELLED" : stateSample <= (isAda ? 1 : 4) ? "FAILED" : "COMPLETED";
            run.nodeList = random.bounded(2) == 0 ? "n1" : "n2";
            run.elapsedMinutes = run.state == "COMPLETED" ? 120 : 60;
        });
    }

    static double computeHoursInView(const SyntheticRuns& runs, std::size_t runIndex, const ViewState& view)
    {
        const SyntheticRun& run = runs[runIndex];
        const QMap<QString, QString> values{{"user", run.user}, {"state", run.state}, {"node", run.nodeList}};
        for (const Filter& filter : view.filters) {
            if (filter.values.contains(values[filter.key]) == filter.exclude)
                return 0;
        }
        const auto start = Time(syntheticStartTime + runIndex * 3600);
        return view.range.intersected({start, start + 60 * run.elapsedMinutes}).length() / 3600.0;
    }

    static HoursByName computeExpectedHours(const SyntheticRuns& runs, const ViewState& view, int minStreakLength)
    {
        HoursByName expected;
        for (const QString user : {"ada", "ben"}) {
            int selectedCount = 0, completedCount = 0, serialCount = 0, failedCount = 0, streakLength = 0,
                maxStreakLength = 0;
            double fractionalRunCount = 0, serialHours = 0, failedHours = 0;
            for (std::size_t i = 0; i < runs.size(); ++i) {
                const double hoursInView = runs[i].user == user ? computeHoursInView(runs, i, view) : 0;
                selectedCount += hoursInView > 0 ? 1 : 0;
                fractionalRunCount += hoursInView * 60 / runs[i].elapsedMinutes;
                if (hoursInView > 0 && runs[i].state == "FAILED") {
                    ++failedCount;
                    failedHours += 8 * hoursInView;
                    maxStreakLength = std::max(maxStreakLength, ++streakLength);
                } else if (hoursInView > 0 && runs[i].state == "COMPLETED") {
                    ++completedCount;
                    streakLength = 0;
                    serialCount += runs[i].busyCpus == 1 ? 1 : 0;
                    serialHours += runs[i].busyCpus == 1 ? 7 * hoursInView : 0;
                }
            }
            if (serialCount >= 5 && 2 * serialCount >= completedCount)
                expected["serial " + user] = qRound64(100 * serialHours);
            if (failedCount >= 5 && (failedCount >= completedCount || maxStreakLength >= minStreakLength))
                expected["repeated_failure " + user] = qRound64(100 * failedHours);
            // The proposal reduces the time limit from 10 h to 2.5 h.
            if (selectedCount >= 5)
                expected["limit " + user] = qRound64(100 * 7.5 * fractionalRunCount);
        }
        return expected;
    }

    static HoursByName collectAdviceHours(const Advice& advice)
    {
        HoursByName hours;
        for (const Finding& finding : advice.findings)
            hours[finding.rule->name + ' ' + finding.user] = qRound64(100 * finding.hours);
        for (const Proposal& proposal : advice.proposals)
            hours["limit " + proposal.user] = qRound64(100 * proposal.backTest.savedLimitHours);
        return hours;
    }

private slots:
    void matchesReferenceForEachViewAndSite()
    {
        const SyntheticRuns runs = generateMixedRuns();
        const auto data = loadSyntheticRuns(runs);
        QRandomGenerator random(deriveSeed(4));
        QSet<QString> coveredNames;
        for (const int minStreakLength : {10, 4}) {
            Site site;
            site.thresholds["failure_streak"] = minStreakLength;
            const QueryEngine engine(data, site);
            ViewState view;
            for (int iteration = 0; iteration < 40; ++iteration) {
                const std::vector<Filter> candidateFilters{{"state", {"COMPLETED"}, true},
                                                           {"state", {"FAILED"}, true},
                                                           {"user", {"ada"}},
                                                           {"user", {"ada"}, true},
                                                           {"node", {"n1"}}};
                view.filters.clear();
                std::ranges::copy_if(candidateFilters, std::back_inserter(view.filters),
                                     [&](const Filter&) { return random.bounded(4) == 0; });
                if (iteration % 4 == 3) {
                    view.range.from = syntheticStartTime + random.bounded(800) * 1800;
                    view.range.to = view.range.from + random.bounded(10, 600) * 1800;
                }
                const HoursByName expected = computeExpectedHours(runs, view, minStreakLength);
                QCOMPARE(collectAdviceHours(computeAdvice({engine, view})), expected);
                coveredNames.unite({expected.keyBegin(), expected.keyEnd()});
            }
        }
        QCOMPARE(coveredNames.size(), 5);
    }
};

COREHOURS_TEST(AdviceCacheTest)

} // namespace corehours::test

#include "advice_cache_test.moc"
