// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/spec/chart_spec.h"

namespace corehours {

void ChartSpec::addCaveat(const QString& text, ChartCaveat::Kind caveatKind)
{
    caveats.push_back({text, caveatKind});
}

QStringList ChartSpec::getCaveatTexts() const
{
    QStringList texts;
    for (const ChartCaveat& caveat : caveats)
        texts << caveat.text;
    return texts;
}

double ChartSpec::getCategoryTotal(std::size_t category) const
{
    double total = unknown<double>;
    for (const ChartSeries& currentSeries : series)
        total = sumKnown(total, currentSeries.values[category]);
    return total;
}

std::pair<double, double> ChartSpec::getValueRange() const
{
    double minValue = unknown<double>;
    double maxValue = unknown<double>;
    for (const ChartSeries& currentSeries : series) {
        for (const double value : currentSeries.values) {
            minValue = -maxKnown(-minValue, -value);
            maxValue = maxKnown(maxValue, value);
        }
    }
    return {minValue, maxValue};
}

} // namespace corehours
