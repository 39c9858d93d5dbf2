// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/chart_elements.h"

#include "model/query/value_format.h"

namespace corehours {
namespace {

class TooltipTable {
public:
    explicit TooltipTable(const QString& title) : m_title(title.toHtmlEscaped()) {}

    void addRow(const QString& name, double value, Unit unit, const QColor& swatch = {}, bool isBold = false)
    {
        const QString swatchHtml =
            swatch.isValid() ? QStringLiteral("<span style='color:%1'>■</span>&nbsp;").arg(swatch.name()) : QString();
        m_rows += QStringLiteral("<tr style='white-space:pre; font-weight:%1'><td>%2%3</td><td "
                                 "align='right'>&nbsp;&nbsp;&nbsp;%4</td></tr>")
                      .arg(isBold ? "600" : "400", swatchHtml, name.toHtmlEscaped(),
                           formatValue(value, unit, FormatStyle::Exact).toHtmlEscaped());
    }

    void addNote(const QString& note)
    {
        if (!note.isEmpty())
            m_notes += QStringLiteral("<div>%1</div>").arg(note.toHtmlEscaped());
    }

    QString toHtml() const
    {
        return QStringLiteral("<qt><div style='white-space:pre'><b>%1</b></div><table>%2</table>%3</qt>")
            .arg(m_title, m_rows, m_notes);
    }

private:
    QString m_title, m_rows, m_notes;
};

QString formatMetricTooltip(const ChartMetric& metric)
{
    TooltipTable table(metric.label);
    table.addRow(QStringLiteral("This range"), metric.value, metric.unit);
    if (isKnown(metric.previousValue))
        table.addRow(QStringLiteral("The range before"), metric.previousValue, metric.unit);
    table.addNote(metric.definition);
    return table.toHtml();
}

void addSeriesRows(TooltipTable& table, const ChartSpec& spec, const Theme& theme, std::size_t category,
                   int hoveredSeries)
{
    using Kind = ChartSpec::Kind;
    const bool isStacked = spec.kind == Kind::Columns || spec.kind == Kind::Histogram || spec.kind == Kind::Bars;
    const bool hasSwatches = spec.series.size() > 1 && spec.kind != Kind::Boxes;
    for (std::size_t i = 0; i < spec.series.size(); ++i) {
        const ChartSeries& series = spec.series[i];
        const double value = series.values[category];
        const bool isAbsent = !series.drillDown.isEmpty() && (!isKnown(value) || (isStacked && value == 0));
        if (!isAbsent)
            table.addRow(series.name, value, spec.unit, hasSwatches ? theme.getSeriesColor(series.color) : QColor(),
                         int(i) == hoveredSeries);
    }
    if (isStacked && spec.series.size() > 1)
        table.addRow(QStringLiteral("Total"), spec.getCategoryTotal(category), spec.unit);
}

} // namespace

DrillDown getElementDrillDown(const ChartSpec& spec, int category, int series)
{
    if (spec.kind == ChartSpec::Kind::Metrics)
        return {};
    DrillDown drillDown = category < 0 ? DrillDown() : spec.categories[std::size_t(category)].drillDown;
    if (series >= 0) {
        for (const Filter& filter : spec.series[std::size_t(series)].drillDown.filters) {
            if (std::ranges::find(drillDown.filters, filter.key, &Filter::key) == drillDown.filters.end())
                drillDown.filters.push_back(filter);
        }
    }
    return drillDown;
}

DrillDown getRangeDrillDown(const ChartSpec& spec, int fromCategory, int toCategory)
{
    DrillDown drillDown = getElementDrillDown(spec, std::min(fromCategory, toCategory), -1);
    const DrillDown last = getElementDrillDown(spec, std::max(fromCategory, toCategory), -1);
    if (drillDown.range && last.range)
        drillDown.range->to = last.range->to;
    if (!drillDown.brushes.empty() && !last.brushes.empty())
        drillDown.brushes.front().high = last.brushes.front().high;
    return drillDown;
}

QString getElementName(const ChartSpec& spec, int category, int series)
{
    if (spec.kind == ChartSpec::Kind::Metrics)
        return spec.metrics[std::size_t(category)].label;
    QStringList parts;
    if (series >= 0 && !spec.series[std::size_t(series)].drillDown.isEmpty())
        parts << spec.series[std::size_t(series)].name;
    if (category >= 0)
        parts << spec.categories[std::size_t(category)].name;
    return parts.join(QStringLiteral(", "));
}

QString formatElementTooltip(const ChartSpec& spec, const Theme& theme, int category, int series)
{
    using Kind = ChartSpec::Kind;
    const auto index = std::size_t(category);
    if (spec.kind == Kind::Metrics)
        return formatMetricTooltip(spec.metrics[index]);

    TooltipTable table(getElementName(spec, category, category < 0 || spec.kind == Kind::HeatMap ? series : -1));
    if (category < 0) {
        table.addNote(QStringLiteral("Click to filter"));
        return table.toHtml();
    }
    if (spec.kind == Kind::HeatMap) {
        table.addRow(spec.valueTitle, spec.series[std::size_t(series)].values[index], spec.unit);
    } else if (spec.kind == Kind::Scatter) {
        table.addRow(spec.xValues.title, spec.xValues.numbers[index], spec.xValues.unit);
        table.addRow(spec.valueTitle, spec.getCategoryTotal(index), spec.unit);
    } else if (spec.kind == Kind::Table) {
        for (const ResultColumn& column : spec.data.columns) {
            if (column.unit != Unit::Text)
                table.addRow(column.title, column.numbers[index], column.unit);
        }
    } else {
        addSeriesRows(table, spec, theme, index, series);
    }
    for (const QString& note : spec.categories[index].tooltipNotes)
        table.addNote(note);
    if (spec.categories[index].isIncomplete)
        table.addNote(QStringLiteral("Incomplete: the data or the range holds only part of this period"));
    return table.toHtml();
}

} // namespace corehours
