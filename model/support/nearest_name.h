// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace corehours {

/// Returns the candidate that `name` is most likely a misspelling of, ignoring case; empty if none is similar.
QString findNearestName(const QString& name, const QStringList& candidates);

/// Returns `; did you mean NAME?` for the end of an error message, or an empty string if no candidate is similar.
QString suggestNearestName(const QString& name, const QStringList& candidates);

} // namespace corehours
