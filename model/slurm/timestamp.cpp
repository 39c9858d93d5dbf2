// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/timestamp.h"

#include "model/slurm/fast_parsers.h"

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <ranges>
#include <utility>

namespace corehours {
namespace {

constexpr std::size_t maxTimestampLength = 48;

struct CivilTime {
    unsigned year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0;
};

bool isTimeDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isTimeLetter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

bool matchesTimeKeyword(std::string_view text, std::string_view lowerCase)
{
    return std::ranges::equal(text, lowerCase, [](char a, char b) { return (a | 0x20) == b; });
}

/// Returns Kind::Never unless `seconds` is far enough from the limits of Time to add any zone's offset.
std::optional<Timestamp> makeTimestamp(std::int64_t seconds, Timestamp::Kind kind)
{
    if (seconds < secondsPerDay || seconds > TimeRange::maxTime - 4 * secondsPerDay)
        return Timestamp{.kind = Timestamp::Kind::Never};
    return Timestamp{Time(seconds), kind};
}

std::optional<Timestamp> convertCivilTime(const CivilTime& time, std::optional<int> offset = std::nullopt)
{
    const auto date = std::chrono::year(int(time.year)) / int(time.month) / int(time.day);
    if (time.year > 9999 || time.month > 12 || time.day > 31 || !date.ok() || time.hour > 23 || time.minute > 59 ||
        time.second > 59)
        return std::nullopt;
    const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
    const std::int64_t seconds = days * secondsPerDay + time.hour * secondsPerHour + time.minute * 60 + time.second;
    return makeTimestamp(seconds - offset.value_or(0), offset ? Timestamp::Kind::Utc : Timestamp::Kind::Local);
}

/// Parses the other formats, in which date numbers, a month name and the time of day may appear in any order.
class FreeFormTimeParser {
public:
    explicit FreeFormTimeParser(std::string_view text) : m_remaining(text) {}

    std::optional<Timestamp> parse(DateOrder order)
    {
        while (!m_remaining.empty()) {
            if (!consumeToken())
                return std::nullopt;
        }
        if (!assignDateFields(order))
            return std::nullopt;
        auto timestamp = convertCivilTime(m_time, m_offset);
        if (timestamp && !m_hasTimeOfDay)
            return Timestamp{.kind = Timestamp::Kind::Unusable};
        if (timestamp)
            timestamp->lacksSeconds = !m_hasSeconds;
        return timestamp;
    }

private:
    std::string_view consumeWhile(bool (*predicate)(char))
    {
        const auto length = std::size_t(std::ranges::find_if_not(m_remaining, predicate) - m_remaining.begin());
        return std::exchange(m_remaining, m_remaining.substr(length)).substr(0, length);
    }

    bool consumeOneOf(std::string_view characters)
    {
        const bool found = !m_remaining.empty() && characters.find(m_remaining.front()) != std::string_view::npos;
        m_remaining.remove_prefix(found ? 1 : 0);
        return found;
    }

    static unsigned parseDigits(std::string_view digits)
    {
        unsigned value = unknown<unsigned>;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    }

    bool consumeToken()
    {
        if (isTimeLetter(m_remaining.front()))
            return applyKeyword(consumeWhile(isTimeLetter));
        if (m_hasTimeOfDay && (m_remaining.front() == '+' || m_remaining.front() == '-'))
            return consumeUtcOffset();
        if (!isTimeDigit(m_remaining.front()))
            return consumeOneOf(" ,./-_");
        const std::string_view digits = consumeWhile(isTimeDigit);
        if (consumeOneOf(":"))
            return consumeTimeOfDay(digits);
        if (m_numberCount == m_numbers.size())
            return false;
        m_numbers[m_numberCount++] = digits;
        return true;
    }

