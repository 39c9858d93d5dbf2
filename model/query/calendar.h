// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/calendar_days.h"
#include "model/query/view_state.h"

namespace corehours {

/// Returns `day`, `week`, `month`, `quarter` or `year`, which is also the dimension key, or `auto` for Automatic.
QString getPeriodKey(Period period);
std::optional<Period> parsePeriodKey(const QString& key);

/// Returns the period that divides `range` into a readable number of bars.
Period chooseAutomaticPeriod(TimeRange range);

/// Returns the full period that contains `time`. Weeks start on Monday.
TimeRange getEnclosingPeriod(Time time, Period period, const QTimeZone& zone);

/// Returns the periods that overlap `range`, which must be bounded. The first and the last are clipped to it.
std::vector<TimeRange> splitIntoPeriods(TimeRange range, Period period, const QTimeZone& zone);

/// `2026-10-25`, `2026-W43`, `2026-10`, `2026-Q4` or `2026`.
QString formatPeriodLabel(Time time, Period period, const QTimeZone& zone);

/// Returns the comparison range that precedes the bounded `range`: the same number of full months or days, or else of
/// seconds.
TimeRange getPreviousRange(TimeRange range, const QTimeZone& zone);

} // namespace corehours
