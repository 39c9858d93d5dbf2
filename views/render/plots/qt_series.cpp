// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/qt_series.h"

#include "model/slurm/scalars.h"
#include "views/render/plots/application_thread.h"

#include <QAreaSeries>
#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QHorizontalStackedBarSeries>
#include <QLegend>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QValueAxis>

#include <ranges>

namespace corehours {
namespace {

/// A temporary chart without axes or legend, whose `domain` maps exactly onto `plot`. Fill a series before adding it:
/// an attached series repeats its layout for every value.
class SeriesOnlyChart {
public:
    SeriesOnlyChart(Canvas& canvas, const QRectF& plot, const QRectF& domain)
        : m_canvas(canvas), m_area(plot.adjusted(-canvas.em, -canvas.em, canvas.em, canvas.em))
    {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->legend()->hide();
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_chart->addAxis(m_xAxis, Qt::AlignBottom);
        m_chart->addAxis(m_yAxis, Qt::AlignLeft);
        m_xAxis->hide();
        m_yAxis->hide();

        // The margin prevents clipping of lines and points on the plot's edge.
        const double marginX = canvas.em * domain.width() / plot.width();
        const double marginY = canvas.em * domain.height() / plot.height();
        m_domain = domain.adjusted(-marginX, -marginY, marginX, marginY);
    }

    void addSeries(QAbstractSeries* series)
    {
        m_chart->addSeries(series);
        series->attachAxis(m_xAxis);
        series->attachAxis(m_yAxis);
    }

    void paint()
    {
        const QRectF source({}, m_area.size());
        m_xAxis->setRange(m_domain.left(), m_domain.right());
        m_yAxis->setRange(m_domain.top(), m_domain.bottom());
        m_chart->setGeometry(source);
        m_chart->setPlotArea(source);
        m_chart->layout()->activate();
        m_scene.render(&m_canvas.painter, m_area, source, Qt::IgnoreAspectRatio);
    }

private:
    Canvas& m_canvas;
    QRectF m_area;
    QRectF m_domain;
    QGraphicsScene m_scene;
    QChart* m_chart = new QChart;
    QValueAxis* m_xAxis = new QValueAxis;
    QValueAxis* m_yAxis = new QValueAxis;
};

void paintSeriesOnlyChart(Canvas& canvas, const QRectF& plot, const QRectF& domain,
                          const std::function<void(SeriesOnlyChart&)>& populate)
{
    runOnApplicationThread([&] {
        SeriesOnlyChart chart(canvas, plot, domain);
        populate(chart);
        chart.paint();
    });
}

QRectF makeBandDomain(std::size_t bandCount, Qt::Orientation orientation)
{
    return orientation == Qt::Vertical ? QRectF(-0.5, 0, double(bandCount), 1) : QRectF(0, -0.5, 1, double(bandCount));
}

QAbstractBarSeries* makeStackedBarSeries(const std::vector<SeriesLayer>& layers, Qt::Orientation orientation)
{
    QAbstractBarSeries* series = nullptr;
    if (orientation == Qt::Vertical)
        series = new QStackedBarSeries;
    else
        series = new QHorizontalStackedBarSeries;
    for (const SeriesLayer& layer : layers) {
        QList<qreal> values;
        for (const double fraction : layer.fractions)
            values << valueOr(fraction, 0);
        if (orientation == Qt::Horizontal)
            std::reverse(values.begin(), values.end());
        auto* set = new QBarSet({});
        set->append(values);
        set->setBrush(layer.color);
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    return series;
}

/// Draws very thin columns as one stepped area per layer, which is faster and avoids moiré.
void addSteppedAreas(SeriesOnlyChart& chart, const std::vector<SeriesLayer>& layers)
{
    std::vector<double> cumulativeValues(layers.front().fractions.size());
    std::vector<QAreaSeries*> areas;
    for (const SeriesLayer& layer : layers) {
        QList<QPointF> outline;
        for (std::size_t band = 0; band < cumulativeValues.size(); ++band) {
            cumulativeValues[band] += valueOr(layer.fractions[band], 0);
            outline << QPointF(double(band) - 0.5, cumulativeValues[band])
                    << QPointF(double(band) + 0.5, cumulativeValues[band]);
        }
        auto* area = new QAreaSeries;
        auto* upper = new QLineSeries(area);
        auto* lower = new QLineSeries(area);
        upper->replace(outline);
        lower->replace({{-0.5, 0}, {outline.back().x(), 0}});
        area->setUpperSeries(upper);
        area->setLowerSeries(lower);
        area->setBrush(layer.color);
        area->setPen(Qt::NoPen);
        areas.push_back(area);
    }
    // Each area extends to the axis and lower layers are drawn over higher ones, to avoid visible seams.
    std::for_each(areas.rbegin(), areas.rend(), [&chart](QAreaSeries* area) { chart.addSeries(area); });
}

} // namespace

void paintStackedSeries(Canvas& canvas, const QRectF& plot, const std::vector<SeriesLayer>& layers,
                        Qt::Orientation orientation, double thickness)
{
    constexpr double minColumnWidth = 5;
    const std::size_t bandCount = layers.front().fractions.size();
    paintSeriesOnlyChart(canvas, plot, makeBandDomain(bandCount, orientation), [&](SeriesOnlyChart& chart) {
        if (orientation == Qt::Vertical && plot.width() / double(bandCount) < minColumnWidth * canvas.hairlineWidth()) {
            addSteppedAreas(chart, layers);
        } else {
            QAbstractBarSeries* series = makeStackedBarSeries(layers, orientation);
            series->setBarWidth(thickness);
            chart.addSeries(series);
        }
    });
}

void paintLineSeries(Canvas& canvas, const QRectF& plot, const std::vector<SeriesLayer>& layers)
{
    paintSeriesOnlyChart(canvas, plot, makeBandDomain(layers.front().fractions.size(), Qt::Vertical),
                         [&](SeriesOnlyChart& chart) {
                             for (const auto& layer : layers | std::views::reverse) {
                                 QList<QPointF> segment;
                                 for (std::size_t band = 0; band <= layer.fractions.size(); ++band) {
                                     if (band < layer.fractions.size() && isKnown(layer.fractions[band])) {
                                         segment << QPointF(double(band), layer.fractions[band]);
                                         continue;
                                     }
                                     if (segment.size() > 1) {
                                         auto* line = new QLineSeries;
                                         line->replace(segment);
                                         line->setPen(QPen(layer.color, 2 * canvas.hairlineWidth(), Qt::SolidLine,
                                                           Qt::RoundCap, Qt::RoundJoin));
                                         chart.addSeries(line);
                                     }
                                     segment.clear();
                                 }
                             }
                         });
}

void paintPointSeries(Canvas& canvas, const QRectF& plot, const std::vector<PointLayer>& layers, double diameter)
{
    paintSeriesOnlyChart(canvas, plot, {0, 0, 1, 1}, [&](SeriesOnlyChart& chart) {
        for (const auto& layer : layers | std::views::reverse) {
            auto* points = new QScatterSeries;
            points->setMarkerSize(diameter);
            points->setBrush(layer.color);
            points->setPen(QPen(canvas.theme.surface, canvas.hairlineWidth()));
            points->replace(layer.points);
            chart.addSeries(points);
        }
    });
}

} // namespace corehours
