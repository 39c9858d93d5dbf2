// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/presentation/charts/chart_cases.h"

#include "model/query/calendar.h"
#include "tests/support/chart_fixtures.h"

#include <QRegularExpression>
#include <QTest>

#include <cmath>

namespace corehours::test {
namespace {

ViewState makeChartCaseView(const ChartCase& chartCase)
{
    ViewState view = makeInitialView(chartCase.getEngine().data());
    view.options = chartCase.options;
    view.colorBy = chartCase.colorBy;
    if (chartCase.day)
        view.range = {getStartOfDay(*chartCase.day, view.zone), getStartOfDay(chartCase.day->addDays(1), view.zone)};
    return view;
}

QStringList extractCategoryNames(const ChartSpec& spec)
{
    QStringList names;
    for (const ChartCategory& category : spec.categories)
        names << category.name;
    for (const ChartMetric& metric : spec.metrics)
        names << metric.label;
    return names;
}

std::vector<NamedValues> extractChartSeries(const ChartSpec& spec)
{
    std::vector<NamedValues> result;
    result.reserve(spec.series.size());
    for (const ChartSeries& series : spec.series)
        result.push_back({series.name, series.values});
    if (spec.kind == ChartSpec::Kind::Scatter) {
        result.push_back({spec.xValues.title, spec.xValues.numbers});
    } else if (spec.kind == ChartSpec::Kind::Table) {
        for (const ResultColumn& column : spec.data.columns) {
            if (column.unit != Unit::Text)
                result.push_back({column.title, column.numbers});
        }
    } else if (spec.kind == ChartSpec::Kind::Metrics) {
        result = {{"value"}, {"previous"}};
        for (const ChartMetric& metric : spec.metrics) {
            result[0].values.push_back(metric.value);
            result[1].values.push_back(metric.previousValue);
            result.push_back({metric.label, metric.trend});
        }
    }
    return result;
}

bool areChartValuesEqual(double actual, double expected)
{
    constexpr double tolerance = 1e-9;
    if (std::isnan(expected))
        return std::isnan(actual);
    return std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected));
}

bool areChartSeriesEqual(const NamedValues& actual, const NamedValues& expected)
{
    return actual.name == expected.name && std::ranges::equal(actual.values, expected.values, areChartValuesEqual);
}

QString formatChartSeries(const std::vector<NamedValues>& allSeries)
{
    QString text;
    for (const NamedValues& series : allSeries) {
        text += "\n    " + series.name + u':';
        for (const double value : series.values)
            text += u' ' + QString::number(value, 'g', 10);
    }
    return text;
}

/// Returns false if `part` only matches inside a longer word or number, as `5%` does in `15%` and in `1.5%`.
bool containsSummaryPart(const QString& summary, const QString& part)
{
    return summary.contains(
        QRegularExpression(R"((?<![\w.,]))" + QRegularExpression::escape(part) + R"((?!\w|[.,]\d))"));
}

} // namespace

void addChartCaseRows(const ChartCases& cases)
{
    QTest::addColumn<ChartCase>("chartCase");
    for (const ChartCase& chartCase : cases) {
        QString tag = chartCase.id;
        for (const auto& [key, value] : chartCase.options.asKeyValueRange())
            tag += u' ' + key + u'=' + value;
        if (!chartCase.colorBy.isEmpty())
            tag += " colorBy=" + chartCase.colorBy;
        if (chartCase.day)
            tag += " day=" + chartCase.day->toString(Qt::ISODate);
        if (chartCase.getEngine == getPercentileEngine)
            tag += " percentiles";
        QTest::newRow(qPrintable(tag)) << chartCase;
    }
}

void verifyCurrentChartCase()
{
    QFETCH(const ChartCase, chartCase);
    const ChartSpec spec = buildChartById(chartCase.getEngine(), chartCase.id, makeChartCaseView(chartCase));
    QCOMPARE(spec.unavailableReason, QString());
    QCOMPARE(int(spec.kind), int(chartCase.kind));
    QCOMPARE(int(spec.unit), int(chartCase.unit));
    QCOMPARE(extractCategoryNames(spec), chartCase.categories);

    const std::vector<NamedValues> series = extractChartSeries(spec);
    QVERIFY2(std::ranges::equal(series, chartCase.series, areChartSeriesEqual),
             qPrintable("\nActual:" + formatChartSeries(series) + "\nExpected:" + formatChartSeries(chartCase.series)));

    if (!chartCase.annotations.isEmpty()) {
        QStringList annotations;
        for (const ChartCategory& category : spec.categories)
            annotations << category.annotation;
        QCOMPARE(annotations, chartCase.annotations);
    }
    QVERIFY(!chartCase.summaryParts.isEmpty());
    for (const QString& part : chartCase.summaryParts)
        QVERIFY2(containsSummaryPart(spec.summary, part),
                 qPrintable(QString("Summary \"%1\" does not contain \"%2\"").arg(spec.summary, part)));
    for (const QString& caveat : chartCase.caveats)
        QVERIFY2(
            spec.getCaveatTexts().contains(caveat),
            qPrintable(QString("Caveats \"%1\" do not include \"%2\"").arg(spec.getCaveatTexts().join("; "), caveat)));
}

QStringList getReferenceDayNames()
{
    return {"2 Mar 2026", "3 Mar 2026", "4 Mar 2026"};
}

QStringList makeBinNames(const QStringList& edges)
{
    QStringList names;
    for (qsizetype index = 1; index < edges.size(); ++index)
        names << edges[index - 1] + " – " + edges[index];
    return names;
}

QString formatExpectedPercent(double fraction)
{
    return QString::number(100 * fraction, 'g', 2) + u'%';
}

QString formatExpectedNumber(double value)
{
    return QString::number(value, 'g', 3);
}

} // namespace corehours::test
