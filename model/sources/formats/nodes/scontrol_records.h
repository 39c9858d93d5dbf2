// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHash>
#include <QStringList>

#include <functional>

namespace corehours {

/// A record's fields, by the keys of scontrol's text output.
using ScontrolFields = QHash<QString, QString>;

/// Calls `visit` for each record in `lines`. A record starts at a line with the prefix `firstKey`, such as `NodeName=`.
void forEachScontrolRecord(const QStringList& lines, QStringView firstKey,
                           const std::function<void(const ScontrolFields&, const QString& location)>& visit);

} // namespace corehours
