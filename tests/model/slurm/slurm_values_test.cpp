// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/host_list.h"
#include "model/slurm/job_id.h"
#include "model/slurm/job_state.h"
#include "model/slurm/tres.h"
#include "model/slurm/values.h"
#include "tests/support/suite.h"

#include <QTest>

#include <rapidcheck.h>

#include <set>

namespace corehours::test {

class SlurmValuesTest : public QObject {
    Q_OBJECT

    using HostNames = std::vector<std::string>;

private slots:
    void parsesAndFormatsDurations()
    {
        QCOMPARE(parseDuration("05:57:50"), 21'470'000'000U);
        QCOMPARE(parseDuration("1-16:00:00"), 144'000'000'000U);
        QCOMPARE(parseDuration("22:53.824"), 1'373'824'000U);
        for (const char* text : {"", "INVALID", "1-04:33:4+"})
            QCOMPARE(parseDuration(text), unknown<Micros>);
        for (const char* text : {"12", "1-02:03", "00:61:00", "COMPLETED", "1:2:3"})
            QVERIFY2(!parseDuration(text), text);

        QVERIFY(rc::check([](std::uint32_t seconds) {
            const QString timeOfDay = QTime(0, 0).addSecs(int(seconds % 86400)).toString("HH:mm:ss");
            const std::string text =
                (seconds < 86400 ? timeOfDay : QString("%1-%2").arg(seconds / 86400).arg(timeOfDay)).toStdString();
            RC_ASSERT(formatClock(seconds) == text);
            RC_ASSERT(parseDuration(text).value() == seconds * microsPerSecond);
        }));
    }

    void parsesTimeLimits()
    {
        QCOMPARE(parseTimeLimit("1-00:00:00"), 86400U);
        QCOMPARE(parseTimeLimit("1440"), 86400U);
        QCOMPARE(parseTimeLimit("UNLIMITED"), unlimitedTime);
        QCOMPARE(parseTimeLimit("Partition_Limit"), partitionTimeLimit);
        QCOMPARE(parseTimeLimit("INVALID"), unknown<Seconds>);
        QVERIFY(!parseTimeLimit("soon"));
    }

    void parsesSizesAndExitCodes()
    {
        QCOMPARE(parseScaled("5548312K"), 5'681'471'488U);
        QCOMPARE(parseScaled("1.50G"), 1'610'612'736U);
        QCOMPARE(parseScaled("1,50G"), 1'610'612'736U);
        QCOMPARE(parseScaled("0"), 0U);
        QCOMPARE(parseEnergy("1.23K"), 1230U);
        for (const char* text : {"16?", "18446744073709551614", "17179869184G", ""})
            QCOMPARE(parseScaled(text), unknown<Bytes>);
        for (const char* text : {"1,500K", "5X", "K", "-4"})
            QVERIFY2(!parseScaled(text), text);

        QCOMPARE(parseMemoryRequest("1.50Gn")->size, 1536U);
        QCOMPARE(parseMemoryRequest("4000Mc")->basis, MemoryBasis::PerCpu);
        QCOMPARE(parseMemoryRequest("0n")->size, unknown<Mebibytes>);
        QCOMPARE(parseExitCode("1:15"), 0x010f);
    }

    void countsGpusOnce()
    {
        QCOMPARE(parseTres("cpu=4,gres/gpu:a100=2,gres/gpu=2,mem=16G").gpuCount, 2U);
        QCOMPARE(parseTres("cpu=4,gres/gpu:a100=2,gres/gpu:v100=1").gpuCount, 3U);
        QCOMPARE(parseTres("cpu=4,gres/gpumem=40G,gres/gpuutil=90,gres/shard=8").gpuCount, 0U);
        QCOMPARE(parseTres("billing=1,cpu=4,gr+").gpuCount, unknown<Count>);
        QCOMPARE(parseTres("billing=1,cpu=12+").cpuCount, unknown<Count>);
        QCOMPARE(parseTres("cpu=1,gres/gpu=3,gres/gpu:a100_3g.20gb=1").gpuTypes,
                 (std::vector<GpuCount>{{"", 2}, {"a100_3g.20gb", 1}}));
        QCOMPARE(parseGresGpus("gpu:a100:4(S:0,1),shard:64,gpu:2"), (std::vector<GpuCount>{{"", 2}, {"a100", 4}}));
        QVERIFY(parseGresGpus("(null)").empty());
    }

    void expandsHostLists()
    {
        QCOMPARE(expandHosts("n[01-03,7]"), HostNames({"n01", "n02", "n03", "n7"}));
        QCOMPARE(expandHosts("r[1-2]n[9-10]-ib, x"), HostNames({"r1n9-ib", "r1n10-ib", "r2n9-ib", "r2n10-ib", "x"}));
        for (const char* hostList :
             {"n[1-999999999]", "a[1-2000]b[1-2000]", "n[3-1]", "n[1", "n]", "n[]", "n[1,]", "cpu[01-0+"})
            QVERIFY2(!expandHosts(hostList), hostList);

        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& ranges) {
            HostNames expected;
            QStringList items;
            for (const auto& [first, length] : ranges) {
                items.append(QString::asprintf("%03d-%03d", first, first + length % 5));
                for (int number = first; number <= first + length % 5; ++number)
                    expected.push_back(QString::asprintf("cn%03d", number).toStdString());
            }
            const std::string hostList = ranges.empty() ? "" : "cn[" + items.join(',').toStdString() + ']';
            RC_ASSERT(expandHosts(hostList).value() == expected);
            RC_ASSERT(countHosts(hostList).value() == expected.size());
        }));
    }

    void sortsNamesInNaturalOrder()
    {
        HostNames names = {"cn10", "cn2", "cn", "b", "cn02", "cn2a"};
        std::ranges::sort(names, isNaturallyLess);
        QCOMPARE(names, HostNames({"b", "cn", "cn02", "cn2", "cn2a", "cn10"}));
    }

    void parsesJobIds()
    {
        const JobId step = parseJobId("123+0.2+1").value();
        QCOMPARE(std::tuple(step.kind, step.number, step.index, formatStepId(step.step), step.stepComponent),
                 std::tuple(IdKind::Component, 123U, 0U, std::string("2"), 1U));
        QCOMPARE(parseJobId("123_7.batch")->index, 7U);
        QCOMPARE(parseJobId("21541423.ex+")->step, externStep);
        QCOMPARE(parseJobId("123_[1-5,9%4]")->taskList, "1-5,9%4");
        QCOMPARE(parseJobId("123456789_1+")->kind, IdKind::None);
        for (const char* text : {"x", "12_", "12.bogus", "12 13", "99999999999"})
            QVERIFY2(!parseJobId(text), text);
    }

    void parsesTaskLists()
    {
        QCOMPARE(parseTaskList("0-90:10").front().size(), 10U);
        QCOMPARE(parseTaskList("1-5,9,11-2...").size(), 2U);
        QCOMPARE(convertMaskToTaskList("0x7E", 2), "1-6%2");

        QVERIFY(rc::check([](std::uint64_t mask) {
            std::uint64_t actualMask = 0;
            for (const TaskRange& range :
                 parseTaskList(convertMaskToTaskList("0x" + QString::number(mask, 16).toStdString(), 0))) {
                for (Count task = range.first; task <= range.last; ++task)
                    actualMask |= std::uint64_t(1) << task;
            }
            RC_ASSERT(actualMask == mask);
        }));
    }

    void normalizesStates()
    {
        for (const char* text : {"CANCELLED by 5012", "CANCELLED+", "cancelled", "CA"})
            QCOMPARE(canonicalizeState(text), "CANCELLED");
        QCOMPARE(canonicalizeState("OUT_OF_ME+"), "OUT_OF_MEMORY");
        QCOMPARE(canonicalizeState("Stage out"), "Stage out");
        QCOMPARE(decodeStateNumber(1024), "REQUEUED");
        QCOMPARE(decodeStateNumber(11), "OUT_OF_MEMORY");
    }
};

COREHOURS_TEST(SlurmValuesTest)

} // namespace corehours::test

#include "slurm_values_test.moc"
