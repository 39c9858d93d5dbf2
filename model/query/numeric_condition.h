// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

// Parsers of the numbers and dates that users type. Each throws a UsageError that states the expected format.
namespace corehours {

/// Parses `2026-10-25` or `2026-10-25T14:30[:00]` in `zone`, unless `text` ends in `Z` or an offset such as `+02:00`.
Time parseTypedTimestamp(const QString& text, const QTimeZone& zone);

/// Returns the brush for the values of `field` that have `relation` (`=`, `<`, `<=`, `>` or `>=`) to `text`. A number
/// without a unit is in the unit of exact output, such as seconds or bytes. A date stands for its whole day in `zone`.
Brush parseNumericCondition(const Field& field, const QString& relation, const QString& text, const QTimeZone& zone);

/// Returns examples of what parseNumericCondition() accepts for `unit`, such as `200G or 512M`.
QString getValueExamples(Unit unit);

} // namespace corehours
