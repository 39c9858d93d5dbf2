// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QJsonObject>

namespace corehours {

/// The contents of a workspace other than its columns and dictionaries.
struct WorkspaceManifest {
    Row runCount = 0;
    Row stepCount = 0;
    std::map<QString, std::uint64_t> partSizes; ///< uncompressed; a column or dictionary that is not listed is empty

    QTimeZone zone;
    bool isDemo = false;
    std::vector<SourceInfo> sources;
    ClusterMetadata metadata;
    std::map<QString, Coverage> coverage;
    QJsonObject state; ///< the members `site`, `views` and `cards`
    bool isZoneGuessed = false;

    QByteArray toJson() const;

    /// Throws CorruptWorkspaceError.
    static WorkspaceManifest fromJson(const QByteArray& text);
};

/// Returns the name of the part that stores a field or a dictionary: `runs/submit`, `texts/user`.
inline QString makeWorkspacePartName(const char* group, std::string_view name)
{
    return QLatin1String(group) + u'/' + toQString(name);
}

} // namespace corehours
