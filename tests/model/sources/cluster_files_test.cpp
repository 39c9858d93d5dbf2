// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>
#include <rapidcheck.h>

namespace corehours {
namespace {

/// Returns one line per node, sorted: `name cpus memory gpus threads partitions`. Unknown values are `?`.
QStringList formatDatasetNodes(const Dataset& data)
{
    const auto formatKnownCount = [](Count value) { return isKnown(value) ? QString::number(value) : "?"; };
    QStringList lines;
    for (const Node& node : data.metadata.nodes) {
        lines << QStringList{node.name,
                             formatKnownCount(node.cpuCount),
                             formatKnownCount(node.memory),
                             formatKnownCount(node.gpuCount),
                             formatKnownCount(node.threadsPerCore),
                             node.partitions.join(',')}
                     .join(' ')
                     .trimmed();
    }
    lines.sort();
    return lines;
}

QStringList loadAndFormatNodes(const QByteArray& text)
{
    return formatDatasetNodes(*test::loadText(text));
}

QString getClusterFileError(const QByteArray& text)
{
    return test::getLoadErrorMessage({test::makePastedSource(text)});
}

/// The nodes defined in the slurm.conf of the `lab` cluster.
const QStringList expectedLabNodes{
    "cpu01 8 16000 0 1 batch", "cpu02 8 16000 0 1 batch",     "cpu03 16 32000 0 1 batch",     "gpu01 8 64000 4 1 gpu",
    "gpu02 8 64000 2 1 gpu",   "idle01 32 128000 0 1 bigmem", "smt01 8 8000 0 2 scavenge,smt"};

} // namespace

class ClusterFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsSameNodesFromEveryFormat_data()
    {
        QTest::addColumn<QString>("path");
        QStringList paths{"slurm/26.05/scontrol-nodes.json", "nodes/scontrol-oneliner.txt", "nodes/sinfo-all.txt"};
        for (const QString release : {"20.11", "22.05", "26.05"}) {
            for (const char* file : {"slurm.conf", "scontrol-nodes.txt", "sinfo.txt"})
                paths << "slurm/" + release + '/' + file;
        }
        for (const QString& path : paths)
            QTest::newRow(qPrintable(path)) << path;
    }

    void readsSameNodesFromEveryFormat()
    {
        QFETCH(QString, path);
        const auto data = test::loadTestData({path});
        QCOMPARE(formatDatasetNodes(*data), expectedLabNodes);
        QCOMPARE(data->sources.at(0).nodeCount, 7U);
        QVERIFY(data->sources.at(0).notes.empty());
    }

    void leavesMissingFieldsUnknown()
    {
        QCOMPARE(formatDatasetNodes(*test::loadTestData({"slurm/26.05/sinfo-long.txt"})).at(3),
                 "gpu01 8 64000 ? 1 gpu");
        QCOMPARE(formatDatasetNodes(*test::loadTestData({"nodes/sinfo-format.txt"})).at(3), "gpu01 8 64000 4 ? gpu");
        QCOMPARE(loadAndFormatNodes("NODELIST CPUS MEMORY\nn[1-2] 8+ 8000+\nn3 1K 2000\n"),
                 QStringList({"n1 ? ? ? ?", "n2 ? ? ? ?", "n3 1024 2000 ? ?"}));
        QCOMPARE(loadAndFormatNodes("NodeName=a1 CfgTRES=cpu=64,mem=500G,gres/gpu=4,gres/gpu:a100=4\n"),
                 QStringList{"a1 64 512000 4 ?"});
    }

    void appliesSlurmConfSemantics()
    {
        QCOMPARE(loadAndFormatNodes("PartitionName=DEFAULT Nodes=ALL\nPartitionName=all\n"
                                    "PartitionName=big Nodes=fat,a1\nNodeSet=fat Feature=large\n"
                                    "nodename=default Sockets=2 CoresPerSocket=4 # RealMemory=5\n"
                                    "NodeName=a1\n"
                                    "NodeName=DEFAULT RealMemory=900 ThreadsPerCore=2\n"
                                    "NodeName=b1 Gres=gpu:a:1,gpu:b:2,shard:8 \\\n  Features=\"x,large\"\n"
                                    "NodeName=c1 Procs=8\n"
                                    "NodeName=d1 CoreSpecCount=1\n"
                                    "NodeName=e1 Boards=2 SocketsPerBoard=2\n"
                                    "NodeName=f1 State=FUTURE\n"),
                 QStringList({"a1 8 ? 0 1 all,big", "b1 16 900 3 2 all,big", "c1 8 900 0 1 all", "d1 14 900 0 2 all",
                              "e1 32 900 0 2 all"}));
    }

    void ignoresKeyValuePairsInFreeText()
    {
        QCOMPARE(loadAndFormatNodes(
                     "NodeName=n1 CPUTot=4\n Gres=(null)\n RealMemory=100\n Reason=set Gres=gpu:8 CPUTot=1\n"),
                 QStringList{"n1 4 100 0 ?"});
        QCOMPARE(loadAndFormatNodes("NODELIST CPUS REASON\nn1 4 bad power supply\n"), QStringList{"n1 4 ? ? ?"});
        QVERIFY(getClusterFileError("NodeName=n1 Name=gpu File=/dev/nvidia0\n").contains("another kind"));
    }

