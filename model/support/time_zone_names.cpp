// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/time_zone_names.h"

#include "model/support/nearest_name.h"

#include <QDateTime>
#include <QMap>
#include <QRegularExpression>

namespace corehours {
namespace {

/// Returns a zone that uses `abbreviation`, or an empty string.
QString findZoneForAbbreviation(const QString& abbreviation)
{
    static const QMap<QString, QString> zoneByAbbreviation{
        {"AEDT", "Australia/Sydney"},   {"AEST", "Australia/Sydney"},   {"BST", "Europe/London"},
        {"CDT", "America/Chicago"},     {"CEST", "Europe/Amsterdam"},   {"CST", "America/Chicago"},
        {"EDT", "America/New_York"},    {"EEST", "Europe/Helsinki"},    {"IST", "Asia/Kolkata"},
        {"JST", "Asia/Tokyo"},          {"KST", "Asia/Seoul"},          {"MDT", "America/Denver"},
        {"PDT", "America/Los_Angeles"}, {"PST", "America/Los_Angeles"}, {"WEST", "Europe/Lisbon"},
    };
    return zoneByAbbreviation.value(abbreviation.toUpper());
}

/// Compares the last segment of `name` with the cities of the zones, then all of it with their full names.
QString findNearestTimeZone(const QString& name)
{
    QMap<QString, QString> zoneByCity;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds()) {
        const QString zone = QString::fromUtf8(id);
        if (zone.contains(u'/'))
            zoneByCity.insert(zone.section(u'/', -1), zone);
    }
    const QString nearestCity = findNearestName(name.section(u'/', -1), zoneByCity.keys());
    return nearestCity.isEmpty() ? findNearestName(name, zoneByCity.values()) : zoneByCity.value(nearestCity);
}

} // namespace

QTimeZone findTimeZone(const QString& name)
{
    static const QRegularExpression utcAlias(R"(\A((UTC|GMT)([+-]?0)?|UCT|Z|Zulu|Universal|Greenwich|Iceland)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression utcOffset(R"(\AUTC[+-](0?\d|1[0-3]|14(?!:[1-5]|:0[1-9]))(:[0-5]\d)?\z)");
    static const QRegularExpression digit(R"(\d)");
    if (utcAlias.match(name).hasMatch())
        return QTimeZone::utc();
    QTimeZone zone(name.toUtf8());
    if (name.isEmpty() || !zone.isValid())
        return {};
    if ((name.contains(u'/') && !name.contains(u',')) || utcOffset.match(name).hasMatch())
        return zone;
    // Of the remaining names, CET and Japan differ from UTC, and EST5EDT and POSIX rules have daylight saving time.
    const QDateTime july(QDate(2020, 7, 1), QTime(12, 0), QTimeZone::utc());
    const bool isValid = name.contains(digit) ? zone.isDaylightTime(july) || zone.isDaylightTime(july.addMonths(6))
                                              : zone.offsetFromUtc(july) != 0;
    return isValid ? zone : QTimeZone();
}

QString describeInvalidTimeZone(const QString& name)
{
    const QString prefix = "invalid time zone '" + name + "': ";
    if (const QString zone = findZoneForAbbreviation(name); !zone.isEmpty())
        return prefix + "an abbreviation does not say when the clocks change; name a region and city, such as " + zone;
    // Two edits turn any short word into some city.
    constexpr qsizetype minCityLength = 4;
    if (const QString zone = name.size() < minCityLength ? QString() : findNearestTimeZone(name); !zone.isEmpty())
        return prefix + "did you mean " + zone + '?';
    return prefix + "expected a name such as Europe/Amsterdam or UTC, or an offset such as UTC+01:00";
}

} // namespace corehours
