// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/workspace_loss.h"

#include "model/document/state_merge.h"
#include "model/query/value_format.h"

#include <QLocale>

#include <algorithm>
#include <array>

namespace corehours {
namespace {

template <class T>
qint64 countKnownValues(const Column<T>& column)
{
    qint64 count = 0;
    for (std::size_t row = 0, end = column.isAllUnknown() ? 0 : column.size(); row < end; ++row)
        count += isKnown(column[row]);
    return count;
}

std::uint64_t sumWallTimes(const Dataset& data)
{
    std::uint64_t sum = 0;
    for (Row row = 0; row < data.size(); ++row)
        sum += valueOr(data.derived.wallTime[row], 0);
    return sum;
}

/// Whether two complete records of one run can differ in having a value: a source may give it elsewhere, such as on the
/// steps, or only while the job is pending.
bool isSourceDependent(const ColumnDescriptor& column)
{
    static constexpr std::array columns = {
        &RunSchema::totalCpu,    &RunSchema::suspended,        &RunSchema::reqCpuCount, &RunSchema::reqNodeCount,
        &RunSchema::reqGpuCount, &RunSchema::reqMemoryPerUnit, &RunSchema::reservation, &RunSchema::flags,
        &RunSchema::suspensions, &RunSchema::cpuTime};
    return column.privacyClass == PrivacyClass::JobId || std::ranges::contains(columns, &column);
}

/// `merged` and `data` have the same runs. Returns a lower bound for the number of which `merged` knows more: a field
/// that `data` lacks, or a later state.
qint64 countRunsWithLostDetails(const Dataset& merged, const Dataset& data)
{
    qint64 runCount = sumWallTimes(merged) > sumWallTimes(data) ? 1 : 0;
    const auto compareColumns = [&]<class T>(const Column<T>& mergedColumn, const Column<T>& column) {
        runCount = std::max(runCount, countKnownValues(mergedColumn) - countKnownValues(column));
    };
    forEachRunField(
        [&]<class T>(const ColumnDescriptor& descriptor, const Column<T>& mergedColumn, const Column<T>& column) {
            if constexpr (!std::is_enum_v<T> || std::is_same_v<T, Code>) {
                if (!isSourceDependent(descriptor))
                    compareColumns(mergedColumn, column);
            }
        },
        merged.runs, data.runs);
    // A run has more stand-ins where less is known.
    compareColumns(data.runs.fallbacks, merged.runs.fallbacks);
    compareColumns(merged.derived.reqMemory, data.derived.reqMemory);
    compareColumns(merged.derived.usedCpu, data.derived.usedCpu);
    compareColumns(merged.derived.peakMemory, data.derived.peakMemory);
    return runCount;
}

bool hasAssociationIds(const Dataset& data)
{
    return std::ranges::any_of(data.metadata.associations,
                               [](const Association& association) { return isKnown(association.id); });
}

} // namespace

QString describeWorkspaceLoss(const WorkspaceState& previousState, const Workspace& replacement, const Dataset& merged)
{
    QStringList losses;
    const auto addLoss = [&](qint64 count, const QString& noun) {
        if (count > 0)
            losses << formatCountWithNoun(double(count), noun);
    };
    const Dataset& data = *replacement.data;
    addLoss(qint64(merged.size()) - data.size(), "run");
    if (losses.isEmpty())
        addLoss(qint64(merged.steps.size()) - data.steps.size(), "step");
    if (const qint64 runCount = losses.isEmpty() ? countRunsWithLostDetails(merged, data) : 0; runCount > 0)
        losses << "details of at least " + formatCountWithNoun(double(runCount), "run");
    // A newer list of nodes, events or accounts supersedes an older one.
    if (data.metadata.nodes.empty())
        addLoss(std::ssize(merged.metadata.nodes), "node");
    if (data.metadata.events.empty() && data.metadata.outages.empty())
        addLoss(std::ssize(merged.metadata.events) + std::ssize(merged.metadata.outages), "node event");
    if (data.metadata.controllerOutages.empty())
        addLoss(std::ssize(merged.metadata.controllerOutages), "controller outage");
    if (data.metadata.associations.empty() && !merged.metadata.associations.empty())
        losses << QStringLiteral("the account tree");
    else if (!hasAssociationIds(data) && hasAssociationIds(merged))
        losses << QStringLiteral("the accounts' ids and limits");
    // Each export lists only the reservations and shares of its own period.
    addLoss(std::ssize(merged.metadata.reservations) - std::ssize(data.metadata.reservations), "reservation");
    addLoss(std::ssize(merged.metadata.shareSamples) - std::ssize(data.metadata.shareSamples), "fair-share record");
    if (data.metadata.qos.empty() && !merged.metadata.qos.empty())
        losses << QStringLiteral("the QoS limits");
    if (data.metadata.config.empty() && !merged.metadata.config.empty())
        losses << QStringLiteral("Slurm's configuration");
    const MissingEntryCounts missing = countMissingEntries(previousState, *replacement.state);
    addLoss(missing.viewCount, "saved view");
    addLoss(missing.cardCount, "pinned card");
    addLoss(missing.settingCount, "setting");
    return QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(losses);
}

} // namespace corehours
