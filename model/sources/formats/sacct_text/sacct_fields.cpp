// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/sacct_fields.h"

#include <algorithm>

namespace corehours::sacct {
namespace {

// Every field of Slurm 17.11 to 26.11.
constexpr SacctField sacctFields[] = {
    {"JobID", ValueFormat::Id, PopulatedOn::All, FieldId::JobId},
    {"JobIDRaw", ValueFormat::Id, PopulatedOn::All, FieldId::JobIdRaw},
    {"JobName", ValueFormat::FreeText, PopulatedOn::All, FieldId::JobName},
    {"Cluster", ValueFormat::Name, PopulatedOn::All, FieldId::Cluster},
    {"User", ValueFormat::Name, PopulatedOn::Jobs, FieldId::User},
    {"UID", ValueFormat::Integer, PopulatedOn::Jobs, FieldId::Uid},
    {"Group", ValueFormat::Name, PopulatedOn::Jobs, FieldId::Group},
    {"GID", ValueFormat::Integer, PopulatedOn::Jobs, FieldId::Gid},
    {"Account", ValueFormat::Name, PopulatedOn::All, FieldId::Account},
    {"Partition", ValueFormat::Name, PopulatedOn::Jobs, FieldId::Partition},
    {"QOS", ValueFormat::Name, PopulatedOn::Jobs, FieldId::Qos},
    {"WCKey", ValueFormat::Name, PopulatedOn::Any, FieldId::WcKey},
    {"State", ValueFormat::State, PopulatedOn::All, FieldId::State},
    {"ExitCode", ValueFormat::ExitCode, PopulatedOn::All, FieldId::ExitCode},
    {"Comment", ValueFormat::FreeText, PopulatedOn::Any, FieldId::Comment},
    {"WorkDir", ValueFormat::FreeText, PopulatedOn::Jobs, FieldId::WorkDir},
    {"SubmitLine", ValueFormat::FreeText, PopulatedOn::Any, FieldId::SubmitLine},
    {"ReservationId", ValueFormat::Token, PopulatedOn::Any, FieldId::ReservationId},
    {"Reservation", ValueFormat::Token, PopulatedOn::Any, FieldId::Reservation},
    {"Reason", ValueFormat::Token, PopulatedOn::Any, FieldId::Reason},
    {"Priority", ValueFormat::Token, PopulatedOn::Any, FieldId::Priority},
    {"Flags", ValueFormat::List, PopulatedOn::Any, FieldId::Flags},
    {"FailedNode", ValueFormat::Token, PopulatedOn::Any, FieldId::FailedNode},
    {"Submit", ValueFormat::Time, PopulatedOn::All, FieldId::Submit},
    {"Eligible", ValueFormat::Time, PopulatedOn::All, FieldId::Eligible},
    {"Start", ValueFormat::Time, PopulatedOn::All, FieldId::Start},
    {"End", ValueFormat::Time, PopulatedOn::All, FieldId::End},
    {"ElapsedRaw", ValueFormat::Seconds, PopulatedOn::All, FieldId::Elapsed},
    {"Elapsed", ValueFormat::Duration, PopulatedOn::All, FieldId::Elapsed},
    {"Suspended", ValueFormat::Duration, PopulatedOn::Any, FieldId::Suspended},
    {"TimelimitRaw", ValueFormat::TimeLimit, PopulatedOn::Jobs, FieldId::TimeLimit},
    {"Timelimit", ValueFormat::TimeLimit, PopulatedOn::Jobs, FieldId::TimeLimit},
    {"CPUTimeRAW", ValueFormat::Seconds, PopulatedOn::All, FieldId::CpuTime},
    {"CPUTime", ValueFormat::Duration, PopulatedOn::All, FieldId::CpuTime},
    {"AllocCPUS", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::Cpus},
    {"NCPUS", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::Cpus},
    {"NNodes", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::Nodes},
    {"AllocNodes", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::Nodes},
    {"NTasks", ValueFormat::ScaledNumber, PopulatedOn::Steps, FieldId::Tasks},
    {"NodeList", ValueFormat::HostList, PopulatedOn::All, FieldId::NodeList},
    {"AllocTRES", ValueFormat::Tres, PopulatedOn::All, FieldId::AllocTres},
    {"AllocGRES", ValueFormat::List, PopulatedOn::Any, FieldId::AllocGres},
    {"ReqCPUS", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::ReqCpus},
    {"ReqNodes", ValueFormat::ScaledNumber, PopulatedOn::All, FieldId::ReqNodes},
    {"ReqMem", ValueFormat::Memory, PopulatedOn::Any, FieldId::ReqMem},
    {"ReqTRES", ValueFormat::Tres, PopulatedOn::Jobs, FieldId::ReqTres},
    {"TotalCPU", ValueFormat::Duration, PopulatedOn::All, FieldId::TotalCpu},
    {"UserCPU", ValueFormat::Duration, PopulatedOn::All, FieldId::UserCpu},
    {"SystemCPU", ValueFormat::Duration, PopulatedOn::All, FieldId::SystemCpu},
    {"ConsumedEnergyRaw", ValueFormat::Energy, PopulatedOn::Any, FieldId::Energy},
    {"ConsumedEnergy", ValueFormat::Energy, PopulatedOn::Any, FieldId::Energy},
    {"MaxRSS", ValueFormat::ScaledNumber, PopulatedOn::Steps, FieldId::MaxRss},
    {"MaxRSSNode", ValueFormat::Name, PopulatedOn::Steps, FieldId::MaxRssNode},
    {"MaxDiskRead", ValueFormat::ScaledNumber, PopulatedOn::Steps, FieldId::MaxDiskRead},
    {"MaxDiskWrite", ValueFormat::ScaledNumber, PopulatedOn::Steps, FieldId::MaxDiskWrite},
    {"MinCPU", ValueFormat::Duration, PopulatedOn::Steps, FieldId::MinCpu},
    {"MinCPUNode", ValueFormat::Name, PopulatedOn::Steps, FieldId::MinCpuNode},
    {"TRESUsageInTot", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageTotal},
    {"TRESUsageInMax", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageMax},
    {"TRESUsageInMaxNode", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageMaxNode},
    {"TRESUsageInMin", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageMin},
    {"TRESUsageInMinNode", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageMinNode},
    {"TRESUsageOutTot", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageOutTotal},
    {"TRESUsageOutMax", ValueFormat::Tres, PopulatedOn::Steps, FieldId::UsageOutMax},

    // Unused fields, whose formats help to locate an embedded delimiter.
    {"AdminComment", ValueFormat::FreeText, PopulatedOn::Any, FieldId::AdminComment},
    {"SystemComment", ValueFormat::FreeText},
    {"Constraints", ValueFormat::FreeText},
    {"Container", ValueFormat::FreeText},
    {"Extra", ValueFormat::FreeText},
    {"StdIn", ValueFormat::FreeText},
    {"StdOut", ValueFormat::FreeText},
    {"StdErr", ValueFormat::FreeText},
    {"Layout", ValueFormat::List},
    {"Licenses", ValueFormat::List},
    {"ReqGRES", ValueFormat::List},
    {"QOSREQ", ValueFormat::List},
    {"ReqReservation", ValueFormat::List},
    {"AssocID", ValueFormat::Integer},
    {"DBIndex", ValueFormat::Integer},
    {"QOSRAW", ValueFormat::Integer},
    {"WCKeyID", ValueFormat::Integer},
    {"Restarts", ValueFormat::Integer},
    {"DerivedExitCode", ValueFormat::ExitCode, PopulatedOn::Jobs},
    {"AveDiskRead", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AveDiskWrite", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AvePages", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AvePids", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AveRSS", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AveVMSize", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"MaxPages", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"MaxPids", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"MaxVMSize", ValueFormat::ScaledNumber, PopulatedOn::Steps},
    {"AveCPU", ValueFormat::Duration, PopulatedOn::Steps},
    {"TRESUsageInAve", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageInMaxTask", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageInMinTask", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutAve", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutMaxNode", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutMaxTask", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutMin", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutMinNode", ValueFormat::Tres, PopulatedOn::Steps},
    {"TRESUsageOutMinTask", ValueFormat::Tres, PopulatedOn::Steps},
    {"AveCPUFreq", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxDiskReadNode", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxDiskReadTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxDiskWriteNode", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxDiskWriteTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxPagesNode", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxPagesTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxPidsNode", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxPidsTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxRSSTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxVMSizeNode", ValueFormat::Token, PopulatedOn::Steps},
    {"MaxVMSizeTask", ValueFormat::Token, PopulatedOn::Steps},
    {"MinCPUTask", ValueFormat::Token, PopulatedOn::Steps},
    {"Billing", ValueFormat::Token},
    {"BillingRaw", ValueFormat::Token},
    {"BlockID", ValueFormat::Token},
    {"Exclusive", ValueFormat::Token},
    {"McsLabel", ValueFormat::Token},
    {"OriginalSLUID", ValueFormat::Token},
    {"OverSubscribe", ValueFormat::Token},
    {"Planned", ValueFormat::Token},
    {"PlannedCPU", ValueFormat::Token},
    {"PlannedCPURAW", ValueFormat::Token},
    {"ReqCPUFreq", ValueFormat::Token},
    {"ReqCPUFreqGov", ValueFormat::Token},
    {"ReqCPUFreqMax", ValueFormat::Token},
    {"ReqCPUFreqMin", ValueFormat::Token},
    {"Reserved", ValueFormat::Token},
    {"ResvCPU", ValueFormat::Token},
    {"ResvCPURAW", ValueFormat::Token},
    {"SegmentSize", ValueFormat::Token},
    {"SLUID", ValueFormat::Token},
    {"SlurmRC", ValueFormat::Token},
};

bool startsWithName(std::string_view text, std::string_view name)
{
    return std::ranges::equal(text.substr(0, name.size()), name,
                              [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

} // namespace

bool SacctField::isJobSpecific() const
{
    // sinfo also has State and Timelimit, and sacctmgr has Start and End.
    return id != FieldId::Unused && format < ValueFormat::HostList && format != ValueFormat::State &&
           format != ValueFormat::TimeLimit && format != ValueFormat::Integer;
}

bool SacctField::isRequired() const
{
    return format == ValueFormat::Id || format == ValueFormat::State || id == FieldId::Elapsed || id == FieldId::Cpus;
}

const SacctField* findFieldAtStart(std::string_view text)
{
    const SacctField* longestMatch = nullptr;
    for (const SacctField& field : sacctFields) {
        if (startsWithName(text, field.name) && (!longestMatch || field.name.size() > longestMatch->name.size()))
            longestMatch = &field;
    }
    return longestMatch;
}

std::span<const SacctField> getSacctFields()
{
    return sacctFields;
}

const SacctField* findSacctField(std::string_view name)
{
    const auto found = std::ranges::find_if(sacctFields, [name](const SacctField& field) {
        return field.name.size() == name.size() && startsWithName(name, field.name);
    });
    return found == std::end(sacctFields) ? nullptr : found;
}

const SacctField* findFieldByPrefix(std::string_view prefix)
{
    const SacctField* shortestMatch = nullptr;
    for (const SacctField& field : sacctFields) {
        if (startsWithName(field.name, prefix) && (!shortestMatch || field.name.size() < shortestMatch->name.size()))
            shortestMatch = &field;
    }
    // `elap` matches Elapsed and ElapsedRaw, and sacct selects the shorter name; `TRESUsageI` is ambiguous.
    const bool isUnambiguous =
        shortestMatch && std::ranges::all_of(sacctFields, [&](const SacctField& field) {
            return !startsWithName(field.name, prefix) || field.name.starts_with(shortestMatch->name);
        });
    return isUnambiguous ? shortestMatch : nullptr;
}

} // namespace corehours::sacct
