// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QIODevice>
#include <QJsonObject>

namespace corehours {

/// Writes a complete `.corehours` file, with `state` as WorkspaceManifest::state. Throws InputError.
void writeWorkspaceFile(QIODevice& file, const Dataset& data, const QJsonObject& state);

} // namespace corehours
