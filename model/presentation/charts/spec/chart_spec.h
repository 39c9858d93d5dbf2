// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/series_color.h"
#include "model/query/result_table.h"
#include "model/query/view_state.h"

namespace corehours {

/// One entry on a chart's category axis: a period, a bin or a dimension value.
struct ChartCategory {
    QString name;             ///< the full name, for tooltips and summaries
    QString label;            ///< the axis label; may be empty
    QString secondaryLabel;   ///< drawn below `label` where it differs from the previous one: the year
    QString annotation;       ///< drawn next to the chart element
    QStringList tooltipNotes; ///< additional tooltip lines
    DrillDown drillDown;
    std::optional<SeriesColor> color; ///< overrides the series colour in a single-series chart
    bool isIncomplete = false;        ///< partly outside the coverage or the range
    bool isDimmed = false;            ///< excluded by the filter on the chart's own axis
};

struct ChartSeries {
    QString name;
    std::vector<double> values; ///< one for each category; NaN for unknown
    SeriesColor color = SeriesColor::Blue;
    DrillDown drillDown;
    QString columnKey; ///< the key of its column in ChartSpec::data; empty to use `name`
};

/// A headline metric.
struct ChartMetric {
    QString label;
    double value = unknown<double>;
    Unit unit = Unit::Count;
    double previousValue = unknown<double>; ///< the value in the previous range, if the data covers both ranges
    QString note;                           ///< the basis of the value, or why it is unknown
    QString definition;
    std::vector<double> trend; ///< one value for each complete period of the range
};

/// A notice that qualifies a chart's values, such as the measured share or an estimate.
struct ChartCaveat {
    enum class Kind {
        General,
        HatchedPeriods, ///< refers to the hatching of the incomplete categories
        DemoData,
    };

    QString text;
    Kind kind = Kind::General;
};

/// A chart as plain data. It can be built on any thread; one renderer draws it on screen and into files.
struct ChartSpec {
    enum class Kind {
        Metrics,   ///< a tile for each of `metrics`
        Columns,   ///< stacked
        Histogram, ///< adjacent columns, each labelled at its lower edge
        Bars,      ///< stacked; one row for each of the first categories
        Lines,
        Boxes,   ///< five series: the 5th, 25th, 50th, 75th and 95th percentile
        Scatter, ///< one point per category, at `xValues`, in the only series that has a value for it
        HeatMap, ///< a row for each series
        Gauges,  ///< one gauge per category; the series are its segments, and the first is the displayed value
        Table,   ///< the first rows of `data`, with one category per row
    };

    Kind kind = Kind::Columns;
    QString title;
    QString subtitle; ///< the unit, and whether it is allocated or used time
    Unit unit = Unit::Count;
    std::vector<ChartCategory> categories;
    std::vector<ChartSeries> series;
    std::vector<ChartMetric> metrics;
    ResultColumn xValues;

    QString axisTitle;             ///< the title of the category axis
    QString valueTitle;            ///< the title of a heat map's or scatter plot's values, for tooltips
    bool isLogarithmic = false;    ///< applies to the value axis
    bool showsColumnTotals = true; ///< false if a total would be mistaken for the first series
    bool isContinuous = false;     ///< the categories are periods or bins, so a drag can select a range of them
    std::size_t rowLimit =
        10; ///< the maximum row count in the preferred height of Bars and Table; a taller view shows more rows

    std::vector<ChartCaveat> caveats;
    QString summary;           ///< one sentence computed from the data
    QString unavailableReason; ///< why there is nothing to draw; if set, it replaces the plot
    QStringList contextLabels; ///< for an export's caption: the cluster, the range, the zone and each filter
    ResultTable data;          ///< the underlying values, for "Show data" and for export
    QStringList fieldKeys;     ///< the fields behind the values, where the columns of `data` have other keys

    void addCaveat(const QString& text, ChartCaveat::Kind caveatKind = ChartCaveat::Kind::General);
    QStringList getCaveatTexts() const;

    /// Returns the sum of the known values of `category`, or NaN if it has none.
    double getCategoryTotal(std::size_t category) const;

    /// Returns the minimum and maximum known value over all series, or NaN if there is none.
    std::pair<double, double> getValueRange() const;
};

} // namespace corehours
