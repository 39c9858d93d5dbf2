// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/reference_cluster.h"

#include "tests/support/datasets.h"

namespace corehours::test {
namespace {

constexpr char referenceClusterJobs[] =
    "JobID|User|Account|Partition|State|Submit|Eligible|Start|End|"
    "Elapsed|Timelimit|NodeList|ReqTRES|AllocTRES|TotalCPU|ConsumedEnergyRaw|TRESUsageInTot\n"
    "1|ada|physics|cpu|COMPLETED|2026-03-02T00:55:00|2026-03-02T00:55:00|2026-03-02T01:00:00|2026-03-02T11:00:00|"
    "10:00:00|12:00:00|c1|cpu=4,mem=16G,node=1|cpu=4,mem=16G,node=1|1-10:00:00||\n"
    "1.0||physics||COMPLETED|2026-03-02T01:00:00|2026-03-02T01:00:00|2026-03-02T01:00:00|2026-03-02T11:00:00|"
    "10:00:00||c1||cpu=4,mem=16G,node=1|1-10:00:00||mem=12G\n"
    "2|ada|physics|cpu|COMPLETED|2026-03-02T16:00:00|2026-03-02T19:40:00|2026-03-02T20:00:00|2026-03-03T04:00:00|"
    "08:00:00|1-00:00:00|c[1-2]|cpu=16,mem=32G,node=2|cpu=16,mem=32G,node=2|1-08:00:00|36000000|\n"
    "2.0||physics||COMPLETED|2026-03-02T20:00:00|2026-03-02T20:00:00|2026-03-02T20:00:00|2026-03-03T04:00:00|"
    "08:00:00||c[1-2]||cpu=16,mem=32G,node=2|1-08:00:00|36000000|mem=4G\n"
    "3|ben|chemistry|gpu|COMPLETED|2026-03-03T00:30:00|2026-03-03T00:30:00|2026-03-03T02:00:00|2026-03-03T07:00:00|"
    "05:00:00|08:00:00|g1|cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=32G,node=1|cpu=8,gres/gpu:a100=2,gres/"
    "gpu=2,mem=32G,node=1|22:00:00||\n"
    "3.0||chemistry||COMPLETED|2026-03-03T02:00:00|2026-03-03T02:00:00|2026-03-03T02:00:00|2026-03-03T07:00:00|"
    "05:00:00||g1||cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=32G,node=1|22:00:00||gres/gpuutil=130,mem=14G\n"
    "4|ben|chemistry|cpu|FAILED|2026-03-03T00:40:00|2026-03-03T00:40:00|2026-03-03T12:00:00|2026-03-03T15:00:00|"
    "03:00:00|2-00:00:00|c2|cpu=1,mem=4G,node=1|cpu=2,mem=4G,node=1|00:18:00||\n"
    "4.0||chemistry||FAILED|2026-03-03T12:00:00|2026-03-03T12:00:00|2026-03-03T12:00:00|2026-03-03T15:00:00|"
    "03:00:00||c2||cpu=2,mem=4G,node=1|00:18:00||mem=1G\n"
    "5|cy|biophysics|gpu|TIMEOUT|2026-03-04T07:20:00|2026-03-04T07:20:00|2026-03-04T08:00:00|2026-03-04T12:00:00|"
    "04:00:00|04:00:00|g2|cpu=1,gres/gpu:v100=1,gres/gpu=1,mem=8G,node=1|cpu=1,gres/gpu:v100=1,gres/"
    "gpu=1,mem=8G,node=1|05:00:00||\n"
    "5.0||biophysics||CANCELLED|2026-03-04T08:00:00|2026-03-04T08:00:00|2026-03-04T08:00:00|2026-03-04T12:00:00|"
    "04:00:00||g2||cpu=1,gres/gpu:v100=1,gres/gpu=1,mem=8G,node=1|05:00:00||gres/gpuutil=15,mem=6656M\n"
    "6|cy|physics|cpu|COMPLETED|2026-03-04T13:59:40|2026-03-04T13:59:40|2026-03-04T14:00:00|2026-03-04T20:00:00|"
    "06:00:00|1-00:00:00|x1|cpu=3,mem=3G,node=1|cpu=3,mem=3G,node=1|00:00:00||\n"
    "7|dee|chemistry|cpu|CANCELLED|2026-03-04T09:00:00|2026-03-04T09:00:00|None|2026-03-04T12:00:00|"
    "00:00:00|01:00:00|None assigned|cpu=8,mem=16G,node=1||00:00:00||\n";

constexpr char referenceClusterNodes[] = "NodeName=c[1-3] CPUs=8 RealMemory=32768\n"
                                         "NodeName=g1 CPUs=16 RealMemory=65536 Gres=gpu:a100:4\n"
                                         "NodeName=g2 CPUs=8 RealMemory=32768 Gres=gpu:v100:2\n"
                                         "PartitionName=cpu Nodes=c[1-3]\n"
                                         "PartitionName=gpu Nodes=g[1-2]\n";

constexpr char referenceClusterAccounts[] = "Account|User|ParentName|Share\n"
                                            "root|||1\n"
                                            "physics||root|1\n"
                                            "biophysics||physics|1\n"
                                            "chemistry||root|1\n";

constexpr char referenceClusterEvents[] =
    "NodeName|TimeStart|TimeEnd|State|TRES|Reason\n"
    "c3|2026-03-03T06:00:00|2026-03-03T18:00:00|DOWN|cpu=8,mem=32G|disk failure\n";

Site makeReferenceSite()
{
    return {
        .rates = {{.cpu = 0.5, .gpu = 2}, {.gpuType = "a100", .gpu = 3}},
        .currency = "EUR",
        .energy = {.pue = 1.5, .wattsPerCore = 10, .wattsPerGpu = 200, .wattsPerGibibyte = 0.5, .gramsCo2PerKwh = 400},
        .includesAllUsers = true};
}

QByteArray makePercentileJobs()
{
    const auto formatMinutes = [](int minutes) { return QTime(0, 0).addSecs(60 * minutes).toString("HH:mm:ss"); };
    QString text = "JobID|State|Submit|Start|End|Elapsed|AllocCPUS\n";
    for (int job = 1; job <= 20; ++job)
        text += QString("%1|COMPLETED|2026-03-02T00:00:00|2026-03-02T%2|2026-03-02T%3|%4|1\n")
                    .arg(QString::number(job), formatMinutes(job), formatMinutes(3 * job), formatMinutes(2 * job));
    return text.toUtf8();
}

} // namespace

const QueryEngine& getReferenceEngine()
{
    static const QueryEngine engine(
        loadDataset({makePastedSource(referenceClusterJobs), makePastedSource(referenceClusterNodes),
                     makePastedSource(referenceClusterAccounts), makePastedSource(referenceClusterEvents)},
                    makeLoadOptions("UTC")),
        makeReferenceSite());
    return engine;
}

const QueryEngine& getPercentileEngine()
{
    static const QueryEngine engine(loadText(makePercentileJobs()));
    return engine;
}

const QueryEngine& getHarborEngine()
{
    static const QueryEngine engine(
        loadTestData({"slurm/harbor-26.11/slurmdbd.sql.zst", "slurm/harbor-26.11/slurm.conf"}));
    return engine;
}

} // namespace corehours::test
