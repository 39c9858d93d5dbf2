// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/axes.h"
#include "views/render/plots/plots.h"

namespace corehours {
namespace {

/// A plot with categories on the x axis and values on the y axis.
class ColumnPlot {
public:
    ColumnPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
        : m_canvas(canvas), m_spec(spec), m_rect(rect), m_categoryCount(spec.categories.size()),
          m_axis(canvas, spec, rect), m_scale(chooseScale())
    {
    }

    void paint()
    {
        m_plot = paintValueAxis(m_canvas, m_rect.adjusted(0, 0, 0, -m_axis.height()), m_scale, computeTopMargin());
        if (isStacked())
            paintStacks();
        else if (m_spec.kind == ChartSpec::Kind::Lines)
            paintLines();
        else
            paintBoxes();
        paintColumnOverlays(m_canvas, m_spec, m_plot);
        if (isStacked())
            paintTotals();
        m_axis.paint(m_plot);
    }

private:
    bool isStacked() const
    {
        return m_spec.kind == ChartSpec::Kind::Columns || m_spec.kind == ChartSpec::Kind::Histogram;
    }
    QRectF getBand(std::size_t category) const { return getColumnBand(m_plot, category, m_categoryCount); }
    double mapValueToY(double value) const
    {
        return m_plot.bottom() - m_plot.height() * m_scale.normalizeValue(valueOr(value, 0));
    }
    TextStyle getTotalTextStyle() const { return m_canvas.mutedStyle(0.85); }

    ValueScale chooseScale() const
    {
        const int stepCount = computeValueStepCount(m_canvas, m_rect.height() - m_axis.height());
        auto [minValue, maxValue] = m_spec.getValueRange();
        if (m_spec.isLogarithmic)
            return ValueScale::makeLogarithmic(minValue, maxValue, m_spec.unit, stepCount + 1);
        for (std::size_t i = 0; isStacked() && i < m_categoryCount; ++i)
            maxValue = maxKnown(maxValue, m_spec.getCategoryTotal(i));
        return ValueScale::makeLinear(maxValue, m_spec.unit, stepCount);
    }

    /// Returns whether the columns are wide enough that their totals may fit.
    bool canShowTotals() const
    {
        return isStacked() && m_spec.showsColumnTotals && m_rect.width() / double(m_categoryCount) > 2.2 * m_canvas.em;
    }

    /// Returns the margin above the axis that the labels of the tallest columns need.
    double computeTopMargin() const
    {
        double margin = 0;
        const double height = m_rect.height() - m_axis.height() - 3 * getTotalTextStyle().lineHeight();
        for (std::size_t i = 0; isStacked() && i < m_categoryCount; ++i) {
            const int lineCount = int(canShowTotals()) + (m_spec.categories[i].annotation.isEmpty() ? 0 : 2);
            const double freeHeight = height * (1 - m_scale.normalizeValue(valueOr(m_spec.getCategoryTotal(i), 0)));
            margin = std::max(margin, lineCount * getTotalTextStyle().lineHeight() + m_canvas.em * 0.15 - freeHeight);
        }
        return margin;
    }

    void paintStacks()
    {
        const double bandWidth = getBand(0).width();
        const double width = m_spec.kind == ChartSpec::Kind::Histogram ? bandWidth - 2 * m_canvas.hairlineWidth()
                                                                       : std::min(bandWidth * 0.76, m_canvas.em * 6);
        paintStackedSeries(m_canvas, m_plot, makeSeriesLayers(m_spec, m_canvas.theme, m_scale, m_categoryCount),
                           Qt::Vertical, width / bandWidth);
        for (std::size_t i = 0; i < m_categoryCount; ++i) {
            const QSizeF size(width, m_plot.bottom() - mapValueToY(m_spec.getCategoryTotal(i)));
            addStackHotspots(
                m_canvas, m_spec, i, getBand(i),
                makeAnchoredRect({getBand(i).center().x(), m_plot.bottom()}, Qt::AlignHCenter | Qt::AlignBottom, size));
        }
    }

    QString formatTotalLabel(std::size_t category) const
    {
        const double total = m_spec.getCategoryTotal(category);
        const bool shouldShow = total > 0 || (total == 0 && !m_spec.isContinuous);
        return shouldShow ? formatScaleLabel(total, m_scale.ticks().back(), m_spec.unit) : QString();
    }

