// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/value_scale.h"

#include "model/query/value_format.h"

#include <cmath>

namespace corehours {
namespace {

constexpr double scaleHour = secondsPerHour;
constexpr double scaleDay = secondsPerDay;

double roundUpDecimalStep(double minStep)
{
    const double decade = std::pow(10, std::floor(std::log10(minStep)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (decade * factor >= minStep * (1 - 1e-9))
            return decade * factor;
    }
    return decade * 10;
}

double roundUpTickStep(double minStep, Unit unit)
{
    if (unit == Unit::Seconds) {
        for (const double step : {1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, scaleHour,
                                  2 * scaleHour, 6 * scaleHour, 12 * scaleHour}) {
            if (step >= minStep)
                return step;
        }
        return scaleDay * roundUpDecimalStep(std::max(1.0, minStep / scaleDay));
    }
    if (unit == Unit::Ratio && minStep > 0.2 && minStep <= 0.25)
        return 0.25;
    return roundUpDecimalStep(minStep);
}

std::vector<double> makeLogarithmicTickCandidates(Unit unit)
{
    if (unit == Unit::Seconds)
        return {0,
                10,
                60,
                600,
                scaleHour,
                6 * scaleHour,
                scaleDay,
                7 * scaleDay,
                30 * scaleDay,
                365 * scaleDay,
                36500 * scaleDay};
    std::vector<double> decades;
    for (int power = -2; power <= 15; ++power)
        decades.push_back(std::pow(10, power));
    return decades;
}

/// Formats `ticks` in the shortest style that gives distinct labels.
QStringList formatTickLabels(const std::vector<double>& ticks, Unit unit)
{
    QStringList labels;
    for (const FormatStyle style : {FormatStyle::Compact, FormatStyle::Table, FormatStyle::Exact}) {
        labels.clear();
        for (const double tick : ticks)
            labels << (style == FormatStyle::Compact ? formatScaleLabel(tick, ticks.back(), unit)
                                                     : formatValue(tick, unit, style));
        if (QStringList(labels).removeDuplicates() == 0)
            break;
    }
    return labels;
}

} // namespace

QString formatScaleLabel(double value, double maxValue, Unit unit)
{
    const bool isPlainNumber = unit == Unit::Count || unit == Unit::Hours || unit == Unit::Money;
    if (isPlainNumber && maxValue >= 1e4 && value >= 1e3 && value < 1e5)
        return formatValue(std::round(value / 100) / 10, unit, FormatStyle::Compact) + " k";
    return formatValue(value, unit, FormatStyle::Compact);
}

ValueScale::ValueScale(std::vector<double> ticks, Unit unit, bool isLogarithmic)
    : m_ticks(std::move(ticks)), m_labels(formatTickLabels(m_ticks, unit)), m_isLogarithmic(isLogarithmic),
      m_offset(unit == Unit::Seconds ? 2 : 0)
{
}

ValueScale ValueScale::makeLinear(double maxValue, Unit unit, int maxStepCount)
{
    const double upperBound = maxValue > 0 && std::isfinite(maxValue) ? maxValue : 1;
    const double minStep = unit == Unit::Count ? 1 : unit == Unit::Ratio ? 0.001 : 0.01;
    const double step = roundUpTickStep(std::max(minStep, upperBound / std::max(1, maxStepCount)), unit);
    std::vector<double> ticks{0};
    while (ticks.back() < upperBound * (1 - 1e-9))
        ticks.push_back(step * double(ticks.size()));
    return {std::move(ticks), unit, false};
}

ValueScale ValueScale::makeExact(double maxValue)
{
    return {{0, maxValue > 0 ? maxValue : 1}, Unit::Factor, false};
}

ValueScale ValueScale::makeLogarithmic(double minValue, double maxValue, Unit unit, int maxStepCount)
{
    const std::vector<double> candidates = makeLogarithmicTickCandidates(unit);
    std::size_t first = 0;
    while (first + 2 < candidates.size() && candidates[first + 1] <= minValue)
        ++first;
    std::size_t last = first + 1;
    while (last + 1 < candidates.size() && candidates[last] < maxValue)
        ++last;

    const std::size_t stride = (last - first - 1) / std::size_t(std::max(1, maxStepCount)) + 1;
    std::vector<double> ticks;
    for (std::size_t index = first; index < last; index += stride)
        ticks.push_back(candidates[index]);
    if (ticks.size() > 1 && (last - first) % stride != 0)
        ticks.pop_back();
    ticks.push_back(candidates[last]);
    return {std::move(ticks), unit, true};
}

double ValueScale::transformValue(double value) const
{
    const double clampedValue = std::clamp(value, m_ticks.front(), m_ticks.back());
    return m_isLogarithmic ? std::log(clampedValue + m_offset) : clampedValue;
}

double ValueScale::normalizeValue(double value) const
{
    const double low = transformValue(m_ticks.front());
    return isKnown(value) ? (transformValue(value) - low) / (transformValue(m_ticks.back()) - low) : value;
}

} // namespace corehours
