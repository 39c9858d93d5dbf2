// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/metadata_merging.h"
#include "model/document/workspace_loss.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QTest>

namespace corehours::test {

/// Reservations, QoS, limits, configuration and share samples in merges, subsets and anonymized copies.
class PolicyMetadataTest : public QObject {
    Q_OBJECT

    /// Two groups whose names occur in every list. `carol` has no run, but a share of the reservation `jointwork`.
    static std::shared_ptr<const Dataset> loadTwoGroups()
    {
        std::vector<Source> sources;
        for (const char* text :
             {"JobID|Cluster|User|Account|Partition|QOS|NodeList|AllocTRES|Start|End\n"
              "1|north|adalove|optics|general|lensqos|cnode1|cpu=2|1790812800|1790820000\n"
              "2|north|benfrank|storms|kitepart|kiteqos|cnode2|cpu=2|1790812800|1790820000\n",
              "Cluster|ID|Account|User|Partition|ParentName|Share|QOS|GrpTRESMins\nnorth|1|root||||1||\n"
              "north|3|optics|||root|3|lensqos,kiteqos|cpu=777001,license/kitelicense=5\n"
              "north|4|optics|adalove|general||1||\nnorth|5|optics|adalove|kitepart||1||\nnorth|6|optics|carol|||1||\n"
              "north|7|storms|||root|1|kiteqos|cpu=888001\nnorth|8|storms|benfrank|||1||\n",
              "Cluster|ID|Name|TimeStart|TimeEnd|Flags|TRES|NodeName|Assocs\n"
              "north|1|jointwork|1790812801|1790820001|SPEC_NODES|cpu=8|cnode1|6,8,-7\n"
              "north|2|thunderweek|1790812802|1790820002|MAINT|cpu=4|cnode2|7\n",
              "Name|UsageFactor|MaxTRESPU\nlensqos|1|cpu=5\nkiteqos|2|license/kitelicense=1\npartqos|1|cpu=9\n",
              "ClusterName=north\nAccountingStorageTRES=gres/gpu,license/kitelicense\nNodeName=cnode[1-2] CPUs=8\n"
              "PartitionName=general Nodes=cnode1 QOS=partqos AllowQos=lensqos,kiteqos AllowAccounts=storms\n"
              "PartitionName=kitepart Nodes=cnode2 MaxTime=60 TRESBillingWeights=CPU=1,License/kitelicense=2\n",
              "Account|User|RawUsage\nroot||555001\n optics||111001\n  optics|adalove|111002\n storms||444001\n"
              "  storms|benfrank|444002\n storms|dorothy|0\n",
              "Cluster|NodeName|TimeStart|TimeEnd|StateRaw|TRES\nnorth||1790812803|1790820003|1|cpu=16\n"})
            sources.push_back(makePastedSource(text));
        return loadDataset(sources);
    }

    static QStringList findTokens(const SavedWorkspace& saved, const QString& tokens)
    {
        const QByteArray bytes = readExpandedWorkspace(saved.path());
        QStringList foundTokens = tokens.split(u' ');
        foundTokens.removeIf([&](const QString& token) { return !bytes.contains(token.toUtf8()); });
        return foundTokens;
    }

    static SavedWorkspace saveSubset(const std::vector<Filter>& filters)
    {
        return SavedWorkspace(loadTwoGroups(), {}, {.selection = {.filters = filters}});
    }

    /// Writes an unpacked archive of the export assistant with a job limit, and a reservation for each of
    /// `reservations`.
    Source writeExport(Time exportTime, int maxJobs, const QByteArray& reservations) const
    {
        const QDir directory(m_directory.filePath(QString::number(exportTime)));
        directory.mkpath(".");
        const QByteArray limit = maxJobs > 0 ? QByteArray::number(maxJobs) : QByteArray();
        const std::pair<const char*, QByteArray> files[] = {
            {"about.txt", "corehours-export=1\ncluster=north\ntaken=" + QByteArray::number(exportTime) + '\n'},
            {"accounts.txt", "ID|Account|ParentName|QOS|MaxJobs\n3|optics|root|normal|" + limit + '\n'},
            {"qos.txt", "Name|Priority|UsageFactor|MaxJobsPU\nnormal|0|1|" + limit + '\n'},
            {"config.txt",
             "ClusterName = north\nMaxJobCount = " + QByteArray::number(maxJobs) + "\nSLURM_VERSION = 26.11.2\n"},
            {"shares.txt", "Account|RawUsage\noptics|5\n"},
            {"reservations.txt", "ID|Name|TimeStart|TimeEnd\n" + reservations},
        };
        for (const auto& [name, content] : files)
            writeFileContent(directory.filePath(name), content);
        return {.path = directory.path()};
    }

