// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_report.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>
#include <rapidcheck.h>

namespace corehours {
namespace {

/// Returns a null string if `data` has no such entry.
QString findConfigValue(const Dataset& data, const QString& key, const QString& partition = {})
{
    for (const ConfigEntry& entry : data.metadata.config) {
        if (entry.key == key && entry.partition == partition)
            return entry.value.isEmpty() ? "(empty)" : entry.value;
    }
    return {};
}

bool hasPolicyNote(const Dataset& data, const QString& text)
{
    return std::ranges::any_of(data.sources.back().notes,
                               [&](const ImportNote& note) { return note.reason.contains(text); });
}

/// Returns the fair share of each row of the account report, by `account/user`.
QMap<QString, double> computeFairShares(const std::shared_ptr<const Dataset>& data)
{
    const QueryEngine engine(data, {});
    const AccountTable table = buildAccountReport({engine, {}}, {});
    const auto column = std::ranges::find(table.metrics.columns, "fair_share", &ResultColumn::key);
    QMap<QString, double> shares;
    for (std::size_t i = 0; i < table.entries.size(); ++i)
        shares[table.entries[i].account + '/' + table.entries[i].user.value_or("")] =
            column == table.metrics.columns.end() ? unknown<double> : column->numbers[i];
    return shares;
}

const Source oneJobOfBen = test::makePastedSource(
    "JobID|Cluster|User|Account|State|Elapsed|AllocCPUS\n1|lab|ben|physics|COMPLETED|01:00:00|1\n");

} // namespace

class PolicyFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsHarborDirectory()
    {
        for (const QString release : {"22.05", "26.11"}) {
            const auto data = test::loadTestData({"slurm/harbor-" + release});
            QVERIFY(data->size() > 1000);
            QCOMPARE(data->clusters, QStringList{"harbor"});
            QCOMPARE(data->metadata.reservations.size(), 4U);
            QCOMPARE(data->metadata.qos.size(), 3U);
            QCOMPARE(data->metadata.associations.size(), 21U);
            QCOMPARE(data->metadata.shareSamples.size(), 21U);
            QCOMPARE(data->metadata.outages.size(), 2U);
        }
    }

    void readsRelease()
    {
        for (const QString file : {"version.txt", "config.txt", "nodes.txt"}) {
            QCOMPARE(test::loadTestData({"slurm/harbor-22.05/" + file})->sources.at(0).slurmRelease, "22.05.8");
            QCOMPARE(test::loadTestData({"slurm/harbor-26.11/" + file})->sources.at(0).slurmRelease, "26.11.2");
        }
    }

    void readsReservations()
    {
        const auto data = test::loadTestData({"slurm/harbor-26.11/reservations.txt"});
        QVERIFY(data->sources.at(0).notes.empty());
        QCOMPARE(data->metadata.reservations.at(2).associationIds, (std::vector<std::int64_t>{7, 6}));
        const Reservation& service = data->metadata.reservations.at(3);
        QCOMPARE(service.cluster, "harbor");
        QCOMPARE(service.id, 3U);
        QCOMPARE(service.name, "service");
        QCOMPARE(service.range, (TimeRange{1793775600, 1793791800})); // 08:00 to 12:30 in Amsterdam
        QCOMPARE(service.flags, QStringList({"MAINT", "SPEC_NODES"}));
        QCOMPARE(service.tres.cpuCount, 192U);
        QCOMPARE(service.nodeList, "cn[05-10]");

        const auto epoch = test::loadText("Name|TimeStart|TimeEnd|Assocs\nr|1793775600|Unknown|5,-9\n", "Asia/Tokyo");
        QCOMPARE(epoch->metadata.reservations.at(0).range, (TimeRange{1793775600, TimeRange::maxTime}));
        QCOMPARE(epoch->metadata.reservations.at(0).associationIds, (std::vector<std::int64_t>{5, -9}));
    }

    void readsReservationsWithoutNames()
    {
        const auto data = test::loadText("ID|TimeStart|TimeEnd|NodeName|Assocs\n1|1793775600|1793775700|n1|5\n");
        QCOMPARE(data->metadata.reservations.size(), 1U);
        QVERIFY(data->metadata.outages.empty());
    }

    void readsAssociationIdsAndLimits()
    {
        const auto data = test::loadTestData({"slurm/harbor-26.11/assoc.txt"});
        const auto turbines = std::ranges::find(data->metadata.associations, 8U, &Association::id);
        QCOMPARE(turbines->account, "turbines");
        QCOMPARE(turbines->limits, (Limits{.grpTresMinutes = "billing=900000"}));
        QCOMPARE(turbines->qosNames, QStringList({"grant", "normal", "urgent"}));
    }

