// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

namespace corehours::test {

class SubsetExportTest : public QObject {
    Q_OBJECT

    /// Builds a dataset of two groups whose names occur in every field that a site or a user can set.
    static std::shared_ptr<const Dataset> makeDatasetWithNames()
    {
        const QByteArray jobs =
            "JobID|Cluster|User|UID|Group|Account|Partition|QOS|WCKey|JobName|Comment|WorkDir|NodeList|AllocTRES|Start|"
            "End\n"
            "1|north|adalove|41001|lovelab|optics|optics|optics_high|*adalove|lensfit|for "
            "thesis|/home/adalove|optics[1-2]|cpu=2,node=2|2026-10-01T00:00:00|2026-10-01T02:00:00\n"
            "1.0|north||||optics||||raytracer|||optics1|cpu=1|2026-10-01T00:00:00|2026-10-01T01:00:00\n"
            "2|north|benfrank|41002|kitelab|storms|Storms-gpu|benfrank|kiteproject|lightning|urgent "
            "run|/home/benfrank|cn1|cpu=4,license/storms=1|2026-10-01T00:00:00|2026-10-02T00:00:00\n"
            "2.0|north||||storms||||leydenjar|||cn1|cpu=1|2026-10-01T00:00:00|2026-10-01T01:00:00\n";
        const QByteArray associations = "Cluster|Account|User|ParentName|Share\nnorth|root|||1\nnorth|faculty||root|1\n"
                                        "north|optics||faculty|3\nnorth|optics|adalove||1\nnorth|optics|caridle||1\n"
                                        "north|storms||faculty|1\nnorth|storms|benfrank||1\n";
        const QByteArray nodes = "NodeName=optics[1-2] CPUs=8\nNodeName=cn1 CPUs=8\n"
                                 "PartitionName=optics Nodes=optics[1-2]\nPartitionName=Storms-gpu Nodes=cn1\n";
        Dataset data = *loadDataset({makePastedSource(jobs), makePastedSource(associations), makePastedSource(nodes)},
                                    makeLoadOptions("UTC"));
        data.sources[0].name = "/home/benfrank/jobs.txt";
        data.sources[0].includesAllUsers = true;
        data.sources[0].addNote(ImportNote::Severity::Skipped, "a row is cut", "/home/benfrank/more.txt");
        data.metadata.outages.push_back({"north", "cn1", {0, 10}, {}, "benfrank crashed it"});
        return std::make_shared<const Dataset>(std::move(data));
    }

    static WorkspaceState makeStateWithNames()
    {
        const ViewState benView{.filters = {{"user", {"benfrank"}}}};
        return {{.nodes = {{.cluster = "north", .name = "cn1", .cpuCount = 8, .partitions = {"Storms-gpu"}}},
                 .rates = {{.partition = "Storms-gpu", .cpu = 2}, {.cpu = 1}},
                 .applicationRules = {{.pattern = "lightning", .application = "kiteproject"}},
                 .includesAllUsers = true},
                {{"storms in May", benView}},
                {{"cost", benView}, {"cost", {.filters = {{"application", {"lightning"}}}}}, {"job-cpus", {}}}};
    }

    static QStringList findTokens(const SavedWorkspace& saved, const QString& tokens)
    {
        const QByteArray bytes = readExpandedWorkspace(saved.path()).toLower();
        QStringList foundTokens = tokens.split(u' ');
        foundTokens.removeIf([&](const QString& token) { return !bytes.contains(token.toUtf8()); });
        return foundTokens;
    }

    static inline const QString stormsTokens =
        "benfrank kitelab storms kiteproject lightning urgent leydenjar crashed caridle faculty";
    static inline const QString opticsTokens = "adalove lovelab lensfit thesis raytracer /home optics";

private slots:
    void keepsAllNamesInFullExport()
    {
        const QString tokens = stormsTokens + u' ' + opticsTokens;
        QCOMPARE(findTokens(SavedWorkspace(makeDatasetWithNames(), makeStateWithNames()), tokens), tokens.split(u' '));
    }

    void omitsOtherAccountsFromFilteredExport()
    {
        const SavedWorkspace saved(makeDatasetWithNames(), makeStateWithNames(),
                                   {{.filters = {{"account", {"optics"}}}}});
        QCOMPARE(findTokens(saved, stormsTokens), QStringList());
        const Workspace subset = saved.reopen();
        QCOMPARE(formatRunFields(*subset.data, "id user jobName"), QStringList{"1|adalove|lensfit"});
        QCOMPARE(formatStepFields(*subset.data, "job stepName"), QStringList{"1|raytracer"});
        QCOMPARE(subset.data->accounts.getAncestry("north", "optics"), (QStringList{"optics", "root"}));
        QVERIFY(!QueryEngine(subset.data, subset.state.value().site).includesAllUsers());
        QCOMPARE(subset.data->sources[0].countSkippedRows(), 1);
    }

