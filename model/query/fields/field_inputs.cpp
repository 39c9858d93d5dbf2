// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/capacity.h"
#include "model/query/field.h"
#include "model/query/fields/missing_input_causes.h"
#include "model/query/usage_sources.h"

namespace corehours {
namespace {

struct InputAvailability {
    const char* name;
    bool isAvailable;
};

const char* getGpuGapName(const Dataset& data)
{
    return data.gpuCountGap == GpuCountGap::NotAccounted ? "gres/gpu in the cluster's AccountingStorageTRES"
                                                         : "a node list with shard or MPS counts";
}

InputAvailability getInputAvailability(const Dataset& data, Input input)
{
    const RunColumns& runs = data.runs;
    const DerivedColumns& derived = data.derived;
    const auto checkColumns = [](const char* name, const auto&... columns) {
        return InputAvailability{name, (!columns.isAllUnknown() || ...)};
    };
    // clang-format off
    switch (input) {
    case Input::JobId: return checkColumns("JobID", runs.idKind, runs.rawId, runs.idText);
    case Input::JobName: return checkColumns("JobName", runs.jobName);
    case Input::Cluster: return checkColumns("Cluster", runs.cluster);
    case Input::User: return checkColumns("User", runs.user);
    case Input::Group: return checkColumns("Group", runs.group);
    case Input::Account: return checkColumns("Account", runs.account);
    case Input::Partition: return checkColumns("Partition", runs.partition);
    case Input::Qos: return checkColumns("QOS", runs.qos);
    case Input::State: return checkColumns("State", runs.state);
    case Input::Wckey: return checkColumns("WCKey", runs.wckey);
    case Input::Uid: return checkColumns("UID", runs.uid);
    case Input::Gid: return checkColumns("GID", runs.gid);
    case Input::Comment: return checkColumns("Comment", runs.comment);
    case Input::WorkDir: return checkColumns("WorkDir", runs.workDir);
    case Input::SubmitLine: return checkColumns("SubmitLine", runs.submitLine);
    case Input::ExitCode: return checkColumns("ExitCode", runs.exitCode);
    case Input::Reservation: return checkColumns("Reservation", runs.reservation, runs.reservationId);
    case Input::Reason: return checkColumns("Reason", runs.reason);
    case Input::Priority: return checkColumns("Priority", runs.priority);
    case Input::Flags: return checkColumns("Flags", runs.flags);
    case Input::FailedNode: return checkColumns("FailedNode", runs.failedNode);
    case Input::Submit: return checkColumns("Submit", runs.submit);
    case Input::Eligible: return checkColumns("Eligible", runs.eligible);
    case Input::Start: return checkColumns("Start", runs.start);
    case Input::End: return checkColumns("End", runs.end);
    case Input::Elapsed: return {"Elapsed", data.hasRunTimes};
    case Input::TimeLimit: return checkColumns("Timelimit", runs.timeLimit);
    case Input::NodeList: return checkColumns("NodeList", runs.nodeList);
    case Input::Cpus: return checkColumns("AllocCPUS", runs.cpuCount);
    case Input::Nodes: return checkColumns("NNodes", runs.nodeCount);
    case Input::Gpus: return data.gpuCountGap == GpuCountGap::None ? checkColumns("AllocTRES", runs.gpuCount)
                                                                   : InputAvailability{getGpuGapName(data), false};
    case Input::Billing: return checkColumns("AllocTRES with billing", derived.billing);
    case Input::Memory: return checkColumns("ReqMem", derived.memory);
    case Input::ReqCpus: return checkColumns("ReqCPUS", runs.reqCpuCount);
    case Input::ReqNodes: return checkColumns("ReqNodes", runs.reqNodeCount);
    case Input::ReqGpus: return checkColumns("ReqTRES", runs.reqGpuCount);
    case Input::ReqMemory: return checkColumns("ReqMem", derived.reqMemory);
    case Input::UsedCpu: return checkColumns("TotalCPU", derived.usedCpu);
    case Input::PeakMemory: return checkColumns("TRESUsageInTot", derived.peakMemory);
    case Input::MaxRss: return checkColumns("MaxRSS", data.steps.maxRss);
    case Input::DiskRead: return checkColumns("MaxDiskRead", data.steps.maxDiskRead);
    case Input::DiskWrite: return checkColumns("MaxDiskWrite", data.steps.maxDiskWrite);
    case Input::GpuUtilization: return checkColumns("TRESUsageInTot with gres/gpuutil", derived.gpuUtilization);
    case Input::MeanGpuUtilization: return checkColumns("AdminComment with Jobstats' record", derived.meanGpuUtilization);
    case Input::AnyGpuUtilization: return checkColumns("TRESUsageInTot with gres/gpuutil", derived.gpuUtilization,
                                                       derived.meanGpuUtilization);
    case Input::GpuMemory: return checkColumns("TRESUsageInTot with gres/gpumem", derived.gpuMemory);
    case Input::GpuMemoryCapacity: return checkColumns("AdminComment with Jobstats' record", derived.gpuMemoryCapacity);
    case Input::Energy: return {"ConsumedEnergyRaw, or TotalCPU and AllocTRES", !runs.energy.isAllUnknown() ||
                                (!derived.usedCpu.isAllUnknown() && !runs.gpuCount.isAllUnknown())};
    case Input::Capacity: return {"a node list", false};
    case Input::NodeEvents: return {"node events", !data.metadata.events.empty() || !data.metadata.outages.empty()};
    case Input::Rates: return {"rates", false};
    }
    // clang-format on
    return {"", false};
}

/// A subset may contain no run with a value for an input, as when all of its jobs are pending.
bool isAvailableInSubsetOrigin(const Dataset& data, const Field& field)
{
    return std::ranges::any_of(data.sources, [&](const SourceInfo& source) {
        return source.subsetOrigin && source.subsetOrigin->availableMeasures.contains(field.key);
    });
}

/// If Slurm recorded GPU usage that had to be discarded, exporting its field again would not help.
QString describeMissingInput(const Dataset& data, Input input)
{
    if (const QString cause = findMissingInputCause(data, input); !cause.isEmpty())
        return cause;
    const bool isGpuUsage =
        input == Input::GpuUtilization || input == Input::AnyGpuUtilization || input == Input::GpuMemory;
    const QStringList defects = isGpuUsage ? describeGpuUsageDefects(data) : QStringList();
    return defects.isEmpty() ? getInputAvailability(data, input).name
                             : "another source, since " + defects.join(" and ");
}

} // namespace

QString getInputName(Input input)
{
    return getInputAvailability(Dataset(), input).name;
}

bool isInputAvailable(const QueryEngine& engine, Input input)
{
    return input == Input::Capacity ? engine.capacity().hasAnyKnownCapacity()
           : input == Input::Rates  ? !engine.site().rates.empty()
                                    : getInputAvailability(engine.data(), input).isAvailable;
}

std::vector<Input> listUnavailableInputs(const QueryEngine& engine, const Field& field)
{
    std::vector<Input> inputs = field.requiredInputs;
    // A field that requires both of these uses their product, which is CPUTime.
    const auto isCpuTimeFactor = [](Input input) { return input == Input::Cpus || input == Input::Elapsed; };
    if (!engine.data().runs.cpuTime.isAllUnknown() && std::ranges::count_if(inputs, isCpuTimeFactor) == 2)
        std::erase_if(inputs, isCpuTimeFactor);
    std::erase_if(inputs, [&](Input input) { return isInputAvailable(engine, input); });
    return inputs;
}

QStringList findMissingInputs(const QueryEngine& engine, const Field& field)
{
    QStringList names;
    for (const Input input : listUnavailableInputs(engine, field)) {
        const bool dependsOnSite = input == Input::Capacity || input == Input::Rates;
        if (dependsOnSite || !isAvailableInSubsetOrigin(engine.data(), field))
            names.append(describeMissingInput(engine.data(), input));
    }
    names.removeDuplicates();
    return names;
}

QStringList findMissingInputs(const QueryEngine& engine, const QStringList& keys)
{
    QStringList names;
    for (const QString& key : keys)
        names << findMissingInputs(engine, getField(key));
    names.removeDuplicates();
    return names;
}

} // namespace corehours
