// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/job_reason.h"

namespace corehours {
namespace {

// Indexed by number, for Slurm 20.11 to 26.11. A retired number keeps its last name, as old jobs keep the number.
// clang-format off
constexpr std::string_view reasonNames[] = {
    /*   0 */ "None", "Priority", "Dependency", "Resources", "PartitionNodeLimit", "PartitionTimeLimit",
              "PartitionDown", "PartitionInactive", "JobHeldAdmin", "BeginTime",
    /*  10 */ "Licenses", "AssociationJobLimit", "AssociationResourceLimit", "AssociationTimeLimit", "Reservation",
              "ReqNodeNotAvail", "JobHeldUser", imexChannelsReason, "SchedDefer", "PartitionDown",
    /*  20 */ "NodeDown", "BadConstraints", "SystemFailure", "JobLaunchFailure", "NonZeroExitCode", "TimeLimit",
              "InactiveLimit", "InvalidAccount", "InvalidQOS", "QOSUsageThreshold",
    /*  30 */ "QOSJobLimit", "QOSResourceLimit", "QOSTimeLimit", "RaisedSignal", "BlockFreeAction", "Cleaning",
              "Prolog", "QOSNotAllowed", "AccountNotAllowed", "DependencyNeverSatisfied",
    /*  40 */ "QOSGrpCpuLimit", "QOSGrpCPUMinutesLimit", "QOSGrpCPURunMinutesLimit", "QOSGrpJobsLimit",
              "QOSGrpMemLimit", "QOSGrpNodeLimit", "QOSGrpSubmitJobsLimit", "QOSGrpWallLimit", "QOSMaxCpuPerJobLimit",
              "QOSMaxCpuMinutesPerJobLimit",
    /*  50 */ "QOSMaxNodePerJobLimit", "QOSMaxWallDurationPerJobLimit", "QOSMaxCpuPerUserLimit",
              "QOSMaxJobsPerUserLimit", "QOSMaxNodePerUserLimit", "QOSMaxSubmitJobPerUserLimit",
              "QOSMinCpuNotSatisfied", "AssocGrpCpuLimit", "AssocGrpCPUMinutesLimit", "AssocGrpCPURunMinutesLimit",
    /*  60 */ "AssocGrpJobsLimit", "AssocGrpMemLimit", "AssocGrpNodeLimit", "AssocGrpSubmitJobsLimit",
              "AssocGrpWallLimit", "AssocMaxJobsLimit", "AssocMaxCpuPerJobLimit", "AssocMaxCpuMinutesPerJobLimit",
              "AssocMaxNodePerJobLimit", "AssocMaxWallDurationPerJobLimit",
    /*  70 */ "AssocMaxSubmitJobLimit", "JobHoldMaxRequeue", "JobArrayTaskLimit", "BurstBufferResources",
              "BurstBufferStageIn", "BurstBufferOperation", "PowerNotAvail", "PowerReserved", "AssocGrpUnknown",
              "AssocGrpUnknownMinutes",
    /*  80 */ "AssocGrpUnknownRunMinutes", "AssocMaxUnknownPerJob", "AssocMaxUnknownPerNode",
              "AssocMaxUnknownMinutesPerJob", "AssocMaxCpuPerNode", "AssocGrpMemMinutes", "AssocGrpMemRunMinutes",
              "AssocMaxMemPerJob", "AssocMaxMemPerNode", "AssocMaxMemMinutesPerJob",
    /*  90 */ "AssocGrpNodeMinutes", "AssocGrpNodeRunMinutes", "AssocMaxNodeMinutesPerJob", "AssocGrpEnergy",
              "AssocGrpEnergyMinutes", "AssocGrpEnergyRunMinutes", "AssocMaxEnergyPerJob", "AssocMaxEnergyPerNode",
              "AssocMaxEnergyMinutesPerJob", "AssocGrpGRES",
    /* 100 */ "AssocGrpGRESMinutes", "AssocGrpGRESRunMinutes", "AssocMaxGRESPerJob", "AssocMaxGRESPerNode",
              "AssocMaxGRESMinutesPerJob", "AssocGrpLicense", "AssocGrpLicenseMinutes", "AssocGrpLicenseRunMinutes",
              "AssocMaxLicensePerJob", "AssocMaxLicenseMinutesPerJob",
    /* 110 */ "AssocGrpBB", "AssocGrpBBMinutes", "AssocGrpBBRunMinutes", "AssocMaxBBPerJob", "AssocMaxBBPerNode",
              "AssocMaxBBMinutesPerJob", "QOSGrpUnknown", "QOSGrpUnknownMinutes", "QOSGrpUnknownRunMinutes",
              "QOSMaxUnknownPerJob",
    /* 120 */ "QOSMaxUnknownPerNode", "QOSMaxUnknownPerUser", "QOSMaxUnknownMinutesPerJob", "QOSMinUnknown",
              "QOSMaxCpuPerNode", "QOSGrpMemoryMinutes", "QOSGrpMemoryRunMinutes", "QOSMaxMemoryMinutesPerJob",
              "QOSMaxMemoryPerJob", "QOSMaxMemoryPerNode",
    /* 130 */ "QOSMaxMemoryPerUser", "QOSMinMemory", "QOSGrpEnergy", "QOSGrpEnergyMinutes", "QOSGrpEnergyRunMinutes",
              "QOSMaxEnergyPerJob", "QOSMaxEnergyPerNode", "QOSMaxEnergyPerUser", "QOSMaxEnergyMinutesPerJob",
              "QOSMinEnergy",
    /* 140 */ "QOSGrpNodeMinutes", "QOSGrpNodeRunMinutes", "QOSMaxNodeMinutesPerJob", "QOSMinNode", "QOSGrpGRES",
              "QOSGrpGRESMinutes", "QOSGrpGRESRunMinutes", "QOSMaxGRESPerJob", "QOSMaxGRESPerNode", "QOSMaxGRESPerUser",
    /* 150 */ "QOSMaxGRESMinutesPerJob", "QOSMinGRES", "QOSGrpLicense", "QOSGrpLicenseMinutes",
              "QOSGrpLicenseRunMinutes", "QOSMaxLicensePerJob", "QOSMaxLicensePerUser", "QOSMaxLicenseMinutesPerJob",
              "QOSMinLicense", "QOSGrpBB",
    /* 160 */ "QOSGrpBBMinutes", "QOSGrpBBRunMinutes", "QOSMaxBBPerJob", "QOSMaxBBPerNode", "QOSMaxBBPerUser",
              "AssocMaxBBMinutesPerJob", "QOSMinBB", "DeadLine", "MaxBBPerAccount", "MaxCpuPerAccount",
    /* 170 */ "MaxEnergyPerAccount", "MaxGRESPerAccount", "MaxNodePerAccount", "MaxLicensePerAccount",
              "MaxMemoryPerAccount", "MaxUnknownPerAccount", "MaxJobsPerAccount", "MaxSubmitJobsPerAccount",
              "PartitionConfig", "AccountingPolicy",
    /* 180 */ "FedJobLock", "OutOfMemory", "MaxMemPerLimit", "AssocGrpBilling", "AssocGrpBillingMinutes",
              "AssocGrpBillingRunMinutes", "AssocMaxBillingPerJob", "AssocMaxBillingPerNode",
              "AssocMaxBillingMinutesPerJob", "QOSGrpBilling",
    /* 190 */ "QOSGrpBillingMinutes", "QOSGrpBillingRunMinutes", "QOSMaxBillingPerJob", "QOSMaxBillingPerNode",
              "QOSMaxBillingPerUser", "QOSMaxBillingMinutesPerJob", "MaxBillingPerAccount", "QOSMinBilling",
              "ReservationDeleted", "ReservationInvalid",
    /* 200 */ "Constraints", "MaxBBRunMinsPerAccount", "MaxBillingRunMinsPerAccount", "MaxCpuRunMinsPerAccount",
              "MaxEnergyRunMinsPerAccount", "MaxGRESRunMinsPerAccount", "MaxNodeRunMinsPerAccount",
              "MaxLicenseRunMinsPerAccount", "MaxMemoryRunMinsPerAccount", "MaxUnknownRunMinsPerAccount",
    /* 210 */ "MaxBBRunMinsPerUser", "MaxBillingRunMinsPerUser", "MaxCpuRunMinsPerUser", "MaxEnergyRunMinsPerUser",
              "MaxGRESRunMinsPerUser", "MaxNodeRunMinsPerUser", "MaxLicenseRunMinsPerUser", "MaxMemoryRunMinsPerUser",
              "MaxUnknownRunMinsPerUser", "MaxPoweredUpNodes",
    /* 220 */ "MpiPortsBusy", "HRESDisabled", "PartitionCpuLimit",
};
// clang-format on

} // namespace

std::string decodeReasonNumber(std::uint32_t number)
{
    return number < std::size(reasonNames) ? std::string(reasonNames[number]) : std::to_string(number);
}

} // namespace corehours