    static inline const QString stormsTokens =
        "benfrank dorothy storms kitepart kiteqos kitelicense thunderweek 888001 444001 444002 555001";
    static inline const QString siteTokens = "north general kitepart lensqos kiteqos partqos cnode";

    QTemporaryDir m_directory;

private slots:
    void keepsEverythingInFullWorkspace()
    {
        const SavedWorkspace saved(loadTwoGroups());
        const QString tokens = stormsTokens + u' ' + siteTokens + " 1790812801 1790812803 777001";
        QCOMPARE(findTokens(saved, tokens), tokens.split(u' '));
        QCOMPARE(saved.reopen().data->sources.at(2).metadataCounts.reservationCount, 2U);
    }

    void subsetNamesNoOtherGroup_data()
    {
        QTest::addColumn<QString>("account");
        QTest::addColumn<bool>("exclude");
        QTest::newRow("inclusion") << "optics" << false;
        QTest::newRow("exclusion") << "storms" << true;
    }

    void subsetNamesNoOtherGroup()
    {
        QFETCH(QString, account);
        QFETCH(bool, exclude);
        const SavedWorkspace saved = saveSubset({{"account", {account}, exclude}});
        QCOMPARE(findTokens(saved, stormsTokens), QStringList());
        const QString ownTokens = "carol jointwork lensqos partqos 777001 111002";
        QCOMPARE(findTokens(saved, ownTokens), ownTokens.split(u' '));

        const ClusterMetadata metadata = saved.reopen().data->metadata;
        QCOMPARE(metadata.reservations.at(0).associationIds,
                 (std::vector<std::int64_t>{6, redactedAssociationId, redactedAssociationId}));
        const Reservation& foreign = metadata.reservations.at(1);
        QCOMPARE(foreign.range, (TimeRange{1790812802, 1790820002}));
        QCOMPARE(foreign.tres.cpuCount, 4U);
        QCOMPARE(foreign.flags, QStringList{"MAINT"});
    }

    void subsetOfOneUserOmitsColleagues()
    {
        QCOMPARE(findTokens(saveSubset({{"user", {"adalove"}}}), "carol jointwork 111001 111002"),
                 QStringList{"111002"});
    }

    void subsetsMergeWithoutLoss()
    {
        const SavedWorkspace optics = saveSubset({{"account", {"optics"}}}),
                             storms = saveSubset({{"account", {"storms"}}});
        const auto both = loadDataset({{.path = optics.path()}, {.path = storms.path()}});
        QCOMPARE(both->metadata.reservations.at(0).associationIds,
                 (std::vector<std::int64_t>{6, 8, redactedAssociationId}));

        const SavedWorkspace full(loadTwoGroups());
        const auto merged = loadDataset({{.path = full.path()}, {.path = optics.path()}});
        QCOMPARE(merged->metadata.reservations.at(1).name, "thunderweek");
        QCOMPARE(std::ranges::find(merged->metadata.associations, 3U, &Association::id)->qosNames.size(), 2);
    }

    void anonymizesEveryList()
    {
        const auto save = [](AnonymizationLevel level) { return SavedWorkspace(loadTwoGroups(), {}, {{}, level}); };
        const QString userTokens = "adalove benfrank carol dorothy kitelicense";
        const QString projectTokens = userTokens + " optics storms jointwork thunderweek";
        QCOMPARE(findTokens(save(AnonymizationLevel::Users), userTokens), QStringList());
        QCOMPARE(findTokens(save(AnonymizationLevel::All), projectTokens), QStringList());
        QCOMPARE(findTokens(save(AnonymizationLevel::Publish),
                            projectTokens + u' ' + siteTokens +
                                " 1790812801 1790820001 1790812803 1790820003 :111002 cpu=777001"),
                 QStringList());
    }