    void keepsOnlyAllowedParameters()
    {
        const auto config = test::loadTestData({"slurm/harbor-26.11/config.txt"});
        QCOMPARE(findConfigValue(*config, "PriorityWeightFairshare"), "10000");
        QCOMPARE(findConfigValue(*config, "SchedulerParameters"), "bf_continue,bf_window=2880");
        QCOMPARE(findConfigValue(*config, "PreemptType"), "(empty)");
        for (const ConfigEntry& entry : config->metadata.config) {
            QCOMPARE(entry.cluster, "harbor");
            QVERIFY2(!entry.value.startsWith('/') && !entry.value.contains("localhost"), qPrintable(entry.key));
        }

        const auto conf = test::loadTestData({"slurm/harbor-26.11/slurm.conf"});
        QCOMPARE(findConfigValue(*conf, "PriorityDecayHalfLife"), "1-0");
        QCOMPARE(findConfigValue(*conf, "TRESBillingWeights", "gpu"), "CPU=1,GRES/gpu=16");
        QCOMPARE(findConfigValue(*conf, "Nodes", "gpu"), QString());
    }

    void readsPartitions()
    {
        for (const char* path : {"policy/partitions.txt", "policy/partitions-oneliner.txt"}) {
            const auto data = test::loadTestData({path});
            QCOMPARE(findConfigValue(*data, "TRESBillingWeights", "gpu"), "CPU=1,GRES/gpu=16");
            QCOMPARE(findConfigValue(*data, "MaxTime", "cpu"), "1-00:00:00");
            QCOMPARE(findConfigValue(*data, "QOS", "cpu"), "(empty)");
            QCOMPARE(findConfigValue(*data, "AllowAccounts", "cpu"), QString());
            QVERIFY(data->metadata.nodes.empty());
        }
        const auto conf =
            test::loadText("ClusterName=East\nprioritytype=priority/basic\nAccountingStoragePass=secret\n"
                           "NodeName=n1 CPUs=1\nPartitionName=DEFAULT MaxTime=60 State=UP\n"
                           "PartitionName=a Nodes=n1\nPartitionName=b Nodes=n1 MaxTime=5 PriorityTier=9\n");
        QCOMPARE(findConfigValue(*conf, "PriorityType"), "priority/basic");
        QCOMPARE(findConfigValue(*conf, "MaxTime", "a"), "60");
        QCOMPARE(findConfigValue(*conf, "MaxTime", "b"), "5");
        QCOMPARE(conf->metadata.config.size(), 7U);
        QCOMPARE(conf->metadata.config.back().cluster, "east");
    }

    void readsQos()
    {
        for (const char* path :
             {"slurm/harbor-22.05/qos.txt", "slurm/harbor-26.11/qos.txt", "policy/qos-default.txt"}) {
            const auto data = test::loadTestData({path});
            const std::vector<Qos>& qos = data->metadata.qos;
            QCOMPARE(qos.size(), 3U);
            QCOMPARE(qos[0].flags, QStringList{"NoDecay"});
            const bool isFixedWidth = QString(path).contains("default");
            QCOMPARE(qos[0].limits.grpTresMinutes, isFixedWidth ? "cpu=360000" : "cpu=360000,gres/gpu=6000");
            QCOMPARE(hasPolicyNote(*data, "truncated"), isFixedWidth);
            QCOMPARE(qos[1].limits, (Limits{.maxTresPerUser = "cpu=160"}));
            QCOMPARE(qos[2].limits, (Limits{.maxJobsPerUser = 2}));
            QCOMPARE(qos[2].usageFactor, 2);
            QCOMPARE(qos[2].priority, 10U);
        }
        const auto resaved =
            test::loadText("Our QoS;;;\r\nname;usagefactor;MaxWall;MaxJobsPU\r\nlong;0,5;2-00:00:00;many\r\n");
        QCOMPARE(resaved->metadata.qos.at(0).usageFactor, 0.5);
        QCOMPARE(resaved->metadata.qos.at(0).limits, (Limits{.maxWallPerJob = 172800}));
        QVERIFY(hasPolicyNote(*resaved, "malformed"));
    }

    void readsShares()
    {
        const auto data = test::loadTestData({"slurm/harbor-26.11/sshare_2026-11-06T00.txt"});
        const auto juno = std::ranges::find(data->metadata.shareSamples, "juno", &ShareSample::user);
        QCOMPARE(juno->account, "logistics");
        QCOMPARE(juno->rawUsage, 6871404);
        QCOMPARE(juno->fairShare, 0.076923);
        QCOMPARE(juno->levelFs, 0.864209);
        QVERIFY(juno->usedTresMinutes.startsWith("cpu=98217,mem=300534331,"));
        QVERIFY(!isKnown(juno->time));
        QVERIFY(std::isinf(std::ranges::find(data->metadata.shareSamples, "root", &ShareSample::user)->levelFs));

        QCOMPARE(test::loadText("Account;RawUsage\na;845,535\n")->metadata.shareSamples.at(0).rawUsage, 845535);

        // `pia` has an association with each of two partitions.
        QCOMPARE(test::loadTestData({"policy/sshare-long.txt"})->metadata.shareSamples.size(), 23U);
        QVERIFY(hasPolicyNote(*test::loadTestData({"policy/sshare-default.txt"}), "Partition column"));
    }

