// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"
#include "app/invocation.h"
#include "app/option_values.h"
#include "model/presentation/charts/chart_catalogue.h"
#include "model/query/calendar.h"
#include "model/query/field.h"
#include "model/support/decimal_text.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"
#include "views/render/export/chart_export.h"
#include "views/render/export/table_export.h"

#include <QRegularExpression>

namespace corehours {
namespace {

/// Returns, for example, `weight=jobs|hours`.
QString formatChartOptionUsage(const ChartOption& option)
{
    QStringList values;
    for (const ChartOption::Choice& choice : option.choices)
        values << choice.value;
    return option.key + u'=' + values.join(u'|');
}

QStringList formatChartOptionUsages(const ChartDefinition& chart)
{
    QStringList usages;
    for (const ChartOption& option : chart.options)
        usages << formatChartOptionUsage(option);
    return usages;
}

void printChartList()
{
    for (const ChartDefinition& chart : getChartDefinitions()) {
        const QString line =
            chart.id.leftJustified(28) + chart.title.leftJustified(28) + formatChartOptionUsages(chart).join(u' ');
        writeStdout(line.trimmed().toUtf8() + '\n');
    }
}

QMap<QString, QString> parseChartOptions(const Invocation& invocation, const ChartDefinition& chart)
{
    QMap<QString, QString> options;
    for (const QString& setting : invocation.getListValues("option")) {
        const QString key = setting.section(u'=', 0, 0);
        const QString value = setting.section(u'=', 1);
        const auto option = std::ranges::find(chart.options, key, &ChartOption::key);
        if (option == chart.options.end() ||
            !std::ranges::contains(option->choices, value, &ChartOption::Choice::value)) {
            const QString expectedOptions =
                chart.options.empty() ? "no options" : formatChartOptionUsages(chart).join(", ");
            throw UsageError(
                QString("invalid --option value '%3' for chart %1: expected %2%4")
                    .arg(chart.id, expectedOptions, setting, suggestNearestName(setting, listChartSettings(chart))));
        }
        options[key] = value;
    }
    return options;
}

ChartExportOptions parseChartExportOptions(const Invocation& invocation)
{
    const auto preset = std::ranges::find(getChartPresets(), invocation.getChoice("preset"), &ChartPreset::id);
    ChartExportOptions options{preset->size, preset->scale};
    if (invocation.hasOption("size")) {
        const auto sizeMatch = QRegularExpression("^([0-9]{1,9})[xX]([0-9]{1,9})$").match(invocation.value("size"));
        if (!sizeMatch.hasMatch())
            throw UsageError("invalid --size value '" + invocation.value("size") +
                             "': expected WIDTHxHEIGHT, such as 1600x900");
        options = {{sizeMatch.captured(1).toInt(), sizeMatch.captured(2).toInt()}, 1};
    }
    if (invocation.hasOption("scale")) {
        const std::optional<double> scale = parseDecimal(invocation.value("scale"));
        if (!scale)
            throw UsageError("invalid --scale value '" + invocation.value("scale") +
                             "': expected a number, such as 1.5");
        options.scale = *scale;
    }
    options.theme = invocation.getChoice("theme") == "dark" ? Theme::dark() : Theme::light();
    return options;
}

void runChartCommand(const Invocation& invocation)
{
    if (invocation.hasOption("list"))
        return printChartList();
    if (!invocation.hasOption("chart") || !invocation.hasOption("output"))
        throw UsageError("--chart and -o are required, such as --chart usage-over-time -o usage.png");
    const ChartDefinition& chart = getChartDefinition(invocation.value("chart"));
    const QMap<QString, QString> options = parseChartOptions(invocation, chart);
    const ChartExportOptions exportOptions = parseChartExportOptions(invocation);
    const QString path = invocation.value("output");
    const bool isDataExport = hasTableFileSuffix(path);
    if (!isDataExport && !hasChartFileSuffix(path))
        throw UsageError(
            path +
            ": unsupported file suffix; expected .png, .svg or .pdf for the chart, or .csv or .xlsx for its data");
    if (!isDataExport)
        validateChartExport(path, exportOptions);
    const QString periodKey = invocation.getChoice("period");
    const QString colorBy = invocation.value("color-by");
    if (!colorBy.isEmpty())
        validateGroupKey("color-by", colorBy);

    const Document document = invocation.loadDocument();
    const auto& engine = document.engine();
    ViewState view = invocation.makeView(document, Invocation::DefaultRange::Coverage);
    view.period = parsePeriodKey(periodKey).value_or(Period::Automatic);
    view.colorBy = colorBy;
    view.options = options;
    const ChartSpec spec = makeChart(chart, {*engine, view}, AxisFilterMode::Hide);
    if (!spec.unavailableReason.isEmpty())
        throw InputError("chart " + chart.id + " is empty. " + spec.unavailableReason);
    if (isDataExport)
        saveTable(TableSource::fromTable(spec.data, view.zone), path);
    else
        exportChart(spec, path, exportOptions);
}

QString formatChartHelpDetails()
{
    return "Examples:\n"
           "  corehours chart --demo --chart usage-over-time --color-by account -o usage.png\n"
           "  corehours chart jobs.sacct slurm.conf --chart node-usage --option normalize=on -o nodes.pdf\n";
}

} // namespace

Command makeChartCommand()
{
    return {.name = "chart",
            .summary = "Draw a chart into a PNG, SVG or PDF file.",
            .usage = "SOURCE... --chart ID -o FILE.png|svg|pdf",
            .options =
                {
                    {"chart", "The chart to draw.", "ID"},
                    {"list", "Name the charts and their options."},
                    {QStringList{"o", "output"},
                     "The file to write: .png, .svg or .pdf, or for the chart's data, .csv or .xlsx.", "FILE"},
                    {"option", "Set one of the chart's switches. May be repeated.", "KEY=VALUE"},
                    {"color-by", "Split by a dimension, such as partition or account.", "KEY"},
                    {"period", "The step of a time axis. Default: auto.", "auto|day|week|month|quarter|year", "auto"},
                    {"preset", "16:9 (the default), 4:3 or column, for a paper.", "16:9|4:3|column", "16:9"},
                    {"size", "A size of your own, in pixels at 96 to the inch.", "WxH"},
                    {"scale", "Multiply a PNG's pixels. Default: 2 for a slide, 6.25 for a column, 1 with --size.",
                     "FACTOR"},
                    {"theme", "Default: light.", "light|dark", "light"},
                },
            .formatDetails = formatChartHelpDetails,
            .runtime = Command::Runtime::Offscreen,
            .run = runChartCommand};
}

} // namespace corehours
