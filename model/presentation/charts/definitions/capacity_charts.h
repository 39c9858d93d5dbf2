// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/capacity_split.h"
#include "model/presentation/charts/builders/chart_builders.h"
#include "model/query/caveats.h"

namespace corehours {

/// Returns `Allocated`, or `These jobs` if jobs outside `context` may also have run.
QString getLoadLabel(const QueryContext& context);

/// Returns `Allocated share of capacity` or `These jobs' share of capacity`, for a subtitle.
QString getLoadShareLabel(const QueryContext& context);

struct CapacityPartStyle {
    QString key;
    QString name;
    SeriesColor color = SeriesColor::Remainder;
    QString phrase; ///< completes `12% of the capacity …`
};

/// The name of Idle says what else it may contain, given `isDowntimeKnown`.
CapacityPartStyle getCapacityPartStyle(const QueryContext& context, CapacityPart part, bool isDowntimeKnown);

/// Summaries omit smaller parts.
inline constexpr double minDescribedShare = 0.01;

/// Returns, for example, `4% was idle, 15% stood free while jobs waited and 1% was down`, with `split` divided by
/// `total`.
QString describeCapacitySplit(const QueryContext& context, const CapacitySplit& split, double total,
                              const std::function<QString(double)>& formatShare);

/// Adds the reasons why the split of the capacity may differ from sreport's.
void addCapacitySplitCaveats(ChartSpec& spec, const QueryContext& context);

/// Appends `shares` as the series `Down`, if any of them is positive.
void addDownSeries(ChartSpec& spec, const QString& key, std::vector<double> shares);
void addPlannedDownSeries(ChartSpec& spec, const QString& key, std::vector<double> shares);

void addCapacityCaveat(ChartSpec& spec, const QueryContext& context, CapacityLevel level);

} // namespace corehours