    void readsFixedWidthLists()
    {
        const auto associations = test::loadTestData({"policy/assoc-default.txt"});
        QCOMPARE(associations->sources.at(0).countSkippedRows(), 1U); // `longnamed+`
        const auto pia = std::ranges::find(associations->metadata.associations, "gpu", &Association::partition);
        QCOMPARE(pia->limits, (Limits{.maxWallPerJob = 86400, .maxJobsPerUser = 3}));

        const auto reservations = test::loadTestData({"policy/reservations-default.txt"});
        QCOMPARE(reservations->metadata.reservations.at(3).range.length(), 16200U);
        QVERIFY(hasPolicyNote(*reservations, "no Flags column"));
        const auto merged =
            test::loadTestData({"slurm/harbor-22.05/reservations.txt", "policy/reservations-default.txt"});
        QCOMPARE(merged->metadata.reservations.size(), 4U);
        QVERIFY(merged->metadata.reservations.at(3).flags.contains("MAINT"));
    }

    void skipsMalformedReservations()
    {
        const auto data = test::loadText("Name|TimeStart|TimeEnd|TRES|Assocs\n"
                                         "a|soon|1793775600|cpu=1|\nb|1793775600|1793775500|cpu=1|\n"
                                         "c|1793775600|1793775700|cpu=1|7,x\nd|1793775600|1793775700|cpu=1+|7\n");
        QVERIFY(data->metadata.reservations.empty());
        QCOMPARE(data->sources.at(0).countSkippedRows(), 4U);
    }

    void sumsSharesOverPartitions()
    {
        const Source list = test::makePastedSource("Cluster|ID|Account|User|Partition|ParentName|Share\n"
                                                   "lab|3|physics|||root|1\nlab|4|physics|ada|||4\n"
                                                   "lab|5|physics|ben|cpu||1\nlab|6|physics|ben|gpu||3\n");
        const Source listWithoutPartitions = test::makePastedSource("Cluster|Account|User|Share\nlab|physics|ben|3\n");
        const auto data = loadDataset({oneJobOfBen, listWithoutPartitions, list});
        QCOMPARE(data->metadata.associations.size(), 4U);
        QCOMPARE(computeFairShares(data)["physics/ben"], 0.5);
    }

    void showsFormerMembersOnlyWithUsage()
    {
        const Source unmarkedList{.path = test::getTestDataPath("faults/accounts-with-deleted.txt")};
        const auto data = loadDataset({oneJobOfBen, unmarkedList});
        const QMap<QString, double> shares = computeFairShares(data);
        QCOMPARE(shares.keys(), QStringList({"physics/", "physics/ben", "root/", "root/root", "science/"}));
        QVERIFY(std::ranges::none_of(shares, isKnown<double>));
        QVERIFY(hasPolicyNote(*data, "former members"));

        const Source markedList = test::makePastedSource(
            "Cluster|Account|User|Share|Flags\nlab|physics||1|\nlab|physics|ada|1|\nlab|physics|ben|1|Deleted\n");
        for (const auto& sources :
             {std::vector{oneJobOfBen, unmarkedList, markedList}, std::vector{oneJobOfBen, markedList, unmarkedList}}) {
            const QMap<QString, double> markedShares = computeFairShares(loadDataset(sources));
            QCOMPARE(markedShares["physics/ada"], 1);
            QVERIFY(!isKnown(markedShares["physics/ben"]));
        }
    }

    void loadsOrRejectsCorruptFiles()
    {
        QVERIFY(rc::check([] {
            QByteArray text = test::readTestData(*rc::gen::element<const char*>(
                "slurm/harbor-26.11/reservations.txt", "slurm/harbor-26.11/qos.txt", "slurm/harbor-26.11/config.txt",
                "policy/partitions.txt", "policy/sshare-default.txt", "policy/qos-default.txt"));
            for (int mutationIndex = 0; mutationIndex < 8; ++mutationIndex) {
                text[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()))] =
                    *rc::gen::elementOf(std::string("|\"+,-=\n 9"));
            }
            const QString errorMessage = test::getLoadErrorMessage({test::makePastedSource(text)});
            RC_ASSERT(errorMessage.isEmpty() || errorMessage.startsWith("pasted text: "));
        }));
    }
};

COREHOURS_TEST(PolicyFilesTest)

} // namespace corehours

#include "policy_files_test.moc"
