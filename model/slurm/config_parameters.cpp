// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/config_parameters.h"

#include <QRegularExpression>

#include <algorithm>
#include <span>

namespace corehours {
namespace {

constexpr ConfigParameter clusterParameters[] = {
    {"AccountingStorageEnforce"},
    {"AccountingStorageTRES", ConfigValueKind::TresNames},
    {"AccountingStoreFlags"},
    {"AcctGatherEnergyType"},
    {"ClusterName", ConfigValueKind::ClusterName},
    {"CompleteWait"},
    {"DefMemPerCPU"},
    {"DefMemPerNode"},
    {"EnforcePartLimits"},
    {"FairShareDampeningFactor"},
    {"GresTypes", ConfigValueKind::TresNames},
    {"JobAcctGatherFrequency"},
    {"JobAcctGatherParams"},
    {"JobAcctGatherType"},
    {"KillWait"},
    {"MaxArraySize"},
    {"MaxJobCount"},
    {"MaxMemPerCPU"},
    {"MaxMemPerNode"},
    {"OverTimeLimit"},
    {"PreemptExemptTime"},
    {"PreemptMode"},
    {"PreemptParameters"},
    {"PreemptType"},
    {"PriorityCalcPeriod"},
    {"PriorityDecayHalfLife"},
    {"PriorityFavorSmall"},
    {"PriorityFlags"},
    {"PriorityMaxAge"},
    {"PriorityType"},
    {"PriorityUsageResetPeriod"},
    {"PriorityWeightAge"},
    {"PriorityWeightAssoc"},
    {"PriorityWeightFairshare"},
    {"PriorityWeightJobSize"},
    {"PriorityWeightPartition"},
    {"PriorityWeightQOS"},
    {"PriorityWeightTRES", ConfigValueKind::TresNames},
    {"PrivateData"},
    {"PrologFlags"},
    {"ResvOverRun"},
    {"SchedulerParameters"},
    {"SchedulerTimeSlice"},
    {"SchedulerType"},
    {"SelectType"},
    {"SelectTypeParameters"},
};

// AllowAccounts, DenyAccounts and AllowGroups are omitted because they name groups.
constexpr ConfigParameter partitionParameters[] = {
    {"AllowQos", ConfigValueKind::QosNames},
    {"DefMemPerCPU"},
    {"DefMemPerNode"},
    {"Default"},
    {"DefaultTime"},
    {"DenyQos", ConfigValueKind::QosNames},
    {"Exclusive"},
    {"ExclusiveUser"},
    {"GraceTime"},
    {"MaxCPUsPerNode"},
    {"MaxMemPerCPU"},
    {"MaxMemPerNode"},
    {"MaxNodes"},
    {"MaxTime"},
    {"MinNodes"},
    {"OverSubscribe"},
    {"OverTimeLimit"},
    {"PreemptMode"},
    {"PriorityJobFactor"},
    {"PriorityTier"},
    {"QOS", ConfigValueKind::QosNames},
    {"SelectTypeParameters"},
    {"State"},
    {"TRESBillingWeights", ConfigValueKind::TresNames},
};

std::span<const ConfigParameter> getConfigParameters(ConfigScope scope)
{
    if (scope == ConfigScope::Cluster)
        return clusterParameters;
    return partitionParameters;
}

} // namespace

const ConfigParameter* findConfigParameter(ConfigScope scope, const QString& key)
{
    const std::span<const ConfigParameter> parameters = getConfigParameters(scope);
    const auto found = std::ranges::find_if(parameters, [&](const ConfigParameter& parameter) {
        return key.compare(QLatin1String(parameter.key), Qt::CaseInsensitive) == 0;
    });
    return found == parameters.end() ? nullptr : &*found;
}

QStringList listConfigKeys(ConfigScope scope)
{
    QStringList keys;
    for (const ConfigParameter& parameter : getConfigParameters(scope))
        keys << parameter.key;
    return keys;
}

QString extractSlurmRelease(const QString& text)
{
    static const QRegularExpression releasePattern(QStringLiteral(R"((?<![\d.])\d\d\.\d\d(\.\d{1,3})?(?!\d))"));
    return releasePattern.match(text).captured();
}

} // namespace corehours
