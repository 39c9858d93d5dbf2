// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/chart_fixtures.h"

#include "tests/support/datasets.h"

namespace corehours::test {

const QueryEngine& getSixJobEngine()
{
    static const QByteArray jobs = "JobID|User|Account|Partition|State|Submit|Eligible|Start|End|Elapsed|Timelimit|"
                                   "AllocCPUS|NodeList|AllocTRES|TotalCPU|MaxRSS|NTasks\n"
                                   "1|ada|bio|short|COMPLETED|2026-03-01T00:00:00|2026-03-01T00:00:00|2026-03-01T00:00:"
                                   "05|2026-03-01T10:00:05|10:00:00|20:00:00|4|a|cpu=4,mem=8G,node=1|1-16:00:00||\n"
                                   "1.batch||bio||COMPLETED|2026-03-01T00:00:05|2026-03-01T00:00:05|2026-03-01T00:00:"
                                   "05|2026-03-01T10:00:05|10:00:00||4|a|cpu=4,mem=8G,node=1|1-16:00:00|2G|1\n"
                                   "2|ada|bio|long|COMPLETED|2026-03-01T20:00:00|2026-03-01T21:59:40|2026-03-01T22:00:"
                                   "00|2026-03-02T03:00:00|05:00:00|20:00:00|2|a|cpu=2,mem=4G,node=1|02:30:00||\n"
                                   "3|ben|<b>R&D</"
                                   "b>|long|FAILED|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T10:00:00|2026-03-"
                                   "02T12:00:00|02:00:00|20:00:00|8|a,b|cpu=8,mem=8G,node=2|20:00:00||\n"
                                   "4|ben|<b>R&D</"
                                   "b>|short|TIMEOUT|2026-03-03T08:00:00|2026-03-03T08:00:00|2026-03-03T08:00:05|2026-"
                                   "03-03T12:00:05|04:00:00|04:00:00|1|b|cpu=1,mem=1G,node=1|01:00:00||\n"
                                   "5|cy|bio|short|COMPLETED|2026-03-04T08:00:00|2026-03-04T08:00:00|2026-03-04T08:20:"
                                   "00|2026-03-04T18:20:00|10:00:00|20:00:00|1|b|cpu=1,mem=1G,node=1|00:00:00||\n"
                                   "6|cy|bio|short|CANCELLED|2026-03-04T09:00:00|2026-03-04T09:00:00|None|2026-03-"
                                   "04T09:30:00|00:00:00|20:00:00|1|None assigned||00:00:00||\n";
    static const QByteArray nodes =
        "NodeName=a,b,c CPUs=10 RealMemory=10240\nPartitionName=short Nodes=a,b,c\nPartitionName=long Nodes=a,b\n";
    static const QueryEngine engine(
        loadDataset({makePastedSource(jobs), makePastedSource(nodes)}, makeLoadOptions("UTC")));
    return engine;
}

const QueryEngine& getSeasonEngine()
{
    static const QueryEngine engine(loadTestData({"slurm/season/slurmdbd.sql.zst", "slurm/season/slurm.conf"}));
    return engine;
}

QByteArray makeOneJobPerUserText(int userCount, const QByteArray& namePrefix)
{
    QByteArray text = "JobID|User|Account|Partition|State|Submit|Start|End|Elapsed|AllocCPUS|NodeList|TotalCPU\n";
    for (int i = 0; i < userCount; ++i) {
        const QByteArray number = QByteArray::number(i).rightJustified(2, '0');
        const QByteArray cpus = QByteArray::number(i + 1);
        text += cpus + '|' + namePrefix + number + '|' + namePrefix + "acct" + QByteArray::number(i % 4) +
                "|main|COMPLETED|2026-03-01T00:00:00|2026-03-01T01:00:00|2026-03-01T02:00:00|01:00:00|" + cpus +
                "|node" + number + "|00:30:00\n";
    }
    return text;
}

ChartSpec buildChartById(const QueryEngine& engine, const QString& id, const ViewState& view)
{
    return makeChart(getChartDefinition(id), {engine, view});
}

ChartSpec buildChartById(const QueryEngine& engine, const QString& id)
{
    return buildChartById(engine, id, makeInitialView(engine.data()));
}

} // namespace corehours::test
