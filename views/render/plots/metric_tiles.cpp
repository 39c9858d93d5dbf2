// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/value_format.h"
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

#include <cmath>

namespace corehours {
namespace {

QString describeMetricChange(const ChartMetric& metric)
{
    if (!isKnown(metric.value) || !isKnown(metric.previousValue))
        return {};
    const double difference = metric.value - metric.previousValue;
    if (difference == 0)
        return QStringLiteral("No change");
    const QString arrow = difference > 0 ? QStringLiteral("↑ ") : QStringLiteral("↓ ");
    if (metric.unit == Unit::Ratio)
        return arrow + QStringLiteral("%1 points").arg(std::abs(difference) * 100, 0, 'f', 1);
    if (metric.previousValue == 0)
        return arrow + QStringLiteral("from none");
    return arrow + formatValue(std::abs(difference) / metric.previousValue, Unit::Ratio, FormatStyle::Compact);
}

void paintSparkline(Canvas& canvas, const QRectF& rect, const std::vector<double>& trend)
{
    double maxValue = 0;
    for (const double value : trend)
        maxValue = maxKnown(maxValue, value);
    QPolygonF line;
    for (std::size_t i = 0; i < trend.size() && maxValue > 0; ++i) {
        if (isKnown(trend[i]))
            line << QPointF(rect.left() + rect.width() * double(i) / double(trend.size() - 1),
                            rect.bottom() - rect.height() * trend[i] / maxValue);
    }
    if (line.size() < 3)
        return;
    const QColor color = canvas.theme.getSeriesColor(SeriesColor::Blue);
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(blendColors(canvas.theme.surface, color, 0.13));
    canvas.painter.drawPolygon(QPolygonF(line)
                               << QPointF(line.back().x(), rect.bottom()) << QPointF(line.front().x(), rect.bottom()));
    canvas.painter.setPen(QPen(color, 1.4 * canvas.hairlineWidth(), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    canvas.painter.drawPolyline(line);
}

void paintMetricTile(Canvas& canvas, const QRectF& tile, const ChartMetric& metric, double scale)
{
    const double em = canvas.em * scale;
    QRectF line(tile.topLeft(), QSizeF(tile.width(), 0));
    const auto advanceLine = [&](double height) {
        return line = QRectF(line.bottomLeft(), QSizeF(tile.width(), height * em));
    };
    const QString change = describeMetricChange(metric);
    canvas.drawTextInRect(advanceLine(1.4), Qt::AlignLeft, metric.label, canvas.mutedStyle(scale));
    canvas.drawTextInRect(advanceLine(2.8), Qt::AlignLeft, formatValue(metric.value, metric.unit, FormatStyle::Compact),
                          canvas.boldStyle(2.05 * scale));
    const bool isLastLine = change.isEmpty() && metric.trend.size() <= 2;
    canvas.drawTextInRect(advanceLine(isLastLine ? 2.4 : 1.3), Qt::AlignTop, metric.note,
                          canvas.mutedStyle(0.85 * scale));
    canvas.drawTextInRect(advanceLine(1.4), Qt::AlignLeft, change,
                          canvas.boldStyle(0.92 * scale).copyWithColor(canvas.theme.accent));
    paintSparkline(canvas, {tile.left(), tile.bottom() - 1.9 * em, tile.width(), 1.9 * em}, metric.trend);
}

} // namespace

QSizeF computeMetricTileSize(const ChartSpec& spec)
{
    const auto hasAnyMetric = [&spec](auto predicate) { return std::ranges::any_of(spec.metrics, predicate); };
    const bool hasChange = hasAnyMetric([](const ChartMetric& metric) { return isKnown(metric.previousValue); });
    const bool hasTrend = hasAnyMetric([](const ChartMetric& metric) { return metric.trend.size() > 2; });
    return {11.5, (hasTrend ? 7.8 : 6.6) + (hasChange ? 1.4 : 0) + 1};
}

void paintMetricTiles(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const std::size_t metricCount = spec.metrics.size();
    const QSizeF preferredSize = computeMetricTileSize(spec) * canvas.em;
    const auto computeRowCount = [metricCount](std::size_t columnCount) {
        return (metricCount + columnCount - 1) / columnCount;
    };
    const auto computeScale = [&](std::size_t columnCount) {
        return std::min({rect.width() / double(columnCount) / preferredSize.width(),
                         rect.height() / double(computeRowCount(columnCount)) / preferredSize.height(), 1.35});
    };
    std::size_t columnCount = 1;
    for (std::size_t candidate = 2; candidate <= metricCount; ++candidate) {
        if (computeRowCount(candidate) < computeRowCount(columnCount) &&
            computeScale(candidate) >= computeScale(columnCount))
            columnCount = candidate;
    }

    const double scale = computeScale(columnCount);
    const double gutter = canvas.em * scale * 1.1;
    canvas.layout.plot = rect;
    for (std::size_t i = 0; i < metricCount; ++i) {
        const QRectF cell =
            getRowBand(getColumnBand(rect.adjusted(-gutter, 0, gutter, 0), i % columnCount, columnCount),
                       i / columnCount, computeRowCount(columnCount));
        const QRectF tile = makeAnchoredRect(cell.center(), Qt::AlignCenter,
                                             {cell.width() - 2 * gutter, (preferredSize.height() - canvas.em) * scale});
        if (i % columnCount > 0)
            canvas.drawLine({cell.left(), tile.top()}, {cell.left(), tile.bottom()}, canvas.theme.grid);
        paintMetricTile(canvas, tile, spec.metrics[i], scale);
        canvas.layout.hotspots.push_back({cell & rect, int(i)});
    }
}

} // namespace corehours
