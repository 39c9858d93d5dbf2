// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/value_format.h"

#include "model/query/calendar.h"
#include "model/query/field.h"

#include <QLocale>

#include <cmath>

namespace corehours {
namespace {

/// The user interface is in English, so numbers use the English locale regardless of the system locale.
const QLocale& getNumberLocale()
{
    static const QLocale locale(QLocale::English, QLocale::UnitedStates);
    return locale;
}

QString formatDecimal(double value, int decimals, bool keepsTrailingZeros = false)
{
    const double resolution = std::pow(10.0, -decimals);
    if (value > 0 && value < resolution / 2)
        return "< " + formatDecimal(resolution, decimals);
    QString text = getNumberLocale().toString(value + 0.0, 'f', decimals);
    while (!keepsTrailingZeros && text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text;
}

QString formatThreeDigits(double value)
{
    const double magnitude = std::abs(value);
    return formatDecimal(value, magnitude >= 100 ? 0 : magnitude >= 10 ? 1 : 2);
}

/// Formats `value` in the largest of `units` in which it is at least 1.
QString formatWithScaledUnit(double value, double unitBase, std::initializer_list<const char*> units, FormatStyle style)
{
    const char* const* unit = units.begin();
    for (; std::abs(value) >= unitBase - 0.5 && unit + 1 != units.end(); ++unit)
        value /= unitBase;
    return (style == FormatStyle::Exact ? formatDecimal(value, 2) : formatThreeDigits(value)) +
           QString::fromUtf8(*unit);
}

QString formatQuantity(double value, FormatStyle style)
{
    constexpr double abbreviationThreshold = 99'999.5;
    if (style == FormatStyle::Exact)
        return formatDecimal(value, 2);
    if (style == FormatStyle::Table || std::abs(value) < abbreviationThreshold)
        return formatThreeDigits(value);
    return formatWithScaledUnit(value, 1000, {"", " k", " M", " B", " T"}, style);
}

QString formatDuration(double seconds, FormatStyle style)
{
    if (seconds < 60)
        return formatDecimal(seconds, style == FormatStyle::Exact ? 3 : seconds < 10 ? 1 : 0) + " s";
    const std::pair<qint64, const char*> units[] = {
        {secondsPerDay, " d"}, {secondsPerHour, " h"}, {60, " min"}, {1, " s"}};
    qint64 remainingSeconds = std::llround(std::min(seconds, 1e18));
    if (style != FormatStyle::Exact) {
        const qint64 resolutionSeconds = remainingSeconds >= secondsPerDay    ? secondsPerHour
                                         : remainingSeconds >= secondsPerHour ? 60
                                                                              : 1;
        remainingSeconds = (remainingSeconds + resolutionSeconds / 2) / resolutionSeconds * resolutionSeconds;
    }
    QStringList parts;
    for (const auto& [length, name] : units) {
        if (remainingSeconds >= length)
            parts.append(getNumberLocale().toString(remainingSeconds / length) + name);
        remainingSeconds %= length;
    }
    return parts.join(' ');
}

QString formatPercent(double percent, FormatStyle style)
{
    if (style == FormatStyle::Compact)
        return formatDecimal(percent, std::abs(percent) < 9.95 ? 1 : 0) + '%';
    return formatDecimal(percent, style == FormatStyle::Exact ? 2 : 1, style == FormatStyle::Table) + '%';
}

QString formatTimeWithPattern(Time time, const QTimeZone& zone, const char* format)
{
    return getNumberLocale().toString(toDateTime(time, zone), format);
}

QString getFieldTitle(const QString& key)
{
    const Field* const field = findField(key);
    return field ? field->title : key;
}

/// Whether `bound` is the double after a shorter number, which is how a brush expresses `>` and `<=`.
bool isJustAboveTypedNumber(double bound)
{
    const auto countDigits = [](double value) {
        return QString::number(value, 'e', QLocale::FloatingPointShortest).size();
    };
    const double previous = std::nextafter(bound, -HUGE_VAL);
    return previous == 0 || countDigits(previous) + 2 < countDigits(bound);
}

} // namespace

QString formatValue(double value, Unit unit, FormatStyle style, const QTimeZone& zone)
{
    if (!isKnown(value))
        return "–";
    if (std::isinf(value))
        return value > 0 ? "∞" : "−∞";
    switch (unit) {
    case Unit::Identifier:
        return QString::number(qint64(value));
    case Unit::Seconds:
        return formatDuration(value, style);
    case Unit::Bytes:
        return formatWithScaledUnit(value, 1024, {" B", " KiB", " MiB", " GiB", " TiB", " PiB"}, style);
    case Unit::Ratio:
        return formatPercent(100 * value, style);
    case Unit::Factor:
        return formatQuantity(value, style) + "×";
    case Unit::Time:
        return formatTimeWithPattern(Time(value), zone,
                                     style == FormatStyle::Compact ? "d MMM yyyy" : "yyyy-MM-dd HH:mm:ss");
    case Unit::Money:
        return style == FormatStyle::Compact ? formatQuantity(value, style) : formatDecimal(value, 2, true);
    case Unit::KilowattHours:
        return style == FormatStyle::Compact ? formatWithScaledUnit(value, 1000, {" kWh", " MWh", " GWh"}, style)
                                             : formatQuantity(value, style) + " kWh";
    case Unit::Watts:
        return formatWithScaledUnit(value, 1000, {" W", " kW", " MW"}, style);
    case Unit::Kilograms:
        return style == FormatStyle::Compact ? formatWithScaledUnit(value, 1000, {" kg", " t", " kt"}, style)
                                             : formatQuantity(value, style) + " kg";
    default:
        return formatQuantity(value, style);
    }
}

QString formatPercentPhrase(double fraction)
{
    constexpr double epsilon = 1e-9;
    if (fraction > epsilon && fraction < 0.005)
        return QStringLiteral("under 1%");
    if (fraction >= 0.995 && fraction < 1 - epsilon)
        return QStringLiteral("over 99%");
    return formatValue(fraction, Unit::Ratio, FormatStyle::Compact);
}

QString formatCell(const ResultColumn& column, std::size_t row, FormatStyle style, const QTimeZone& zone)
{
    if (const QString text = column.texts.value(qsizetype(row)); !text.isEmpty())
        return text;
    return formatValue(column.unit == Unit::Text ? unknown<double> : column.numbers[row], column.unit, style, zone);
}

QString replaceControlCharacters(QString text)
{
    std::replace_if(text.begin(), text.end(), [](QChar c) { return c.category() == QChar::Other_Control; }, u' ');
    return text;
}

QString formatRange(TimeRange range, const QTimeZone& zone)
{
    if (range.isUnbounded())
        return "All time";
    const auto isMidnight = [&](Time time) {
        return time == 0 || time == TimeRange::maxTime || getStartOfDay(toDateTime(time, zone).date(), zone) == time;
    };
    const bool isDayAligned = isMidnight(range.from) && isMidnight(range.to) && !range.isEmpty();
    const Time last = isDayAligned ? range.to - 1 : range.to;
    const char* const format = isDayAligned ? "d MMM yyyy" : "d MMM yyyy HH:mm";
    const QString from = formatTimeWithPattern(range.from, zone, format);
    const QString to = formatTimeWithPattern(last, zone, format);
    if (range.from == 0)
        return "Until " + to;
    if (range.to == TimeRange::maxTime)
        return "From " + from;
    if (from == to)
        return from;
    const bool isSameYear =
        isDayAligned && toDateTime(range.from, zone).date().year() == toDateTime(last, zone).date().year();
    return (isSameYear ? formatTimeWithPattern(range.from, zone, "d MMM") : from) + " – " + to;
}

QString describeFilter(const Filter& filter)
{
    constexpr qsizetype maxListedValueCount = 4;
    QStringList values =
        filter.values.size() > maxListedValueCount ? filter.values.first(maxListedValueCount - 1) : filter.values;
    std::replace(values.begin(), values.end(), QString(), QString("(none)"));
    const qsizetype omittedCount = filter.values.size() - values.size();
    return getFieldTitle(filter.key) + (filter.exclude ? ": not " : ": ") + values.join(", ") +
           (omittedCount > 0 ? QString(" and %1 more").arg(omittedCount) : QString());
}

QString describeBrush(const Brush& brush, const QTimeZone& zone)
{
    const Field* const field = findField(brush.key);
    const Unit unit = field ? field->unit : Unit::Count;
    const auto formatBound = [&](double value) {
        const bool hasTimeOfDay = unit == Unit::Time && value >= 0 && value < TimeRange::maxTime &&
                                  expandToFullDays(Time(value), Time(value), zone).from != Time(value);
        return formatValue(value, unit, hasTimeOfDay ? FormatStyle::Table : FormatStyle::Compact, zone);
    };
    const QString title = getFieldTitle(brush.key) + ": ";
    const bool isTime = unit == Unit::Time;
    if (std::isinf(brush.high) && std::isinf(brush.low))
        return title + "any";
    if (std::isinf(brush.high) && isJustAboveTypedNumber(brush.low))
        return title + (isTime ? "after " : "over ") + formatBound(std::nextafter(brush.low, -HUGE_VAL));
    if (std::isinf(brush.high))
        return title + formatBound(brush.low) + (isTime ? " or later" : " or more");
    if (std::isinf(brush.low) && isJustAboveTypedNumber(brush.high))
        return title + formatBound(std::nextafter(brush.high, -HUGE_VAL)) + (isTime ? " or earlier" : " or less");
    if (std::isinf(brush.low) || (unit == Unit::Count && brush.low > 0 && brush.high == 1)) // or part of a GPU
        return title + (isTime ? "before " : "under ") + formatBound(brush.high);
    if (isTime && brush.low >= 0 && brush.low + 1 <= brush.high && brush.high < TimeRange::maxTime)
        return title + formatRange({Time(brush.low), Time(brush.high)}, zone);
    // Counts are integers, so the inclusive upper bound is shown.
    const QString high = formatBound(unit == Unit::Count ? std::ceil(brush.high) - 1 : brush.high);
    const QString low = formatBound(unit == Unit::Count ? std::ceil(brush.low) : brush.low);
    return title + (low == high ? low : low + " – " + high);
}

QString formatCountWithNoun(double count, const QString& noun)
{
    const QString number = formatValue(count, Unit::Count, FormatStyle::Table);
    return number + u' ' + noun + (number == u"1" ? "" : "s");
}

} // namespace corehours
