// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/thresholds.h"
#include "model/document/site_settings.h"
#include "model/document/workspace.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTest>

namespace corehours::test {

/// Verifies that files in the released formats load into the right members, and are saved under the same names.
///
/// The fixtures were written by a released version: never regenerate them, and never change a stored name or an
/// expected value here. Their dictionaries are padded with unused strings, so that two swapped columns of codes give
/// different values.
class ReleasedFormatsTest : public QObject {
    Q_OBJECT

    /// Returns each of the space-separated `names` with `prefix` prepended.
    static QStringList prefixNames(const QString& prefix, const QString& names)
    {
        QStringList paths;
        for (const QString& name : names.split(u' '))
            paths << prefix + name;
        return paths;
    }

    static QStringList listPartNames()
    {
        return prefixNames("runs/",
                           "rawId idKind idNumber idIndex idText cluster user group account partition qos wckey state "
                           "jobName comment workDir submitLine uid gid exitCode submit eligible start end elapsed "
                           "suspended timeLimit neverStarted repeatedHour nodeList allocTres reqTres cpus nodes gpus "
                           "reqCpus reqNodes reqGpus memoryAsked memoryBasis totalCpu energy source") +
               prefixNames(
                   "steps/",
                   "run id component stepName state nodeList allocTres exitCode start end elapsed tasks cpus nodes "
                   "totalCpu usageCpu maxRss totalMemory maxDiskRead maxDiskWrite totalDiskRead totalDiskWrite "
                   "gpuUtilization energy busiestCpu idlestCpu busiestNode idlestNode maxRssNode") +
               prefixNames("texts/", "cluster user group account partition qos wckey state jobName stepName comment "
                                     "workDir submitLine idText nodeList tres");
    }

    static QStringList listNodeKeyPaths(const QString& prefix)
    {
        return prefixNames(prefix, "cluster name cpus memory gpus threadsPerCore partitions isEstimate");
    }

    static QStringList listTresKeyPaths(const QString& prefix)
    {
        return prefixNames(prefix, "cpus nodes billing gpus memory energy gpuTypes.type gpuTypes.count");
    }

    static QStringList listViewKeyPaths(const QString& prefix)
    {
        return prefixNames(prefix, "from to zone period filters.key filters.values filters.exclude brushes.key "
                                   "brushes.low brushes.high colorBy page options");
    }

    static QStringList listSiteKeyPaths(const QString& prefix)
    {
        return prefixNames(prefix, "currency holdsEveryonesJobs") + listNodeKeyPaths(prefix + "nodes.") +
               prefixNames(prefix + "rates.", "partition gpuType cpu gpu gibibyte billing") +
               prefixNames(prefix + "energy.", "pue wattsPerCore wattsPerGpu wattsPerGibibyte gramsCo2PerKwh") +
               prefixNames(prefix + "applicationRules.", "subject pattern application") +
               prefixNames(
                   prefix + "thresholds.",
                   "least_runs shortest_minutes habit_percent least_hours serial_cores cpu_percent memory_percent "
                   "gib_per_cpu time_percent time_stake_percent gpu_percent failure_streak headroom_percent");
    }

    static QStringList listManifestKeyPaths()
    {
        return prefixNames("", "runs steps zone isDemo coverage.alder.from coverage.alder.to views.name cards.chart") +
               prefixNames("parts.", listPartNames().join(u' ')) +
               prefixNames("sources.", "name format slurmRelease precision zone window.from window.to takenAt "
                                       "holdsEveryonesJobs lines runs steps nodes repeats") +
               prefixNames("sources.notes.", "severity reason count places") + listNodeKeyPaths("nodes.") +
               prefixNames("events.", "cluster range.from range.to nodeList") + listTresKeyPaths("events.totals.") +
               prefixNames("outages.", "cluster node range.from range.to reason isPlanned") +
               listTresKeyPaths("outages.size.") +
               prefixNames("associations.", "cluster account user parent shares isDeleted") +
               listSiteKeyPaths("site.") + listViewKeyPaths("views.view.") + listViewKeyPaths("cards.view.");
    }

    /// Returns the dot-separated path of every key in `json`, without array indexes.
    static QStringList collectKeyPaths(const QJsonValue& json, const QString& prefix = {})
    {
        QStringList paths;
        for (const QJsonValue element : json.toArray())
            paths << collectKeyPaths(element, prefix);
        const QJsonObject object = json.toObject();
        for (const QString& key : object.keys())
            paths << prefix + key << collectKeyPaths(object[key], prefix + key + u'.');
        return paths;
    }

