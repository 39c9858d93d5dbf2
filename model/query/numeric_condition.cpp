// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/numeric_condition.h"

#include "model/data/calendar_days.h"
#include "model/support/decimal_text.h"
#include "model/support/errors.h"

#include <QRegularExpression>

#include <cmath>

namespace corehours {
namespace {

QDateTime parseTypedDateTime(const QString& text, const QTimeZone& zone)
{
    static const QRegularExpression pattern(R"(^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(Z|[+-]\d\d:\d\d)?)?$)");
    const QRegularExpressionMatch match = pattern.match(text);
    const QDate date = QDate::fromString(match.captured(1), Qt::ISODate);
    if (match.captured(2).isEmpty())
        return date.startOfDay(zone);
    if (!match.captured(3).isEmpty())
        return QDateTime::fromString(text, Qt::ISODate);

    const QTime time = QTime::fromString(match.captured(2), Qt::ISODate);
    if (!date.isValid() || !time.isValid())
        return {};
    const QDateTime dateTime(date, time, zone);
    const auto hasSameLocalTime = [&](qint64 offsetSeconds) {
        return QDateTime::fromSecsSinceEpoch(dateTime.toSecsSinceEpoch() + offsetSeconds, zone).time() == time;
    };
    if (!dateTime.isValid() || !hasSameLocalTime(0) || hasSameLocalTime(-3600) || hasSameLocalTime(3600))
        throw UsageError(QString("%1 is skipped or repeated when the clocks change in %2: add an offset such as +02:00")
                             .arg(text, QString::fromUtf8(zone.id())));
    return dateTime;
}

struct UnitSuffix {
    Unit unit;
    const char* pattern; ///< a regular expression, in any letter case
    double factor;
};

constexpr double bytesPerKibibyte = 1024;

// Sizes are powers of 1024, as in Slurm.
constexpr UnitSuffix unitSuffixes[] = {
    {Unit::Seconds, "s|secs?|seconds?", 1},
    {Unit::Seconds, "m|mins?|minutes?", 60},
    {Unit::Seconds, "h|hrs?|hours?", secondsPerHour},
    {Unit::Seconds, "d|days?", secondsPerDay},
    {Unit::Seconds, "w|weeks?", 7 * secondsPerDay},
    {Unit::Bytes, "b|bytes?", 1},
    {Unit::Bytes, "k(i?b)?", bytesPerKibibyte},
    {Unit::Bytes, "m(i?b)?", bytesPerMebibyte},
    {Unit::Bytes, "g(i?b)?", bytesPerKibibyte * bytesPerMebibyte},
    {Unit::Bytes, "t(i?b)?", double(bytesPerMebibyte) * bytesPerMebibyte},
    {Unit::Bytes, "p(i?b)?", bytesPerKibibyte * bytesPerMebibyte * bytesPerMebibyte},
    {Unit::Hours, "h|hrs?|hours?", 1},
    {Unit::Factor, "x|×", 1},
    {Unit::KilowattHours, "kwh", 1},
    {Unit::KilowattHours, "mwh", 1000},
    {Unit::Watts, "w", 1},
    {Unit::Watts, "kw", 1000},
    {Unit::Kilograms, "kg", 1},
    {Unit::Kilograms, "t", 1000},
};

std::optional<double> applyUnitSuffix(double number, const QString& suffix, Unit unit)
{
    // Dividing gives the same double as the literal: 70% is 0.7.
    if (unit == Unit::Ratio && suffix == u"%")
        return number / 100;
    for (const UnitSuffix& candidate : unitSuffixes) {
        if (candidate.unit == unit && QRegularExpression(QRegularExpression::anchoredPattern(candidate.pattern),
                                                         QRegularExpression::CaseInsensitiveOption)
                                          .match(suffix)
                                          .hasMatch())
            return number * candidate.factor;
    }
    return std::nullopt;
}

/// Parses a number with a suffix. A duration may have several parts, as in `1h 30min`.
std::optional<double> parseQuantity(const QString& text, Unit unit)
{
    static const QRegularExpression partPattern(R"(\G([\d.,]+)\s*([^\d.,\s]+)\s*)");
    double total = 0;
    qsizetype parsedLength = 0;
    for (const QRegularExpressionMatch& part : partPattern.globalMatch(text)) {
        const std::optional<double> value = parseDecimal(part.captured(1)).and_then([&](double number) {
            return applyUnitSuffix(number, part.captured(2), unit);
        });
        if (!value || (parsedLength > 0 && unit != Unit::Seconds))
            return std::nullopt;
        total += *value;
        parsedLength = part.capturedEnd();
    }
    return parsedLength > 0 && parsedLength == text.size() ? std::optional(total) : std::nullopt;
}

/// Parses sbatch's `D-HH[:MM[:SS]]`, `HH:MM:SS` and `MM:SS`.
std::optional<double> parseSlurmDuration(const QString& text)
{
    static const QRegularExpression pattern(R"(^(?|(\d+)-(\d+)(?::(\d\d))?(?::(\d\d))?|()(?:(\d+):)?(\d+):(\d\d))$)");
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto getPart = [&](int index) { return match.captured(index).toDouble(); };
    return getPart(1) * secondsPerDay + getPart(2) * secondsPerHour + getPart(3) * 60 + getPart(4);
}

/// Returns the half-open interval that `text` stands for: one number, or a day.
std::optional<std::pair<double, double>> parseValueInterval(const QString& text, Unit unit, const QTimeZone& zone)
{
    std::optional<double> number = parseDecimal(text);
    if (!number)
        number = parseQuantity(text, unit);
    if (!number && unit == Unit::Seconds)
        number = parseSlurmDuration(text);
    if (!number && unit == Unit::Time) {
        const Time time = parseTypedTimestamp(text, zone);
        if (!text.contains(u':'))
            return std::pair(time, expandToFullDays(time, time, zone).to);
        number = time;
    }
    return number.transform([](double value) { return std::pair(value, std::nextafter(value, HUGE_VAL)); });
}

} // namespace

Time parseTypedTimestamp(const QString& text, const QTimeZone& zone)
{
    const QDateTime dateTime = parseTypedDateTime(text, zone);
    if (!dateTime.isValid())
        throw UsageError("invalid date '" + text + "': expected a value such as 2026-10-25 or 2026-10-25T14:30");
    return Time(std::clamp<qint64>(dateTime.toSecsSinceEpoch(), 0, TimeRange::maxTime));
}

Brush parseNumericCondition(const Field& field, const QString& relation, const QString& text, const QTimeZone& zone)
{
    if (relation == u"!=")
        throw UsageError("invalid operator != for " + field.key + ": expected =, <, <=, > or >=");
    // After `=`, or between integers, a comma suggests a list of values.
    const bool isList =
        text.contains(u',') && (relation == u"=" || field.unit == Unit::Count || field.unit == Unit::Identifier);
    const auto interval = isList ? std::nullopt : parseValueInterval(text.trimmed(), field.unit, zone);
    if (!interval)
        throw UsageError(QString("invalid value '%1' for %2: expected one value, such as %3")
                             .arg(text, field.key, getValueExamples(field.unit)));
    const auto [low, high] = *interval;
    if (relation.startsWith(u'<'))
        return {field.key, -HUGE_VAL, relation == u"<" ? low : high};
    if (relation.startsWith(u'>'))
        return {field.key, relation == u">" ? high : low, HUGE_VAL};
    return {field.key, low, high};
}

QString getValueExamples(Unit unit)
{
    switch (unit) {
    case Unit::Seconds:
        return "24h, 90min or 2-00:00:00";
    case Unit::Bytes:
        return "200G or 512M";
    case Unit::Ratio:
        return "50% or 0.5";
    case Unit::Time:
        return "2026-11-03 or 2026-11-03 14:30";
    case Unit::Count:
    case Unit::Identifier:
        return "64";
    default:
        return "1500 or 2.5";
    }
}

} // namespace corehours
