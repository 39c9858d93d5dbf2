// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>
#include <QStringList>

// The allow-list of slurm.conf parameters that Corehours keeps. None holds a host, a path or a credential.
namespace corehours {

enum class ConfigScope { Cluster, Partition };

/// What the value of a parameter can name.
enum class ConfigValueKind { Setting, ClusterName, TresNames, QosNames };

struct ConfigParameter {
    const char* key; ///< as slurm.conf's manual spells it
    ConfigValueKind valueKind = ConfigValueKind::Setting;
};

/// Returns nullptr unless `key`, in any letter case, is on the allow-list of `scope`.
const ConfigParameter* findConfigParameter(ConfigScope scope, const QString& key);

QStringList listConfigKeys(ConfigScope scope);

/// Returns the release in `text`, such as `22.05.8` in `slurm-wlm 22.05.8`, or an empty string if it has none.
QString extractSlurmRelease(const QString& text);

} // namespace corehours
