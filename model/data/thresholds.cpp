// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/thresholds.h"

namespace corehours {

std::span<const ThresholdSetting> getThresholdSettings()
{
    static constexpr ThresholdSetting settings[] = {
        {"least_runs", "Fewest runs for any advice", "", &Thresholds::minRunCount, 2, 100'000},
        {"shortest_minutes", "Shortest run that is judged", " min", &Thresholds::minElapsedMinutes, 1, 100'000},
        {"habit_percent", "Share of runs that makes a habit", "%", &Thresholds::minViolationPercent, 0, 100},
        {"least_hours", "Fewest hours at stake", " h", &Thresholds::minWastedHours, 0, 1'000'000},
        {"serial_cores", "Serial: cores held, at least", "", &Thresholds::minSerialCoreCount, 2, 100'000},
        {"cpu_percent", "CPU efficiency below", "%", &Thresholds::cpuPercent, 0, 100},
        {"memory_percent", "Memory used below", "%", &Thresholds::memoryPercent, 0, 100},
        {"gib_per_cpu", "Memory per CPU on unlisted nodes", " GiB", &Thresholds::gibibytesPerCpu, 0.25, 1024},
        {"time_percent", "Time limit used below", "%", &Thresholds::timePercent, 0, 100},
        {"time_stake_percent", "Time limit: CPU hours at stake", "%", &Thresholds::timeWastePercent, 1, 100},
        {"gpu_percent", "GPU use below", "%", &Thresholds::gpuPercent, 0, 100},
        {"failure_streak", "Failures in a row", "", &Thresholds::failureStreak, 2, 100'000},
        {"headroom_percent", "Right-sizing: headroom", "%", &Thresholds::headroomPercent, 10, 1000},
    };
    return settings;
}

Thresholds Thresholds::fromSite(const Site& site)
{
    Thresholds thresholds;
    for (const ThresholdSetting& setting : getThresholdSettings()) {
        if (const auto configured = site.thresholds.find(setting.key); configured != site.thresholds.end())
            thresholds.*setting.value = std::clamp(configured->second, setting.minValue, setting.maxValue);
    }
    return thresholds;
}

QString substituteThresholds(QString text, const Thresholds& thresholds)
{
    for (const ThresholdSetting& setting : getThresholdSettings())
        text.replace(QString("{%1}").arg(setting.key), QString::number(thresholds.*setting.value) + setting.unit);
    return text;
}

} // namespace corehours
