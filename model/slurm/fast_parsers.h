// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <cstring>
#include <string_view>

// Inline fast paths for the formats of nearly all field values. Each function returns `fastParseFailed` for any other
// text; the caller then falls back to the parsers in values.h and timestamp.h.
namespace corehours {

inline constexpr std::uint64_t fastParseFailed = unknown<std::uint64_t>;

/// Parses up to `maxDigitCount` leading digits and removes them from `text`.
[[gnu::always_inline]] inline std::uint64_t consumeDigitsFast(std::string_view& text, std::size_t maxDigitCount)
{
    std::uint64_t value = 0;
    std::size_t length = 0;
    for (const std::size_t limit = std::min(text.size(), maxDigitCount);
         length < limit && unsigned(text[length] - '0') <= 9; ++length)
        value = value * 10 + unsigned(text[length] - '0');
    text.remove_prefix(length);
    return length == 0 ? fastParseFailed : value;
}

/// Parses four to eight digits without branching on `size`.
[[gnu::always_inline]] inline std::uint64_t parseDigitWord(const char* text, std::size_t size)
{
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
    std::memcpy(&head, text, sizeof head);
    std::memcpy(&tail, text + size - sizeof tail, sizeof tail);
    std::uint64_t word = std::uint64_t(head ^ 0x30303030) << 8 * (8 - size) | std::uint64_t(tail ^ 0x30303030) << 32;
    if (((word | (word + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0) != 0)
        return fastParseFailed;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (word * 10000 + (word >> 32)) & 0xffffffff;
}

/// Parses up to 15 digits.
[[gnu::always_inline]] inline std::uint64_t parseIntegerFast(std::string_view text)
{
    const std::size_t size = text.size();
    if (size == 1)
        return unsigned(text[0] - '0') <= 9 ? unsigned(text[0] - '0') : fastParseFailed;
    if (size >= 4 && size <= 8)
        return parseDigitWord(text.data(), size);
    if (size == 0 || size > 15)
        return fastParseFailed;
    if (size < 4) {
        const std::uint64_t value = consumeDigitsFast(text, 3);
        return text.empty() ? value : fastParseFailed;
    }
    const std::size_t headSize = std::min<std::size_t>(size - 4, 8);
    const std::uint64_t head = parseDigitWord(text.data(), headSize);
    const std::uint64_t tail = parseDigitWord(text.data() + headSize, size - headSize);
    static constexpr std::uint32_t powersOfTen[] = {10'000, 100'000, 1'000'000, 10'000'000};
    return head != fastParseFailed && tail != fastParseFailed ? head * powersOfTen[size - headSize - 4] + tail
                                                              : fastParseFailed;
}

/// Parses a byte count, or an integer number of KiB, MiB or GiB such as `176956K`.
[[gnu::always_inline]] inline std::uint64_t parseSizeFast(std::string_view text)
{
    const unsigned shift = text.ends_with('K') ? 10 : text.ends_with('M') ? 20 : text.ends_with('G') ? 30 : 0;
    text.remove_suffix(shift > 0 ? 1 : 0);
    const std::uint64_t value = parseIntegerFast(text);
    return value >> (60 - shift) == 0 ? value << shift : fastParseFailed;
}

/// Eight bytes in the format `00:00:00`, with `separator` between the numbers.
class DigitPairs {
public:
    [[gnu::always_inline]] DigitPairs(const char* text, char separator)
    {
        std::uint64_t word = 0;
        std::memcpy(&word, text, sizeof word);
        word ^= 0x3030003030003030 | std::uint64_t(separator) * 0x0000010000010000;
        m_errorBits = (word | (word + 0x0606000606000606)) & 0xf0f0fff0f0fff0f0;
        m_pairs = (word * 10 + (word >> 8)) & packLanes(0xff, 0xff, 0xff);
    }

    /// Whether the text has the expected format and each number is below the corresponding parameter.
    bool areBelow(unsigned first, unsigned second, unsigned third) const
    {
        return (m_errorBits |
                ((m_pairs + packLanes(128 - first, 128 - second, 128 - third)) & packLanes(128, 128, 128))) == 0;
    }

    unsigned first() const { return m_pairs & 0xff; }
    unsigned second() const { return m_pairs >> 24 & 0xff; }
    unsigned third() const { return unsigned(m_pairs >> 48); }

    /// Interprets the pairs as hours, minutes and seconds. One multiplication combines the first two.
    std::uint64_t toSeconds() const { return ((m_pairs * packLanes(60, 3600, 0) >> 24) & 0xffffff) + third(); }

private:
    static constexpr std::uint64_t packLanes(std::uint64_t first, std::uint64_t second, std::uint64_t third)
    {
        return first | second << 24 | third << 48;
    }

    std::uint64_t m_errorBits;
    std::uint64_t m_pairs;
};

/// Parses `[D-]HH:MM:SS` into seconds.
[[gnu::always_inline]] inline std::uint64_t parseClockFast(std::string_view text)
{
    const std::uint64_t days = text.size() > 9 ? consumeDigitsFast(text, 5) : 0;
    if (text.size() < 8 || days == fastParseFailed ||
        (text.size() == 8 ? days != 0 : text.size() > 9 || text[0] != '-' || days == 0))
        return fastParseFailed;
    const DigitPairs clock(&text[text.size() - 8], ':');
    return clock.areBelow(100, 60, 60) ? days * secondsPerDay + clock.toSeconds() : fastParseFailed;
}

/// Parses `[D-]HH:MM:SS` or `MM:SS.mmm` into microseconds.
[[gnu::always_inline]] inline std::uint64_t parseDurationFast(std::string_view text)
{
    if (text.size() != 9) {
        const std::uint64_t seconds = parseClockFast(text);
        return seconds == fastParseFailed ? fastParseFailed : seconds * microsPerSecond;
    }
    const char clockText[] = {text[0], text[1], text[2], text[3], text[4], ':', text[6], text[7]};
    const DigitPairs parts(clockText, ':');
    const unsigned lastDigit = unsigned(text[8] - '0');
    const bool isValid = parts.areBelow(100, 60, 100) && text[5] == '.' && lastDigit <= 9;
    return isValid ? (parts.first() * 60 + parts.second()) * microsPerSecond + (parts.third() * 10 + lastDigit) * 1000
                   : fastParseFailed;
}

/// Parses the time of day `HH:MM:SS` into seconds since midnight.
[[gnu::always_inline]] inline std::uint64_t parseTimeOfDayFast(const char* text)
{
    const DigitPairs clock(text, ':');
    return clock.areBelow(24, 60, 60) ? clock.toSeconds() : fastParseFailed;
}

/// Parses `20YY-MM-DDTHH:MM:SS` into seconds since 1970, without time zone conversion.
[[gnu::always_inline]] inline std::uint64_t parseLocalTimeFast(std::string_view text)
{
    static constexpr std::uint16_t daysBeforeMonth[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    constexpr unsigned daysTo2000 = 10957;
    if (text.size() != 19 || !text.starts_with("20") || (text[10] != 'T' && text[10] != ' '))
        return fastParseFailed;
    const DigitPairs date(&text[2], '-');
    const std::uint64_t timeOfDay = parseTimeOfDayFast(&text[11]);
    const unsigned month = date.second() - 1;
    const unsigned day = date.third() - 1;
    if (!date.areBelow(100, 100, 100) || timeOfDay == fastParseFailed || month >= 12 ||
        day >= unsigned(daysBeforeMonth[month + 1] - daysBeforeMonth[month]))
        return fastParseFailed;
    const unsigned leapDays = (date.first() + (month >= 2 ? 4 : 3)) / 4;
    const std::uint64_t days = daysTo2000 + date.first() * 365 + leapDays + daysBeforeMonth[month] + day;
    return days * secondsPerDay + timeOfDay;
}

} // namespace corehours