    void publicationKeepsStandardResourceSettings()
    {
        const auto data =
            loadText("GresTypes=gpu,kitefpga\nAccountingStorageTRES=cpu,gres/kitefpga\nNodeName=n1 CPUs=1\n");
        const auto published = Anonymizer(*data, AnonymizationLevel::Publish, "key").anonymize(*data);
        QCOMPARE(published->metadata.config.at(0).value, "cpu");
        QCOMPARE(published->metadata.config.at(1).value, "gpu");
    }

    void replacesIdsConsistently()
    {
        const auto anonymize = [](const Dataset& data) {
            return Anonymizer(data, AnonymizationLevel::All, "key").anonymize(data);
        };
        const auto data = anonymize(*loadTwoGroups());
        const Reservation& reservation = data->metadata.reservations.at(0);
        QVERIFY(reservation.id > 1000 && reservation.associationIds.at(0) > 1000 &&
                reservation.associationIds.at(2) < -1000);
        const auto denied =
            std::ranges::find(data->metadata.associations, Count(-reservation.associationIds.at(2)), &Association::id);
        QCOMPARE(denied->limits.grpTresMinutes, "cpu=888001");

        const Reservation repeated = anonymize(*data)->metadata.reservations.at(0);
        QCOMPARE(repeated.id, reservation.id);
        QCOMPARE(repeated.name, reservation.name);
        QCOMPARE(repeated.associationIds, reservation.associationIds);
    }

    void newestExportTakesPrecedence()
    {
        // Between the exports, `longer` was extended, `shorter` was cut, `plan` was postponed and the limits were
        // removed.
        const Source older = writeExport(1790000000, 5,
                                         "1|longer|1789990000|1790001000\n2|shorter|1789991000|1790009000\n"
                                         "3|plan|1790005000|1790006000\n4|past|1789000000|1789001000\n");
        const Source newer = writeExport(1790100000, 0,
                                         "1|longer|1789990000|1790002000\n2|shorter|1789991000|1790003000\n"
                                         "3|plan|1790007000|1790008000\n");
        const SavedWorkspace savedOlder(loadDataset({older})), savedNewer(loadDataset({newer}));
        for (const std::vector<Source>& sources :
             std::vector<std::vector<Source>>{{older, newer},
                                              {newer, older},
                                              {{.path = savedOlder.path()}, newer},
                                              {{.path = savedNewer.path()}, older}}) {
            const ClusterMetadata metadata = loadDataset(sources)->metadata;
            std::vector<Time> endTimes;
            endTimes.reserve(metadata.reservations.size());
            for (const Reservation& reservation : metadata.reservations)
                endTimes.push_back(reservation.range.to);
            QCOMPARE(endTimes, (std::vector<Time>{1789001000, 1790002000, 1790003000, 1790008000}));
            QCOMPARE(metadata.associations.at(0).limits, Limits());
            QCOMPARE(metadata.qos.at(0).limits, Limits());
            QCOMPARE(metadata.config.at(1).value, "0");
            QCOMPARE(metadata.shareSamples.size(), 2U);
            QCOMPARE(metadata.shareSamples.at(1).time, 1790100000U);
        }
    }

    void reportsLostLists()
    {
        const auto full = loadTwoGroups();
        Dataset reduced = *full;
        reduced.metadata.reservations.pop_back();
        reduced.metadata.controllerOutages.clear();
        reduced.metadata.qos.clear();
        reduced.metadata.config.clear();
        reduced.metadata.shareSamples.clear();
        const Workspace replacement = SavedWorkspace(std::make_shared<const Dataset>(std::move(reduced))).reopen();
        QCOMPARE(describeWorkspaceLoss({}, replacement, *full),
                 "1 controller outage, 1 reservation, 6 fair-share records, the QoS limits and Slurm's configuration");
    }
};

COREHOURS_TEST(PolicyMetadataTest)

} // namespace corehours::test

#include "policy_metadata_test.moc"
