// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace corehours {

using Time = std::uint32_t; ///< seconds since 1970, UTC
using Seconds = std::uint32_t;
using Micros = std::uint64_t;
using Bytes = std::uint64_t;
using Mebibytes = std::uint32_t;
using Joules = std::uint64_t;
using Count = std::uint32_t;

/// The sentinel for a value missing from the input: the maximum integer, an enum's zero, or NaN.
template <class T>
inline constexpr T unknown = [] {
    if constexpr (std::is_enum_v<T>)
        return T{};
    else if constexpr (std::is_floating_point_v<T>)
        return std::numeric_limits<T>::quiet_NaN();
    else
        return std::numeric_limits<T>::max();
}();

template <class T>
constexpr bool isKnown(T value)
{
    if constexpr (std::is_floating_point_v<T>)
        return !__builtin_isnan(value);
    else
        return value != unknown<T>;
}

template <class T>
constexpr T valueOr(T value, std::type_identity_t<T> fallback)
{
    return isKnown(value) ? value : fallback;
}

/// The larger of the known values.
template <class T>
constexpr T maxKnown(T a, T b)
{
    return std::max(valueOr(a, b), valueOr(b, a));
}

/// The sum of the known values.
template <class T>
constexpr T sumKnown(T a, T b)
{
    return isKnown(a) ? a + valueOr(b, T{}) : b;
}

/// Converts `value` to T. Returns `unknown<T>` if it does not fit.
template <class T>
constexpr T narrowOrUnknown(std::uint64_t value)
{
    return T(std::min<std::uint64_t>(value, unknown<T>));
}

/// Converts an unknown `value` to NaN, which propagates through arithmetic.
template <class T>
constexpr double toDoubleOrNan(T value)
{
    // Converts through a signed integer, which takes one instruction.
    return isKnown(value) ? double(std::int64_t(value)) : unknown<double>;
}

/// Returns NaN unless `denominator` is positive.
constexpr double divideOrUnknown(double numerator, double denominator)
{
    return denominator > 0 ? numerator / denominator : unknown<double>;
}

inline constexpr Seconds secondsPerHour = 3600;
inline constexpr Seconds secondsPerDay = 86400;
inline constexpr Micros microsPerSecond = 1'000'000;
inline constexpr Bytes bytesPerMebibyte = 1 << 20;

/// Sentinels for the time limits `UNLIMITED` and `Partition_Limit`.
inline constexpr Seconds unlimitedTime = unknown<Seconds> - 1;
inline constexpr Seconds partitionTimeLimit = unknown<Seconds> - 2;

/// `from` is inclusive and `to` is exclusive. The default range is unbounded.
struct TimeRange {
    static constexpr Time maxTime = unknown<Time> - 1;

    Time from = 0;
    Time to = maxTime;

    bool isUnbounded() const { return from == 0 && to == maxTime; }
    bool isEmpty() const { return to <= from; }
    bool contains(Time time) const { return time >= from && time < to; }
    Seconds length() const { return isEmpty() ? 0 : to - from; }
    TimeRange intersected(TimeRange other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
    bool operator==(const TimeRange&) const = default;
};

} // namespace corehours
