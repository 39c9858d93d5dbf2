// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>
#include <QTimeZone>

namespace corehours {

/// Returns the zone for an IANA name, an offset such as `UTC+01:00` or a POSIX rule with transition dates; otherwise an
/// invalid zone. QTimeZone itself takes any single word for UTC, and `GMT+1` for one hour west.
QTimeZone findTimeZone(const QString& name);

/// Returns the error message for a `name` that findTimeZone() rejects, with the nearest valid name.
QString describeInvalidTimeZone(const QString& name);

/// One well-known zone for each common set of offsets and clock changes. Many zones cannot be told apart by their
/// times.
// clang-format off
inline constexpr const char* commonTimeZoneIds[] = {
    "UTC", "Europe/Amsterdam", "Europe/London", "Europe/Helsinki", "America/New_York", "America/Chicago",
    "America/Denver", "America/Los_Angeles", "America/Phoenix", "America/Anchorage", "America/Halifax",
    "America/Mexico_City", "America/Bogota", "America/Sao_Paulo", "Pacific/Honolulu", "Africa/Lagos",
    "Africa/Johannesburg", "Asia/Riyadh", "Asia/Dubai", "Asia/Karachi", "Asia/Kolkata", "Asia/Bangkok", "Asia/Shanghai",
    "Asia/Tokyo", "Australia/Sydney", "Australia/Brisbane", "Australia/Adelaide", "Pacific/Auckland",
};
// clang-format on

} // namespace corehours
