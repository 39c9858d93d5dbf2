// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/value_format.h"
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

#include <numeric>

namespace corehours {
namespace {

struct VisibleRows {
    QRectF rect;
    std::size_t count = 0;
};

/// Lays out as many rows as fit at a legible height, and draws the count of omitted rows.
VisibleRows layOutRows(Canvas& canvas, QRectF rect, const ChartSpec& spec)
{
    const double minRowHeight = canvas.em * 1.45;
    const double maxRowHeight = canvas.em * 2.7;
    std::size_t rowCount = spec.categories.size();
    if (double(rowCount) * minRowHeight > rect.height()) {
        const TextStyle textStyle = canvas.mutedStyle(0.85);
        rect.setBottom(rect.bottom() - textStyle.lineHeight() * 1.2);
        const auto preferredRowCount =
            std::max(spec.rowLimit, std::size_t(std::max(0.0, rect.height()) / (canvas.em * 1.8)));
        rowCount = std::clamp<std::size_t>(std::size_t(std::max(0.0, rect.height()) / minRowHeight), 1,
                                           std::min(rowCount, preferredRowCount));
        if (const std::size_t hiddenCount = spec.categories.size() - rowCount; hiddenCount > 0)
            canvas.drawText(
                {rect.left(), rect.bottom() + textStyle.lineHeight() * 0.2}, Qt::AlignTop,
                QStringLiteral("and %1 more").arg(formatValue(double(hiddenCount), Unit::Count, FormatStyle::Table)),
                textStyle);
    }
    rect.setHeight(std::min(rect.height(), double(rowCount) * maxRowHeight));
    return {rect, rowCount};
}

QString formatBarValue(const ChartSpec& spec, std::size_t category)
{
    return formatScaleLabel(spec.getCategoryTotal(category), spec.getCategoryTotal(0), spec.unit);
}

std::vector<double> computeTableColumnWidths(const Canvas& canvas, const ResultTable& table, std::size_t rowCount,
                                             double availableWidth)
{
    const TextStyle textStyle = canvas.normalStyle();
    std::vector<double> widths;
    for (const ResultColumn& column : table.columns) {
        double maxWidth = canvas.mutedStyle().measureWidth(column.title);
        for (std::size_t row = 0; row < rowCount; ++row)
            maxWidth = std::max(maxWidth,
                                textStyle.measureWidth(formatCell(column, row, FormatStyle::Table, QTimeZone::utc())));
        widths.push_back(std::min(maxWidth + canvas.em, availableWidth / 2));
    }
    const double scaleFactor = availableWidth / std::accumulate(widths.begin(), widths.end(), 0.0);
    for (double& width : widths)
        width *= scaleFactor;
    return widths;
}

} // namespace

void paintBarPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const VisibleRows rows = layOutRows(canvas, rect, spec);
    const TextStyle nameStyle =
        canvas.normalStyle().fitToSize("X", {rect.width(), rows.rect.height() / double(rows.count)});
    const TextStyle valueStyle = canvas.mutedStyle().fitToSize("X", {rect.width(), nameStyle.lineHeight()});
    const double gap = canvas.em * 0.55;
    double nameWidth = 0;
    double valueWidth = 0;
    double maxValue = 0;
    for (std::size_t i = 0; i < rows.count; ++i) {
        const ChartCategory& category = spec.categories[i];
        nameWidth = std::max(nameWidth, std::min(nameStyle.measureWidth(category.label), rect.width() * 0.42));
        valueWidth = std::max(
            valueWidth, valueStyle.measureWidth(formatBarValue(spec, i)) +
                            (category.annotation.isEmpty() ? 0 : gap + valueStyle.measureWidth(category.annotation)));
        maxValue = maxKnown(maxValue, spec.getCategoryTotal(i));
    }

    const QRectF plot = rows.rect.adjusted(nameWidth + 1.5 * gap, 0, -valueWidth - gap, 0);
    const ValueScale scale = ValueScale::makeExact(maxValue);
    const double thickness = std::min(0.66, canvas.em * 1.4 * double(rows.count) / plot.height());
    paintStackedSeries(canvas, plot, makeSeriesLayers(spec, canvas.theme, scale, rows.count), Qt::Horizontal,
                       thickness);
    canvas.drawLine(plot.topLeft(), plot.bottomLeft(), canvas.theme.border);
    canvas.layout.plot = rows.rect;

    for (std::size_t i = 0; i < rows.count; ++i) {
        const ChartCategory& category = spec.categories[i];
        const QRectF band = getRowBand(rows.rect, i, rows.count);
        const QSizeF size(plot.width() * scale.normalizeValue(valueOr(spec.getCategoryTotal(i), 0)),
                          band.height() * thickness);
        const QRectF bar = makeAnchoredRect({plot.left(), band.center().y()}, Qt::AlignLeft, size);
        canvas.drawTextInRect({band.topLeft(), QSizeF(nameWidth, band.height())}, Qt::AlignLeft, category.label,
                              nameStyle);
        const QRectF valueRect = canvas.drawText({bar.right() + gap, band.center().y()}, Qt::AlignLeft,
                                                 formatBarValue(spec, i), valueStyle.copyWithColor(canvas.theme.text));
        canvas.drawText({valueRect.right() + gap, band.center().y()}, Qt::AlignLeft, category.annotation, valueStyle);
        if (category.isDimmed)
            canvas.fadeRect(band, dimmedOverlayOpacity - 0.1);
        addStackHotspots(canvas, spec, i, band, bar);
    }
}

void paintSmallTable(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    const QRectF header(rect.topLeft(), QSizeF(rect.width(), canvas.em * 1.9));
    const VisibleRows rows = layOutRows(canvas, rect.adjusted(0, header.height(), 0, 0), spec);
    const std::vector<double> widths = computeTableColumnWidths(canvas, spec.data, rows.count, rect.width());
    const auto paintRow = [&](const QRectF& band, const TextStyle& textStyle, const auto& getText) {
        QRectF cell = band;
        for (std::size_t columnIndex = 0; columnIndex < widths.size(); ++columnIndex) {
            const ResultColumn& column = spec.data.columns[columnIndex];
            const bool isText = column.unit == Unit::Text;
            const double gap = canvas.em * 0.5;
            cell.setWidth(widths[columnIndex]);
            canvas.drawTextInRect(cell.adjusted(isText ? 0 : gap, 0, isText ? -gap : 0, 0),
                                  isText ? Qt::AlignLeft : Qt::AlignRight, getText(column), textStyle);
            cell.moveLeft(cell.right());
        }
        canvas.drawLine(band.bottomLeft(), band.bottomRight(),
                        band == header ? canvas.theme.neutral : canvas.theme.grid);
    };

    paintRow(header, canvas.mutedStyle(), [](const ResultColumn& column) { return column.title; });
    for (std::size_t row = 0; row < rows.count; ++row) {
        const QRectF band = getRowBand(rows.rect, row, rows.count);
        paintRow(band, canvas.normalStyle(), [row](const ResultColumn& column) {
            return formatCell(column, row, FormatStyle::Table, QTimeZone::utc());
        });
        canvas.layout.hotspots.push_back({band, int(row)});
    }
    canvas.layout.plot = rows.rect;
}

} // namespace corehours
