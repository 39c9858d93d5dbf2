// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/values.h"

#include "model/slurm/fast_parsers.h"

#include <cmath>
#include <cstdio>

namespace corehours {
namespace {

constexpr std::uint64_t unknownValue = unknown<std::uint64_t>;

// No real count, size or energy is near this value; NO_VAL64, INFINITE64 and their scaled forms are above it.
constexpr double minSentinelValue = 4e18;

unsigned toDigitValue(char c)
{
    return unsigned(c - '0');
}

/// Parses the leading digits and removes them from `text`. Returns `unknownValue` for more than 18 digits.
[[gnu::always_inline]] inline std::optional<std::uint64_t> consumeDigits(std::string_view& text)
{
    std::uint64_t value = 0;
    std::size_t length = 0;
    for (; length < text.size() && toDigitValue(text[length]) <= 9; ++length)
        value = value * 10 + toDigitValue(text[length]);
    if (length == 0)
        return std::nullopt;
    text.remove_prefix(length);
    return length > 18 ? unknownValue : value;
}

bool consumeChar(std::string_view& text, char expected)
{
    if (!text.starts_with(expected))
        return false;
    text.remove_prefix(1);
    return true;
}

/// Parses and removes a leading `.25`, if present. Also accepts a spreadsheet's `,25`; `,250` could be a thousands
/// group, so it requires `isCommaAlwaysDecimal`.
[[gnu::always_inline]] inline double consumeFraction(std::string_view& text, bool isCommaAlwaysDecimal)
{
    const bool isDecimalComma =
        text.starts_with(',') && (isCommaAlwaysDecimal || text.size() < 4 || toDigitValue(text[3]) > 9);
    if (!text.starts_with('.') && !isDecimalComma)
        return 0;
    text.remove_prefix(1);
    double digits = 0;
    double divisor = 1;
    for (; !text.empty() && toDigitValue(text.front()) <= 9; text.remove_prefix(1)) {
        if (divisor < 1e15) {
            digits = digits * 10 + toDigitValue(text.front());
            divisor *= 10;
        }
    }
    return digits / divisor;
}

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase)
{
    return std::ranges::equal(text, lowerCase, [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

/// Returns `unknownValue` if the non-numeric `text` is one of sacct's markers for a missing value, otherwise nullopt.
std::optional<std::uint64_t> parseUnknownMarker(std::string_view text)
{
    const bool isUnknownMarker = text.empty() || text.back() == '+' || text.back() == '?' ||
                                 equalsIgnoringCase(text, "invalid") || equalsIgnoringCase(text, "unknown");
    return isUnknownMarker ? std::optional(unknownValue) : std::nullopt;
}

/// A spreadsheet saves large numbers in scientific notation.
[[gnu::noinline]] std::optional<std::uint64_t> parseScientificNumber(std::string_view text, std::uint64_t unit)
{
    const std::optional<double> number = parseSpreadsheetNumber(text);
    if (!number)
        return parseUnknownMarker(text);
    return *number * double(unit) > minSentinelValue ? unknownValue
                                                     : std::uint64_t(std::llround(*number * double(unit)));
}

[[gnu::always_inline]] inline std::optional<std::uint64_t>
parseSuffixedNumber(std::string_view text, std::uint64_t defaultUnit, std::uint64_t base)
{
    std::string_view remaining = text;
    const auto integerPart = consumeDigits(remaining);
    if (!integerPart)
        return parseUnknownMarker(text);
    const double fraction = consumeFraction(remaining, false);

    std::uint64_t unit = defaultUnit;
    if (!remaining.empty()) {
        const std::size_t power = std::string_view("KMGTP").find(char(remaining.front() & ~0x20));
        if (remaining.size() > 1 || power == std::string_view::npos)
            return parseScientificNumber(text, defaultUnit);
        unit = base;
        for (std::size_t i = 0; i < power; ++i)
            unit *= base;
    }
    if (double(*integerPart) * double(unit) > minSentinelValue)
        return unknownValue;
    return *integerPart * unit + (fraction == 0 ? 0 : std::uint64_t(std::llround(fraction * double(unit))));
}

} // namespace

std::optional<std::uint64_t> parseInteger(std::string_view text)
{
    std::string_view remaining = text;
    const auto value = consumeDigits(remaining);
    // Data frame libraries write integers as `65.0` in a column with missing values.
    return value && (remaining.empty() || remaining == ".0") ? value : parseUnknownMarker(text);
}

std::optional<double> parseSpreadsheetNumber(std::string_view text)
{
    constexpr std::uint64_t maxExponent = 300;
    const bool hasExponent = text.find_first_of("Ee") != std::string_view::npos;
    const auto integerPart = consumeDigits(text);
    if (!integerPart)
        return std::nullopt;
    double number = double(*integerPart) + consumeFraction(text, hasExponent);
    if (consumeChar(text, 'E') || consumeChar(text, 'e')) {
        const bool isNegative = !consumeChar(text, '+') && consumeChar(text, '-');
        const auto exponent = consumeDigits(text);
        if (!exponent)
            return std::nullopt;
        number *= std::pow(isNegative ? 0.1 : 10.0, double(std::min(*exponent, maxExponent)));
    }
    return text.empty() ? std::optional(number) : std::nullopt;
}

std::optional<Micros> parseDuration(std::string_view text)
{
    constexpr std::uint64_t maxComponent = 10'000'000;
    std::string_view remaining = text;
    auto component = consumeDigits(remaining);
    std::uint64_t days = 0;
    const bool hasDays = component && consumeChar(remaining, '-');
    if (hasDays) {
        days = *component;
        component = consumeDigits(remaining);
    }
    if (!component)
        return parseUnknownMarker(text);
    const bool isOutOfRange = days > maxComponent || *component > maxComponent;

    std::uint64_t seconds = *component;
    int colonCount = 0;
    for (; colonCount < 2 && remaining.size() >= 3 && remaining[0] == ':' && toDigitValue(remaining[1]) <= 5 &&
           toDigitValue(remaining[2]) <= 9;
         ++colonCount) {
        seconds = seconds * 60 + toDigitValue(remaining[1]) * 10 + toDigitValue(remaining[2]);
        remaining.remove_prefix(3);
    }
    const double fraction = consumeFraction(remaining, true);
    if (!remaining.empty() || colonCount < (hasDays ? 2 : 1))
        return parseUnknownMarker(text);
    if (isOutOfRange)
        return unknownValue;
    return (days * secondsPerDay + seconds) * microsPerSecond +
           (fraction == 0 ? 0 : Micros(std::llround(fraction * microsPerSecond)));
}

std::optional<Seconds> parseTimeLimit(std::string_view text)
{
    if (text.empty())
        return unknown<Seconds>;
    if (toDigitValue(text.front()) > 9) {
        if (equalsIgnoringCase(text, "unlimited"))
            return unlimitedTime;
        // The default column width of 10 truncates it to `Partition+`.
        if (equalsIgnoringCase(text, "partition_limit") || equalsIgnoringCase(text, "partition+"))
            return partitionTimeLimit;
    }
    const bool isClock = text.contains(':');
    const auto value = isClock ? parseDuration(text) : parseInteger(text);
    if (!value)
        return std::nullopt;
    const double seconds = isClock ? double(*value) / microsPerSecond : double(*value) * 60;
    return seconds > 0 && seconds < partitionTimeLimit ? Seconds(seconds) : unknown<Seconds>;
}

std::optional<std::uint64_t> parseScaled(std::string_view text, std::uint64_t defaultUnit)
{
    return parseSuffixedNumber(text, defaultUnit, 1024);
}

std::optional<Joules> parseEnergy(std::string_view text)
{
    return parseSuffixedNumber(text, 1, 1000);
}

Mebibytes toMebibytes(Bytes bytes)
{
    return isKnown(bytes) ? narrowOrUnknown<Mebibytes>((bytes + bytesPerMebibyte / 2) / bytesPerMebibyte)
                          : unknown<Mebibytes>;
}

std::optional<MemoryRequest> parseMemoryRequest(std::string_view text)
{
    if (text.ends_with('G') || text.ends_with('M')) {
        const std::uint64_t count = parseIntegerFast(text.substr(0, text.size() - 1));
        if (count > 0 && count < 1'000'000)
            return MemoryRequest{Mebibytes(text.back() == 'G' ? count * 1024 : count), MemoryBasis::PerJob};
    }
    MemoryBasis basis = MemoryBasis::PerJob;
    if (text.size() > 1 && ((text.back() | 0x20) == 'c' || (text.back() | 0x20) == 'n')) {
        basis = (text.back() | 0x20) == 'c' ? MemoryBasis::PerCpu : MemoryBasis::PerNode;
        text.remove_suffix(1);
    }
    const auto bytes = parseScaled(text, bytesPerMebibyte);
    if (!bytes)
        return std::nullopt;
    Mebibytes size = toMebibytes(*bytes);
    // Old records flag "per CPU" in bit 31, which later releases print as part of the size.
    if (constexpr Mebibytes oldPerCpuFlag = 1U << 31;
        basis == MemoryBasis::PerNode && isKnown(size) && size >= oldPerCpuFlag) {
        size -= oldPerCpuFlag;
        basis = MemoryBasis::PerCpu;
    }
    return size == 0 || !isKnown(size) ? MemoryRequest() : MemoryRequest{size, basis};
}

std::optional<ExitCode> parseExitCode(std::string_view text)
{
    std::string_view remaining = text;
    const auto code = consumeDigits(remaining);
    const auto signal = code && consumeChar(remaining, ':') ? consumeDigits(remaining) : std::nullopt;
    // A spreadsheet parses `137:0` as a time and saves `137:00:00`.
    if (signal && (remaining.empty() || remaining == ":00") && *code < 256 && *signal < 255)
        return ExitCode(*code << 8 | *signal);
    return parseUnknownMarker(text) ? std::optional(unknown<ExitCode>) : std::nullopt;
}

std::string formatExitCode(ExitCode exitCode)
{
    return isKnown(exitCode) ? std::to_string(exitCode >> 8) + ':' + std::to_string(exitCode & 0xff) : std::string();
}

std::string formatClock(std::uint64_t seconds)
{
    char clock[sizeof "HH:MM:SS"];
    std::snprintf(clock, sizeof clock, "%02u:%02u:%02u", unsigned(seconds / secondsPerHour % 24),
                  unsigned(seconds / 60 % 60), unsigned(seconds % 60));
    return seconds < secondsPerDay ? clock : std::to_string(seconds / secondsPerDay) + '-' + clock;
}

} // namespace corehours
