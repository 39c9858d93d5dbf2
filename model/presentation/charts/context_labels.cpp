// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/context_labels.h"

#include "model/query/value_format.h"

namespace corehours {
namespace {

QStringList getSelectedClusters(const QueryContext& context)
{
    QStringList clusters = context.data().clusters;
    clusters.removeAll(QString());
    for (const Filter& filter : context.view.filters) {
        if (filter.key == u"cluster")
            clusters.removeIf(
                [&filter](const QString& cluster) { return filter.values.contains(cluster) == filter.exclude; });
    }
    return clusters;
}

} // namespace

QStringList makeContextLabels(const QueryContext& context, const std::vector<Filter>& listedFilters)
{
    QStringList labels;
    if (const QStringList clusters = getSelectedClusters(context); !clusters.isEmpty())
        labels << (clusters.size() == 1 ? "Cluster " : "Clusters ") + clusters.join(QStringLiteral(", "));
    if (const TimeRange range = context.boundedRange(); !range.isUnbounded())
        labels << formatRange(range, context.view.zone) << QString::fromUtf8(context.view.zone.id());
    for (const Filter& filter : listedFilters)
        labels << describeFilter(filter);
    for (const Brush& brush : context.view.brushes)
        labels << describeBrush(brush, context.view.zone);
    return labels;
}

} // namespace corehours