    static void verifyContainsAll(const QStringList& actual, QStringList expected)
    {
        expected.removeIf([&](const QString& name) { return actual.contains(name); });
        QVERIFY2(expected.isEmpty(), qPrintable("Missing stored names: " + expected.join(", ")));
    }

    static Workspace loadCompleteWorkspace()
    {
        return loadWorkspace({{.path = getTestDataPath("workspaces/version-1-complete.corehours")}});
    }

    static QString getSiteFilePath()
    {
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/site.json";
    }

    /// Row 0 has every field but `idText`. The other rows have the remaining enumerators and sentinel values.
    static void verifyRuns(const Dataset& data)
    {
        const Dictionaries& dictionaries = *data.dictionaries;
        QCOMPARE(data.runs.size(), 5);
        const Run run = data.runs.getRecord(0);
        QCOMPARE(run.rawId, 9007);
        QCOMPARE(run.idKind, IdKind::ArrayTask);
        QCOMPARE(run.idNumber, 9000);
        QCOMPARE(run.idIndex, 7);
        QCOMPARE(dictionaries.cluster.text(run.cluster), "alder");
        QCOMPARE(dictionaries.user.text(run.user), "ada");
        QCOMPARE(dictionaries.group.text(run.group), "staff");
        QCOMPARE(dictionaries.account.text(run.account), "optics");
        QCOMPARE(dictionaries.partition.text(run.partition), "accel");
        QCOMPARE(dictionaries.qos.text(run.qos), "urgent");
        QCOMPARE(dictionaries.wckey.text(run.wckey), "lens");
        QCOMPARE(dictionaries.state.text(run.state), "FAILED");
        QCOMPARE(dictionaries.jobName.text(run.jobName), "trace-名");
        QCOMPARE(dictionaries.comment.text(run.comment), "second attempt");
        QCOMPARE(dictionaries.workDir.text(run.workDir), "/scratch/ada/rays");
        QCOMPARE(dictionaries.submitLine.text(run.submitLine), "sbatch trace.sh");
        QCOMPARE(run.uid, 5001);
        QCOMPARE(run.gid, 6002);
        QCOMPARE(run.exitCode, 0x0309);
        QCOMPARE(run.submit, 1'772'445'600);
        QCOMPARE(run.eligible, 1'772'445'660);
        QCOMPARE(run.start, 1'772'446'200);
        QCOMPARE(run.end, 1'772'453'500);
        QCOMPARE(run.elapsed, 7200);
        QCOMPARE(run.suspended, 100);
        QCOMPARE(run.timeLimit, 14400);
        QCOMPARE(run.neverStarted, Flag::No);
        QCOMPARE(run.hasAmbiguousTime, Flag::Yes);
        QCOMPARE(dictionaries.nodeList.text(run.nodeList), "n[01-03]");
        QCOMPARE(dictionaries.tres.text(run.allocTres), "cpu=48,gres/gpu=6,node=3");
        QCOMPARE(dictionaries.tres.text(run.reqTres), "cpu=40,gres/gpu=4,node=2");
        QCOMPARE(run.cpuCount, 48);
        QCOMPARE(run.nodeCount, 3);
        QCOMPARE(run.gpuCount, 6);
        QCOMPARE(run.reqCpuCount, 40);
        QCOMPARE(run.reqNodeCount, 2);
        QCOMPARE(run.reqGpuCount, 4);
        QCOMPARE(run.reqMemoryPerUnit, 2048);
        QCOMPARE(run.memoryBasis, MemoryBasis::PerCpu);
        QCOMPARE(run.totalCpu, 123'456'789'012);
        QCOMPARE(run.energy, 8'765'432);
        QCOMPARE(run.source, 1);

        QCOMPARE(data.runs.idKind[1], IdKind::PendingArrayTasks);
        QCOMPARE(data.runs.idKind[2], IdKind::Plain);
        QCOMPARE(data.runs.idKind[3], IdKind::Component);
        QCOMPARE(data.runs.idKind[4], IdKind::None);
        QCOMPARE(dictionaries.idText.text(data.runs.idText[1]), "8-20%4");
        QCOMPARE(data.runs.neverStarted[1], Flag::Yes);
        QCOMPARE(data.runs.hasAmbiguousTime[1], Flag::No);
        QCOMPARE(data.runs.memoryBasis[1], MemoryBasis::PerNode);
        QCOMPARE(data.runs.memoryBasis[2], MemoryBasis::PerJob);
        QCOMPARE(data.runs.memoryBasis[3], MemoryBasis::Unknown);
        QCOMPARE(data.runs.source[1], 1);
        QCOMPARE(data.runs.source[2], 2);
        QCOMPARE(data.runs.source[3], 2);
        QCOMPARE(data.runs.source[4], 0);
        // With a single cluster, the loader would fill in every missing cluster name.
        QCOMPARE(dictionaries.cluster.text(data.runs.cluster[4]), "birch");
        QCOMPARE(data.runs.timeLimit[2], unlimitedTime);
        QCOMPARE(data.runs.timeLimit[3], partitionTimeLimit);
        QVERIFY(!isKnown(data.runs.timeLimit[4]));
    }

    static void verifySteps(const Dataset& data)
    {
        const Dictionaries& dictionaries = *data.dictionaries;
        QCOMPARE(data.steps.size(), 4);
        const Step step = data.steps.getRecord(0);
        QCOMPARE(step.run, 0);
        QCOMPARE(step.id, firstNumberedStep + 11);
        QCOMPARE(step.component, 5);
        QCOMPARE(dictionaries.stepName.text(step.stepName), "solver");
        QCOMPARE(dictionaries.state.text(step.state), "CANCELLED");
        QCOMPARE(dictionaries.nodeList.text(step.nodeList), "n[01-02]");
        QCOMPARE(dictionaries.tres.text(step.allocTres), "cpu=32,node=2");
        QCOMPARE(step.exitCode, 0x010f);
        QCOMPARE(step.start, 1'772'446'300);
        QCOMPARE(step.end, 1'772'453'200);
        QCOMPARE(step.elapsed, 6900);
        QCOMPARE(step.taskCount, 16);
        QCOMPARE(step.cpuCount, 32);
        QCOMPARE(step.nodeCount, 2);
        QCOMPARE(step.totalCpu, 110'000'000'001);
        QCOMPARE(step.usageCpu, 109'000'000'002);
        QCOMPARE(step.maxRss, 5'000'000'003);
        QCOMPARE(step.totalMemory, 60'000'000'004);
        QCOMPARE(step.maxDiskRead, 700'005);
        QCOMPARE(step.maxDiskWrite, 800'006);
        QCOMPARE(step.totalDiskRead, 9'000'007);
        QCOMPARE(step.totalDiskWrite, 10'000'008);
        QCOMPARE(step.gpuUtilization, 345);
        QCOMPARE(step.energy, 7'654'321);
        QCOMPARE(step.maxTaskCpu, 6'800'000'009);
        QCOMPARE(step.minTaskCpu, 1'200'000'010);
        QCOMPARE(dictionaries.nodeList.text(step.maxTaskCpuNode), "n01");
        QCOMPARE(dictionaries.nodeList.text(step.minTaskCpuNode), "n02");
        QCOMPARE(dictionaries.nodeList.text(step.maxRssNode), "n03");

        QCOMPARE(data.steps.run[1], 2);
        QCOMPARE(data.steps.run[2], 3);
        QCOMPARE(data.steps.run[3], 4);
        QCOMPARE(data.steps.id[1], batchStep);
        QCOMPARE(data.steps.id[2], externStep);
        QCOMPARE(data.steps.id[3], interactiveStep);
    }

    static void verifySources(const std::vector<SourceInfo>& sources)
    {
        QCOMPARE(sources.size(), 3);
        const SourceInfo& source = sources[0];
        QCOMPARE(source.name, "march.sql");
        QCOMPARE(source.format, "slurmdbd dump");
        QCOMPARE(source.slurmRelease, "24.11");
        QCOMPARE(source.precision, Precision::Exact);
        QCOMPARE(source.zone, "Asia/Tokyo");
        QCOMPARE(source.window.value_or(TimeRange()), (TimeRange{1'772'406'000, 1'772'492'400}));
        QCOMPARE(source.exportTime, 1'772'496'000);
        QVERIFY(source.includesAllUsers);
        QCOMPARE(source.lineCount, 101);
        QCOMPARE(source.runCount, 102);
        QCOMPARE(source.stepCount, 103);
        QCOMPARE(source.nodeCount, 104);
        QCOMPARE(source.duplicateCount, 105);
        QCOMPARE(source.notes.size(), 3);
        QCOMPARE(source.notes[0].severity, ImportNote::Severity::Skipped);
        QCOMPARE(source.notes[0].reason, "Too few fields");
        QCOMPARE(source.notes[0].count, 21);
        QCOMPARE(source.notes[0].locations, (QStringList{"line 17", "line 19"}));
        QCOMPARE(source.notes[1].severity, ImportNote::Severity::Warning);
        QCOMPARE(source.notes[2].severity, ImportNote::Severity::Notice);

        QCOMPARE(sources[1].precision, Precision::Rounded);
        QVERIFY(!sources[1].includesAllUsers);
        QCOMPARE(sources[2].precision, Precision::Truncated);
    }

    static void verifyClusterMetadata(const ClusterMetadata& metadata)
    {
        QCOMPARE(metadata.nodes.size(), 1);
        const Node& node = metadata.nodes[0];
        QCOMPARE(node.cluster, "alder");
        QCOMPARE(node.name, "n01");
        QCOMPARE(node.cpuCount, 64);
        QCOMPARE(node.memory, 256'000);
        QCOMPARE(node.gpuCount, 8);
        QCOMPARE(node.threadsPerCore, 2);
        QCOMPARE(node.partitions, (QStringList{"accel", "batch"}));
        QVERIFY(node.isEstimate);

        QCOMPARE(metadata.events.size(), 1);
        const ClusterEvent& event = metadata.events[0];
        QCOMPARE(event.cluster, "alder");
        QCOMPARE(event.range, (TimeRange{1'772'407'000, 1'772'408'000}));
        QCOMPARE(event.totals.cpuCount, 201);
        QCOMPARE(event.totals.nodeCount, 202);
        QCOMPARE(event.totals.billing, 203);
        QCOMPARE(event.totals.gpuCount, 204);
        QCOMPARE(event.totals.memory, 205);
        QCOMPARE(event.totals.energy, 206);
        QCOMPARE(event.totals.gpuTypes.size(), 1);
        QCOMPARE(event.totals.gpuTypes[0].type, "a100");
        QCOMPARE(event.totals.gpuTypes[0].count, 204);
        QCOMPARE(event.nodeList, "n[01-09]");

        QCOMPARE(metadata.outages.size(), 1);
        const Outage& outage = metadata.outages[0];
        QCOMPARE(outage.cluster, "alder");
        QCOMPARE(outage.node, "n04");
        QCOMPARE(outage.range, (TimeRange{1'772'409'000, 1'772'410'000}));
        QCOMPARE(outage.tres.cpuCount, 301);
        QCOMPARE(outage.tres.nodeCount, 302);
        QCOMPARE(outage.tres.billing, 303);
        QCOMPARE(outage.tres.gpuCount, 304);
        QCOMPARE(outage.tres.memory, 305);
        QCOMPARE(outage.tres.energy, 306);
        QCOMPARE(outage.tres.gpuTypes.size(), 1);
        QCOMPARE(outage.tres.gpuTypes[0].type, "h100");
        QCOMPARE(outage.tres.gpuTypes[0].count, 304);
        QCOMPARE(outage.reason, "fan replacement");
        QVERIFY(outage.isPlanned);

        QCOMPARE(metadata.associations.size(), 1);
        const Association& association = metadata.associations[0];
        QCOMPARE(association.cluster, "alder");
        QCOMPARE(association.account, "optics");
        QCOMPARE(association.user, "ada");
        QCOMPARE(association.parent, "physics");
        QCOMPARE(association.shares, 37);
        QVERIFY(association.isDeleted);
    }

    /// Verifies every setting but `includesAllUsers`, which only a workspace stores as true.
    static void verifySite(const Site& site)
    {
        QCOMPARE(site.nodes.size(), 1);
        QCOMPARE(site.nodes[0].cluster, "birch");
        QCOMPARE(site.nodes[0].name, "m07");
        QCOMPARE(site.nodes[0].cpuCount, 96);
        QCOMPARE(site.nodes[0].memory, 384'000);
        QCOMPARE(site.nodes[0].gpuCount, 3);
        QCOMPARE(site.nodes[0].threadsPerCore, 4);
        QCOMPARE(site.nodes[0].partitions, (QStringList{"bigmem", "debug"}));
        QVERIFY(site.nodes[0].isEstimate);
        QCOMPARE(site.rates.size(), 2);
        QCOMPARE(site.rates[0].partition, "accel");
        QCOMPARE(site.rates[0].gpuType, "v100");
        QCOMPARE(site.rates[0].cpu, 0.02);
        QCOMPARE(site.rates[0].gpu, 0.75);
        QCOMPARE(site.rates[0].gibibyte, 0.003);
        QCOMPARE(site.rates[0].billing, 0.04);
        QVERIFY(!isKnown(site.rates[1].gpu));
        QCOMPARE(site.currency, "€");
        QCOMPARE(site.energy.pue, 1.25);
        QCOMPARE(site.energy.wattsPerCore, 7.5);
        QCOMPARE(site.energy.wattsPerGpu, 410);
        QCOMPARE(site.energy.wattsPerGibibyte, 0.5);
        QCOMPARE(site.energy.gramsCo2PerKwh, 88);
        QCOMPARE(site.applicationRules.size(), 3);
        QCOMPARE(site.applicationRules[0].subject, ApplicationRule::Subject::SubmitLine);
        QCOMPARE(site.applicationRules[0].pattern, "trace.*sh");
        QCOMPARE(site.applicationRules[0].application, "Ray tracer");
        QCOMPARE(site.applicationRules[1].subject, ApplicationRule::Subject::WorkDir);
        QCOMPARE(site.applicationRules[2].subject, ApplicationRule::Subject::JobName);

        const Thresholds thresholds = Thresholds::fromSite(site);
        QCOMPARE(thresholds.minRunCount, 61);
        QCOMPARE(thresholds.minElapsedMinutes, 62);
        QCOMPARE(thresholds.minViolationPercent, 63);
        QCOMPARE(thresholds.minWastedHours, 64);
        QCOMPARE(thresholds.minSerialCoreCount, 65);
        QCOMPARE(thresholds.cpuPercent, 66);
        QCOMPARE(thresholds.memoryPercent, 67);
        QCOMPARE(thresholds.gibibytesPerCpu, 68);
        QCOMPARE(thresholds.timePercent, 69);
        QCOMPARE(thresholds.timeWastePercent, 70);
        QCOMPARE(thresholds.gpuPercent, 71);
        QCOMPARE(thresholds.failureStreak, 72);
        QCOMPARE(thresholds.headroomPercent, 73);
    }

    static void verifySavedViews(const std::vector<SavedView>& views)
    {
        QCOMPARE(views.size(), 5);
        QCOMPARE(views[0].name, "Optics in March");
        const ViewState& view = views[0].view;
        QCOMPARE(view.range, (TimeRange{1'772'411'000, 1'772'412'000}));
        QCOMPARE(view.zone.id(), "America/Lima");
        QCOMPARE(view.period, Period::Week);
        QCOMPARE(view.filters.size(), 2);
        QCOMPARE(view.filters[0].key, "account");
        QCOMPARE(view.filters[0].values, (QStringList{"optics", ""}));
        QVERIFY(!view.filters[0].exclude);
        QCOMPARE(view.filters[1].key, "state");
        QCOMPARE(view.filters[1].values, QStringList{"FAILED"});
        QVERIFY(view.filters[1].exclude);
        QCOMPARE(view.brushes.size(), 2);
        QCOMPARE(view.brushes[0].key, "cpu_efficiency");
        QCOMPARE(view.brushes[0].low, 0.25);
        QCOMPARE(view.brushes[0].high, 0.75);
        QCOMPARE(view.brushes[1].key, "elapsed");
        QCOMPARE(view.brushes[1].low, -std::numeric_limits<double>::infinity());
        QCOMPARE(view.brushes[1].high, std::numeric_limits<double>::infinity());
        QCOMPARE(view.colorBy, "partition");
        QCOMPARE(view.page, "efficiency");
        QCOMPARE(view.options, (QMap<QString, QString>{{"weight", "hours"}}));

        QCOMPARE(views[1].view.period, Period::Automatic);
        QVERIFY(views[1].view.range.isUnbounded());
        QCOMPARE(views[2].view.period, Period::Day);
        QCOMPARE(views[3].view.period, Period::Month);
        QCOMPARE(views[4].view.period, Period::Year);
    }

    static void verifyPinnedCards(const std::vector<PinnedCard>& cards)
    {
        QCOMPARE(cards.size(), 1);
        QCOMPARE(cards[0].chartId, "node-usage");
        const ViewState& view = cards[0].view;
        QCOMPARE(view.range, (TimeRange{1'772'413'000, 1'772'414'000}));
        QCOMPARE(view.zone.id(), "Asia/Dhaka");
        QCOMPARE(view.period, Period::Quarter);
        QCOMPARE(view.filters.size(), 1);
        QCOMPARE(view.filters[0].key, "user");
        QCOMPARE(view.filters[0].values, QStringList{"ben"});
        QVERIFY(view.filters[0].exclude);
        QCOMPARE(view.brushes.size(), 1);
        QCOMPARE(view.brushes[0].key, "alloc_cpus");
        QCOMPARE(view.brushes[0].low, 2);
        QCOMPARE(view.brushes[0].high, 17);
        QCOMPARE(view.colorBy, "qos");
        QCOMPARE(view.page, "nodes");
        QCOMPARE(view.options, (QMap<QString, QString>{{"normalize", "on"}}));
    }

    static void verifyWorkspace(const Workspace& workspace)
    {
        const Dataset& data = *workspace.data;
        verifyRuns(data);
        verifySteps(data);
        verifySources(data.sources);
        verifyClusterMetadata(data.metadata);
        QCOMPARE(data.zone.id(), "Europe/Oslo");
        QVERIFY(data.isDemo);
        // The first range is outside every source's window, so it cannot be derived on loading.
        const std::vector<TimeRange> expectedCoverage{{1'771'542'000, 1'771'974'000}, {1'772'406'000, 1'772'578'800}};
        QCOMPARE(data.coverage.size(), 2);
        QCOMPARE(data.coverage.begin()->first, "alder");
        QCOMPARE(data.coverage.begin()->second.ranges(), expectedCoverage);

        QVERIFY(workspace.state.has_value());
        verifySite(workspace.state->site);
        QVERIFY(workspace.state->site.includesAllUsers);
        verifySavedViews(workspace.state->views);
        verifyPinnedCards(workspace.state->cards);
    }

private slots:
    void init()
    {
        QVERIFY(QDir().mkpath(QFileInfo(getSiteFilePath()).path()));
        QFile file(getSiteFilePath());
        QVERIFY(file.open(QIODevice::WriteOnly));
        QVERIFY(file.write(readTestData("workspaces/site-version-1.json")) > 0);
    }

    // All suites of one process share the temporary settings directory.
    void cleanup() { QFile::remove(getSiteFilePath()); }

    void loadsEveryWorkspaceField() { verifyWorkspace(loadCompleteWorkspace()); }

    void loadsLaterColumnsAsUnknown()
    {
        const Workspace workspace = loadCompleteWorkspace();
        const RunColumns& runs = workspace.data->runs;
        for (const Column<Code>* column :
             {&runs.reservation, &runs.reason, &runs.flags, &runs.failedNode, &runs.jobstats})
            QVERIFY(column->isAllUnknown() && column->size() == runs.size());
        QVERIFY(runs.reservationId.isAllUnknown() && runs.priority.isAllUnknown());
    }

    void savesWorkspaceWithReleasedNames()
    {
        const Workspace workspace = loadCompleteWorkspace();
        const SavedWorkspace saved(workspace.data, workspace.state.value());
        const WorkspaceParts parts = readWorkspaceParts(saved.path());
        QStringList partNames;
        for (const auto& [name, frame] : parts)
            partNames << name;
        verifyContainsAll(partNames, listPartNames() << "manifest");

        constexpr std::uint64_t maxManifestBytes = 1 << 20;
        const QJsonObject manifest =
            QJsonDocument::fromJson(decompressPart(parts, "manifest", maxManifestBytes)).object();
        verifyContainsAll(collectKeyPaths(manifest), listManifestKeyPaths());
        verifyWorkspace(saved.reopen());
    }

    void loadsEverySiteSetting() { verifySite(loadSiteSettings()); }

    void savesSiteWithReleasedKeys()
    {
        const Site site = loadSiteSettings();
        QVERIFY(QFile::remove(getSiteFilePath()));
        saveSiteSettings(site);
        const QJsonObject json = QJsonDocument::fromJson(readFileContent(getSiteFilePath())).object();
        verifyContainsAll(collectKeyPaths(json), listSiteKeyPaths(""));
        verifySite(loadSiteSettings());
    }
};

COREHOURS_TEST(ReleasedFormatsTest)

} // namespace corehours::test

#include "released_formats_test.moc"
