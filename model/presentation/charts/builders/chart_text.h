// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

namespace corehours {

QString formatCompact(double value, Unit unit);

/// Appends `pluralNoun`, if any, to `valueText`, in the singular after 1: `1.2 M CPU hours`, `1 CPU hour`.
QString appendNoun(const QString& valueText, const QString& pluralNoun);

/// Returns the display text of a dimension value, with a placeholder for the empty value.
QString formatDimensionValue(const QString& key, const QString& value);

/// Returns, for example, `Measured on 87% of the CPU hours`.
QString formatMeasuredShareCaveat(double share, const QString& hoursNoun);

} // namespace corehours
