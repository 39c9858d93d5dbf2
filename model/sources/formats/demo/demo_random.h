// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>

namespace corehours::demo {

/// SplitMix64 with integer arithmetic only, so a seed produces the same sequence on every compiler and processor.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    /// Returns a uniform value in [0, limit).
    std::uint32_t nextBelow(std::uint32_t limit) { return std::uint32_t((next() >> 32) * limit >> 32); }

    /// Returns a uniform value in [low, high].
    std::uint32_t nextInRange(std::uint32_t low, std::uint32_t high) { return low + nextBelow(high - low + 1); }

    bool nextBool(std::uint32_t truePercent) { return nextBelow(100) < truePercent; }

    /// Returns an approximately log-normal value within a factor of 2^log2Spread of `median`.
    std::uint64_t nextLogNormal(std::uint64_t median, std::uint32_t log2Spread)
    {
        std::uint32_t exponent = 0; // in units of 1/256
        for (int sampleIndex = 0; sampleIndex < 4; ++sampleIndex)
            exponent += nextBelow(log2Spread * 128 + 1);
        return (median * (256 + exponent % 256)) << (exponent / 256) >> (8 + log2Spread);
    }

private:
    std::uint64_t next()
    {
        std::uint64_t mixed = m_state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    std::uint64_t m_state;
};

} // namespace corehours::demo