    void paintTotals()
    {
        const TextStyle textStyle = getTotalTextStyle();
        bool allFit = canShowTotals();
        for (std::size_t i = 0; allFit && i < m_categoryCount; ++i)
            allFit = textStyle.measureWidth(formatTotalLabel(i)) + m_canvas.em * 0.2 <= getBand(i).width();
        for (std::size_t i = 0; i < m_categoryCount; ++i) {
            QPointF anchor(getBand(i).center().x(), mapValueToY(m_spec.getCategoryTotal(i)) - m_canvas.em * 0.15);
            if (allFit && !formatTotalLabel(i).isEmpty())
                anchor.setY(
                    m_canvas.drawText(anchor, Qt::AlignHCenter | Qt::AlignBottom, formatTotalLabel(i), textStyle)
                        .top());
            if (const QString& annotation = m_spec.categories[i].annotation; !annotation.isEmpty()) {
                const Qt::Alignment alignment = Qt::AlignHCenter | Qt::AlignBottom;
                m_canvas.drawTextInRect(
                    makeAnchoredRect(anchor, alignment, {getBand(i).width(), 2 * textStyle.lineHeight()}), alignment,
                    annotation, textStyle);
            }
        }
    }

    void paintLines()
    {
        paintLineSeries(m_canvas, m_plot, makeSeriesLayers(m_spec, m_canvas.theme, m_scale, m_categoryCount));
        const bool showsDots = getBand(0).width() > 1.6 * m_canvas.em;
        const double hitRadius = std::min(m_canvas.em * 0.45, getBand(0).width() / 2);
        for (std::size_t i = 0; i < m_categoryCount; ++i) {
            m_canvas.layout.hotspots.push_back({getBand(i), int(i)});
            for (std::size_t seriesIndex = m_spec.series.size(); seriesIndex-- > 0;) {
                const std::vector<double>& values = m_spec.series[seriesIndex].values;
                if (!isKnown(values[i]))
                    continue;
                const QPointF point(getBand(i).center().x(), mapValueToY(values[i]));
                const bool isIsolated =
                    (i == 0 || !isKnown(values[i - 1])) && (i + 1 == m_categoryCount || !isKnown(values[i + 1]));
                if (showsDots || isIsolated)
                    m_canvas.drawDot(point, m_canvas.hairlineWidth() * (showsDots ? 2.8 : 1.8),
                                     m_canvas.theme.getSeriesColor(m_spec.series[seriesIndex].color));
                if (!m_spec.series[seriesIndex].drillDown.isEmpty())
                    m_canvas.layout.hotspots.push_back(
                        {makeAnchoredRect(point, Qt::AlignCenter, {2 * hitRadius, 2 * hitRadius}), int(i),
                         int(seriesIndex)});
            }
        }
    }

    /// Qt Charts' box plot cannot leave a category empty.
    void paintBoxes()
    {
        const double width = std::min(getBand(0).width() * 0.62, m_canvas.em * 3);
        for (std::size_t i = 0; i < m_categoryCount; ++i) {
            m_canvas.layout.hotspots.push_back({getBand(i), int(i)});
            if (!isKnown(m_spec.series[2].values[i]))
                continue;
            const QColor color =
                m_canvas.theme.getSeriesColor(m_spec.categories[i].color.value_or(m_spec.series[2].color));
            const auto getY = [&](std::size_t series) { return mapValueToY(m_spec.series[series].values[i]); };
            const auto makeCenteredRect = [&](double rectWidth, double top, double bottom) {
                return QRectF(getBand(i).center().x() - rectWidth / 2, top, rectWidth, bottom - top);
            };
            const double hairline = m_canvas.hairlineWidth();
            m_canvas.fillRect(makeCenteredRect(std::min(1.4 * hairline, width / 2), getY(4), getY(0)),
                              blendColors(m_canvas.theme.surface, color, 0.6));
            m_canvas.fillRect(makeCenteredRect(width, getY(3), getY(1)),
                              blendColors(m_canvas.theme.surface, color, 0.42), std::min(2 * hairline, width / 4));
            m_canvas.fillRect(makeCenteredRect(width, getY(2) - 1.3 * hairline, getY(2) + 1.3 * hairline),
                              blendColors(color, m_canvas.theme.text, 0.25));
        }
    }

    Canvas& m_canvas;
    const ChartSpec& m_spec;
    QRectF m_rect;
    std::size_t m_categoryCount;
    CategoryAxis m_axis;
    ValueScale m_scale;
    QRectF m_plot;
};

} // namespace

void paintColumnPlot(Canvas& canvas, const QRectF& rect, const ChartSpec& spec)
{
    ColumnPlot(canvas, rect, spec).paint();
}

} // namespace corehours