    bool consumeTimeOfDay(std::string_view hour)
    {
        m_time.hour = parseDigits(hour);
        const std::string_view minute = consumeWhile(isTimeDigit);
        m_time.minute = parseDigits(minute);
        m_hasSeconds = consumeOneOf(":");
        const std::string_view second = m_hasSeconds ? consumeWhile(isTimeDigit) : "00";
        m_time.second = parseDigits(second);
        if (m_hasSeconds && consumeOneOf(".,"))
            consumeWhile(isTimeDigit);
        return !std::exchange(m_hasTimeOfDay, true) && minute.size() == 2 && second.size() == 2;
    }

    bool consumeUtcOffset()
    {
        const int sign = m_remaining.front() == '-' ? -1 : 1;
        m_remaining.remove_prefix(1);
        const std::string_view digits = consumeWhile(isTimeDigit);
        const unsigned hours = parseDigits(digits.substr(0, 2));
        const std::string_view minuteDigits = digits.size() > 2   ? digits.substr(2)
                                              : consumeOneOf(":") ? consumeWhile(isTimeDigit)
                                                                  : "00";
        if (hours > 14 || minuteDigits.size() != 2 || parseDigits(minuteDigits) > 59)
            return false;
        m_offset = sign * int(hours * secondsPerHour + parseDigits(minuteDigits) * 60);
        return true;
    }

