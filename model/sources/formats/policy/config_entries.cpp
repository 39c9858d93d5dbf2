// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/policy/config_entries.h"

#include "model/slurm/config_parameters.h"

namespace corehours {

void addConfigEntries(const QHash<QString, QString>& settings, const QString& cluster, const QString& partition,
                      ClusterMetadata& metadata)
{
    const ConfigScope scope = partition.isEmpty() ? ConfigScope::Cluster : ConfigScope::Partition;
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        const bool isUnset = value == "(null)" || value == "N/A";
        if (const ConfigParameter* parameter = findConfigParameter(scope, key))
            metadata.config.push_back({cluster, partition, parameter->key, isUnset ? QString() : value});
    }
}

} // namespace corehours