    void readsSpreadsheetCsv()
    {
        QCOMPARE(loadAndFormatNodes(
                     "Our nodes,,\r\n\"NODELIST\",\"GRES\",\"CPUS\"\r\ng1,\"gpu:2(S:0,1),shard:4\",8\r\n,,\r\n"),
                 QStringList{"g1 8 ? 2 ?"});
    }

    void readsAnsiEscapesAndLocalizedText()
    {
        QCOMPARE(loadAndFormatNodes("NodeName=n1\u00a0CPUs=4\u00a0RealMemory=100\n"), QStringList{"n1 4 100 0 1"});
        QCOMPARE(loadAndFormatNodes("\x1b[1mNODELIST CPUS\x1b[0m\n\x1b[31mn1\x1b[m\x1b[K 4\n"),
                 QStringList{"n1 4 ? ? ?"});
        QCOMPARE(loadAndFormatNodes("NODELIST;MEMORY\nn1;16.000\nn2;1,536,000\n"),
                 QStringList({"n1 ? 16000 ? ?", "n2 ? 1536000 ? ?"}));
        QCOMPARE(test::loadText("NodeName= CPUs=4\n")->sources.at(0).countSkippedRows(), 1U);
    }

    void separatesNodesByCluster()
    {
        const auto data = test::loadText("CLUSTER: east\nNODELIST CPUS\nn1 4\n\nCLUSTER: west\nNODELIST CPUS\nn1 8\n");
        QCOMPARE(data->metadata.nodes.size(), 2U);
        for (const Node& node : data->metadata.nodes)
            QCOMPARE(node.cpuCount, node.cluster == "east" ? 4U : 8U);
    }

    void rejectsOversizedHostListsAndSkipsMalformedRows()
    {
        QVERIFY(getClusterFileError("NodeName=n[1-999999999] CPUs=1\n").contains("line 1 names more nodes"));
        QVERIFY(getClusterFileError("NODELIST CPUS\nr[1-9999]n[1-9999] 1\n").contains("line 2 names more nodes"));
        QVERIFY(getClusterFileError(test::readTestData("slurm/26.05/scontrol-nodes.json").left(9000))
                    .contains("cut short"));

        const auto data = test::loadText("NODELIST|CPUS\nn[1-|4\nn2\nn3|4\n");
        QCOMPARE(formatDatasetNodes(*data), QStringList{"n3 4 ? ? ?"});
        QCOMPARE(data->sources.at(0).countSkippedRows(), 2U);
    }

    void readsEvents()
    {
        const auto data = test::loadTestData({"slurm/season/events.txt"});
        QCOMPARE(data->metadata.events.size(), 1U);
        QCOMPARE(data->metadata.outages.size(), 1U);
        // The expected timestamps are from the `season` database dump.
        QCOMPARE(data->metadata.events[0].range, (TimeRange{1788213600, TimeRange::maxTime}));
        QCOMPARE(data->metadata.events[0].totals.gpuCount, 48U);
        QCOMPARE(data->metadata.outages[0].range, (TimeRange{1793487600, 1794351600}));
        QCOMPARE(data->metadata.outages[0].node, "cn0012");

        const auto fixedWidth = test::loadTestData({"nodes/events-default.txt"});
        QVERIFY(fixedWidth->metadata.events.empty());
        QCOMPARE(fixedWidth->metadata.outages.back().reason, "maintenance");
        QCOMPARE(fixedWidth->metadata.outages.back().range.length(), 23U);
    }

    void readsAccountTree()
    {
        for (const char* path : {"slurm/20.11/assoc.txt", "slurm/26.05/assoc.txt"}) {
            QCOMPARE(test::loadTestData({path})->accounts.getAncestry("lab", "physics"),
                     QStringList({"physics", "science", "root"}));
        }
        const auto data = test::loadTestData({"nodes/assoc-tree.txt"});
        QCOMPARE(data->metadata.associations.size(), 13U);
        QVERIFY(data->sources.at(0).notes.at(0).reason.contains("ParentName"));
    }

    void loadsOrRejectsCorruptFiles()
    {
        QVERIFY(rc::check([] {
            QByteArray text = test::readTestData(*rc::gen::element<const char*>(
                "slurm/26.05/slurm.conf", "slurm/26.05/sinfo-long.txt", "slurm/26.05/events.txt",
                "slurm/26.05/scontrol-nodes.txt", "nodes/events-default.txt", "slurm/26.05/assoc.txt"));
            for (int mutationIndex = 0; mutationIndex < 8; ++mutationIndex) {
                text[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()))] =
                    *rc::gen::elementOf(std::string("|\"[],-=\\\n #9"));
            }
            const QString errorMessage = getClusterFileError(text);
            RC_ASSERT(errorMessage.isEmpty() || errorMessage.startsWith("pasted text: "));
        }));
    }
};

COREHOURS_TEST(ClusterFilesTest)

} // namespace corehours

#include "cluster_files_test.moc"