    bool applyKeyword(std::string_view keyword)
    {
        const auto findOrdinal = [prefix = keyword.substr(0, 3)](std::initializer_list<std::string_view> names) {
            const auto found =
                std::ranges::find_if(names, [prefix](auto name) { return matchesTimeKeyword(prefix, name); });
            return found == names.end() ? 0 : unsigned(found - names.begin()) + 1;
        };
        if (const unsigned meridiem = findOrdinal({"am", "pm"})) {
            const bool isValid12HourTime = m_hasTimeOfDay && m_time.hour >= 1 && m_time.hour <= 12;
            m_time.hour = m_time.hour % 12 + (meridiem - 1) * 12;
            return isValid12HourTime;
        }
        if (findOrdinal({"z", "utc", "gmt"}) != 0) {
            m_offset = m_offset.value_or(0);
            return true;
        }
        if (const unsigned month =
                findOrdinal({"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}))
            return std::exchange(m_time.month, month) == 0;
        return findOrdinal({"t", "mon", "tue", "wed", "thu", "fri", "sat", "sun"}) != 0;
    }

    bool assignDateFields(DateOrder order)
    {
        const bool hasMonthName = m_time.month != 0;
        if (m_numberCount != (hasMonthName ? 2 : 3))
            return false;
        const bool isYearFirst = m_numbers[0].size() == 4;
        const std::string_view year = m_numbers[isYearFirst ? 0 : m_numberCount - 1];
        m_time.year = parseDigits(year) + (year.size() == 2 ? 2000 : 0);
        m_time.day = parseDigits(m_numbers[isYearFirst ? m_numberCount - 1 : 0]);
        if (year.size() != 2 && year.size() != 4)
            return false;
        if (!hasMonthName)
            m_time.month = parseDigits(m_numbers[1]);
        if (hasMonthName || isYearFirst)
            return true;
        if (order == DateOrder::MonthFirst || (order == DateOrder::Unknown && m_time.month > 12))
            std::swap(m_time.day, m_time.month);
        return order != DateOrder::Unknown || m_time.day > 12 || m_time.day == m_time.month;
    }

    std::string_view m_remaining;
    std::array<std::string_view, 3> m_numbers;
    std::size_t m_numberCount = 0;
    CivilTime m_time;
    std::optional<int> m_offset;
    bool m_hasTimeOfDay = false;
    bool m_hasSeconds = false;
};

/// Parses epoch seconds or milliseconds, or a spreadsheet's fractional days since 1899.
std::optional<Timestamp> parseNumericTime(std::string_view text)
{
    const char* const end = text.data() + text.size();
    std::uint64_t integerPart = 0;
    const auto result = std::from_chars(text.data(), end, integerPart);
    const auto digitCount = result.ptr - text.data();
    const bool hasFraction = result.ptr != end && (*result.ptr == '.' || *result.ptr == ',');
    const std::string_view fraction(result.ptr + (hasFraction ? 1 : 0), end);
    if (result.ec != std::errc() || !std::ranges::all_of(fraction, isTimeDigit))
        return std::nullopt;
    if (integerPart == 0 || digitCount == 9 || digitCount == 10 || digitCount == 13)
        return makeTimestamp(std::int64_t(digitCount == 13 ? integerPart / 1000 : integerPart), Timestamp::Kind::Utc);

    constexpr std::uint64_t unixEpochSerialDay = 25569;
    if (digitCount != 5 || integerPart <= unixEpochSerialDay)
        return std::nullopt;
    double dayFraction = 0;
    for (const char digit : fraction | std::views::reverse)
        dayFraction = (dayFraction + (digit - '0')) / 10;
    return makeTimestamp(std::llround((double(integerPart - unixEpochSerialDay) + dayFraction) * secondsPerDay),
                         Timestamp::Kind::Local);
}

} // namespace

std::optional<Timestamp> parseTimestamp(std::string_view text, DateOrder order)
{
    if (text.empty())
        return Timestamp();
    if (const std::uint64_t local = parseLocalTimeFast(text); local != fastParseFailed)
        return Timestamp{Time(local), Timestamp::Kind::Local};
    if (const auto numericTime = parseNumericTime(text))
        return numericTime;
    if (matchesTimeKeyword(text, "none") || matchesTimeKeyword(text, "unknown"))
        return Timestamp{.kind = Timestamp::Kind::Never};
    if (text.back() == '+' || text.find_first_not_of('#') == std::string_view::npos)
        return Timestamp{.kind = Timestamp::Kind::Unusable};
    return text.size() <= maxTimestampLength ? FreeFormTimeParser(text).parse(order) : std::nullopt;
}

DateOrder DateOrderEvidence::order() const
{
    if (hasDayFirst == hasMonthFirst)
        return DateOrder::Unknown;
    return hasDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

DateOrderEvidence findDateOrderEvidence(std::string_view text)
{
    DateOrderEvidence evidence;
    for (std::size_t colonIndex = text.find(':'); colonIndex != std::string_view::npos;
         colonIndex = text.find(':', colonIndex + 1)) {
        // Scans backwards from the colon after the hour over `13/01/2027 10`.
        const std::size_t minIndex = colonIndex - std::min<std::size_t>(colonIndex, sizeof "13/01/2027, 10");
        std::size_t start = colonIndex;
        const auto skipBackward = [&](auto predicate) {
            const std::size_t from = start;
            while (start > minIndex && predicate(text[start - 1]))
                --start;
            return from > start;
        };
        const auto isDateTimeSeparator = [](char c) { return c == ' ' || c == ',' || c == 'T'; };
        const auto isDateSeparator = [](char c) { return c == '/' || c == '.' || c == '-'; };
        if (!(skipBackward(isTimeDigit) && skipBackward(isDateTimeSeparator) && skipBackward(isTimeDigit) &&
              skipBackward(isDateSeparator) && skipBackward(isTimeDigit) && skipBackward(isDateSeparator) &&
              skipBackward(isTimeDigit)) ||
            (isTimeDigit(text[start + 1]) && isTimeDigit(text[start + 2])))
            continue;
        const std::string_view date = text.substr(start, colonIndex + 3 - start);
        const bool isValidDayFirst = FreeFormTimeParser(date).parse(DateOrder::DayFirst).has_value();
        const bool isValidMonthFirst = FreeFormTimeParser(date).parse(DateOrder::MonthFirst).has_value();
        evidence.hasYearLastDates |= isValidDayFirst || isValidMonthFirst;
        evidence.hasDayFirst |= isValidDayFirst && !isValidMonthFirst;
        evidence.hasMonthFirst |= isValidMonthFirst && !isValidDayFirst;
    }
    return evidence;
}

} // namespace corehours
