// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/site.h"

#include <span>

namespace corehours {

/// The parameters of the rules and right-sizing, each in the unit in which the user enters it.
struct Thresholds {
    double minRunCount = 5;
    double minElapsedMinutes = 5;
    double minViolationPercent = 50;
    double minWastedHours = 1;
    double minSerialCoreCount = 4;
    double cpuPercent = 40;
    double memoryPercent = 25;
    double gibibytesPerCpu = 4;
    double timePercent = 10;
    double timeWastePercent = 10;
    double gpuPercent = 5;
    double failureStreak = 10;
    double headroomPercent = 25;

    /// Returns the thresholds of `site`, each clamped to its bounds.
    static Thresholds fromSite(const Site& site);

    double minElapsedSeconds() const { return minElapsedMinutes * 60; }
};

struct ThresholdSetting {
    const char* key; ///< in Site::thresholds
    const char* label;
    const char* unit;
    double Thresholds::* value;
    double minValue, maxValue;
};

std::span<const ThresholdSetting> getThresholdSettings();

/// Replaces each `{key}` in `text` with that threshold's value and unit.
QString substituteThresholds(QString text, const Thresholds& thresholds);

} // namespace corehours