    void preservesMeasuresInFilteredExport()
    {
        const auto data =
            loadTestData({"slurm/season/month-2026-11.txt.gz", "slurm/season/assoc.txt", "slurm/season/events.txt"});
        const ViewState view{.range = {1793923200, 1795132800}, .filters = {{"account", {"science"}}}};
        const Workspace subset = SavedWorkspace(data, {}, {view}).reopen();
        QCOMPARE(formatMainMeasures(subset, {"user"}, view), formatMainMeasures({data}, {"user"}, view));
        QVERIFY(formatMainMeasures(subset, {"user"}, view).size() > 5);
        QVERIFY(makeInitialView(*subset.data).range == view.range);
        QVERIFY_THROWS_EXCEPTION(InputError, SavedWorkspace(data, {}, {{.filters = {{"user", {"nobody"}}}}}));
    }

    void omitsAllNamesFromAnonymizedExport()
    {
        const auto data = makeDatasetWithNames();
        const SavedWorkspace saved(data, makeStateWithNames(), {{}, AnonymizationLevel::All});
        QCOMPARE(findTokens(saved, stormsTokens + u' ' + opticsTokens), QStringList());
        QVERIFY(!readExpandedWorkspace(saved.path()).contains(loadPseudonymKey()));
        const Workspace anonymized = saved.reopen();
        QCOMPARE(formatRunFields(*anonymized.data, "uid gid"), (QStringList{"?|?", "?|?"}));
        QCOMPARE(formatMainMeasures(anonymized), formatMainMeasures({data, makeStateWithNames()}));
        QCOMPARE(anonymized.data->hosts.size(), 3);
        QCOMPARE(anonymized.state.value().cards.size(), 2);
        QCOMPARE(anonymized.state.value().cards[0].view.filters[0].values[0],
                 formatRunFields(*anonymized.data, "user")[1]);
    }

    void keepsAccountsWhenAnonymizingUsers()
    {
        const SavedWorkspace saved(makeDatasetWithNames(), makeStateWithNames(), {{}, AnonymizationLevel::Users});
        QCOMPARE(findTokens(saved, stormsTokens + u' ' + opticsTokens),
                 (QStringList{"storms", "kiteproject", "faculty", "optics"}));
    }

    void derivesStablePseudonymsFromKey()
    {
        const auto data = makeDatasetWithNames();
        const auto anonymizeDataset = [](const std::shared_ptr<const Dataset>& dataset, const QByteArray& key) {
            return Anonymizer(*dataset, AnonymizationLevel::All, key).anonymize(*dataset);
        };
        const auto anonymized = anonymizeDataset(data, "one");
        const QString adaPseudonym = formatRunFields(*anonymized, "user")[0];
        QVERIFY(QRegularExpression("^user-\\w{8}$").match(adaPseudonym).hasMatch());
        QCOMPARE(formatRunFields(*anonymizeDataset(loadText("JobID|User\n9|zoe\n7|adalove\n"), "one"), "user")[1],
                 adaPseudonym);
        QCOMPARE(formatAllRecords(*anonymizeDataset(anonymized, "one")), formatAllRecords(*anonymized));
        QVERIFY(formatRunFields(*anonymizeDataset(data, "two"), "user")[0] != adaPseudonym);
    }

    void anonymizesAndDeanonymizesViews()
    {
        const auto data = makeDatasetWithNames();
        const Anonymizer anonymizer(*data, AnonymizationLevel::All);
        const ViewState view{.filters = {{"account", {"faculty"}}, {"node", {"optics2"}}, {"qos", {"optics_high"}}}};
        QCOMPARE(formatMainMeasures({anonymizer.anonymize(*data)}, {}, anonymizer.anonymize(view)),
                 formatMainMeasures({data}, {}, view));
        QVERIFY(anonymizer.anonymize(view) != view);
        QVERIFY(anonymizer.deanonymize(anonymizer.anonymize(view)) == view);
    }

    void storesKeyWithOwnerOnlyPermissions()
    {
        const QByteArray key = loadPseudonymKey();
        QCOMPARE(loadPseudonymKey(), key);
        const QString path = QStandardPaths::locate(QStandardPaths::GenericConfigLocation, "corehours/pseudonym.key");
        QCOMPARE(readFileContent(path), key);
        QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }
};

COREHOURS_TEST(SubsetExportTest)

} // namespace corehours::test

#include "subset_export_test.moc"
