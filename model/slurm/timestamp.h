// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <optional>
#include <string_view>

namespace corehours {

/// How to read `01/02/2027`.
enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst };

/// A parsed timestamp, before time zone conversion.
struct Timestamp {
    enum class Kind : std::uint8_t {
        Empty,
        Never,    ///< `None` or `Unknown`
        Unusable, ///< truncated, or a date with no time of day
        Local,    ///< local time in an unspecified zone
        Utc,      ///< epoch seconds, or a time with its offset
    };

    Time seconds = unknown<Time>;
    Kind kind = Kind::Empty;
    bool lacksSeconds = false;
};

/// Parses sacct's `2027-01-02T13:58:10`, epoch seconds, or a format from SLURM_TIME_FORMAT or a spreadsheet. Returns
/// nullopt for other text, and if day and month are ambiguous and `order` is Unknown.
std::optional<Timestamp> parseTimestamp(std::string_view text, DateOrder order = DateOrder::Unknown);

/// The day and month order implied by dates such as `13/01/2027 10:00` in a text.
struct DateOrderEvidence {
    bool hasYearLastDates = false;
    bool hasDayFirst = false;
    bool hasMonthFirst = false;

    DateOrder order() const;
};

DateOrderEvidence findDateOrderEvidence(std::string_view text);

} // namespace corehours
