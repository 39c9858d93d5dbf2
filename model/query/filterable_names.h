// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <QSet>

namespace corehours {

/// Returns every name by which a filter can match a value of `dimension`.
QSet<QString> collectFilterableNames(const QueryEngine& engine, const Field& dimension);

} // namespace corehours
