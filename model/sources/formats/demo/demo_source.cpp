// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/demo/demo_source.h"

#include "model/data/metadata_merging.h"
#include "model/sources/formats/demo/demo_text.h"
#include "model/sources/formats/sacct_text/sacct_text.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

TimeRange shiftDemoRange(int utcOffset, TimeRange utcRange)
{
    return {utcRange.from - utcOffset, utcRange.to == TimeRange::maxTime ? utcRange.to : utcRange.to - utcOffset};
}

} // namespace

void readDemo(const ReadContext& context)
{
    demo::Workload workload;
    demo::TextStream stream(workload, demo::TextLayout::WithSchedulerFields, [&] {
        throwIfStopped(context.options.stop);
        if (context.options.progress)
            context.options.progress(workload.fractionDone(), QStringLiteral("Generating the demo"));
    });
    // The year starts at midnight in the requested zone. A fixed UTC offset preserves all durations.
    const QTimeZone& requestedZone = context.options.zone;
    const int utcOffset =
        requestedZone.isValid()
            ? requestedZone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(workload.cluster().period.from))
            : 0;
    const QTimeZone zone = utcOffset == 0 ? QTimeZone::utc() : QTimeZone(utcOffset);
    readSacctText(stream, {context.builder, {.zone = zone, .stop = context.options.stop}, true});

    ClusterMetadata metadata = workload.cluster().buildMetadata();
    for (ClusterEvent& event : metadata.events)
        event.range = shiftDemoRange(utcOffset, event.range);
    for (Outage& outage : metadata.outages)
        outage.range = shiftDemoRange(utcOffset, outage.range);
    for (Reservation& reservation : metadata.reservations)
        reservation.range = shiftDemoRange(utcOffset, reservation.range);

    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("generated sacct text");
    source.slurmRelease = QStringLiteral("26.11");
    source.nodeCount = metadata.nodes.size();
    source.window = shiftDemoRange(utcOffset, workload.cluster().period);
    source.exportTime = source.window->to;
    source.includesAllUsers = true;
    appendMetadata(context.builder.metadata(), std::move(metadata));
}

} // namespace corehours
