// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/series_color.h"
#include "model/query/field.h"

namespace corehours {

/// The measure keys and display texts for one resource's allocated hours.
struct ResourceChartInfo {
    QString name;  ///< `CPU`
    QString noun;  ///< `CPU hours`, within a sentence
    QString title; ///< `noun` at the start of a sentence
    QString hoursKey, allocationKey, downShareKey, plannedDownShareKey;
    Resource resource = Resource::Cpu;
    SeriesColor color = SeriesColor::Blue; ///< used when Color by is not set
    QString emptyMessage;                  ///< shown instead of an empty chart
};

const ResourceChartInfo& getResourceChartInfo(Resource resource);

} // namespace corehours
