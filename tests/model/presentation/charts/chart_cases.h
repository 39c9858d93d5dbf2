// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "tests/model/presentation/charts/reference_cluster.h"

namespace corehours::test {

struct NamedValues {
    QString name;
    std::vector<double> values; ///< NaN for unknown
};

/// A chart, the view to make it in, and its expected content.
///
/// Content outside ChartSpec::series is compared as series too:
/// - Metrics: the labels are the categories; the series are `value`, `previous` and each metric's trend.
/// - Scatter: the last series holds the x coordinates.
/// - Table: each numeric column is a series.
struct ChartCase {
    QString id;
    QMap<QString, QString> options;
    QString colorBy;
    std::optional<QDate> day; ///< the range; by default, the data's coverage
    const QueryEngine& (*getEngine)() = getReferenceEngine;

    ChartSpec::Kind kind;
    Unit unit;
    QStringList categories;
    std::vector<NamedValues> series;
    QStringList annotations;  ///< one for each category; not compared if empty
    QStringList summaryParts; ///< substrings of the summary sentence, each on word boundaries
    QStringList caveats;      ///< a subset of the chart's caveats
};

using ChartCases = std::vector<ChartCase>;

// Each is defined by the suite that runs it.
ChartCases makeOverviewChartCases();
ChartCases makeUsageChartCases();
ChartCases makeEfficiencyChartCases();
ChartCases makeNodeChartCases();
ChartCases makeTimingChartCases();
ChartCases makeSizeChartCases();
ChartCases makeFindingsChartCases();

/// Adds a Qt Test data row for each of `cases`.
void addChartCaseRows(const ChartCases& cases);

/// Makes the chart of the current data row, and fails the test if its content is not as expected.
void verifyCurrentChartCase();

/// The categories of a period axis on the reference cluster.
QStringList getReferenceDayNames();

/// `a – b` for each pair of adjacent `edges`.
QStringList makeBinNames(const QStringList& edges);

// These do not call formatValue(), so that the expected text is independent of the code under test.

/// `fraction` as a percentage with two significant digits; it must be below 0.995.
QString formatExpectedPercent(double fraction);

/// `value` with three significant digits; it must be below 999.5.
QString formatExpectedNumber(double value);

} // namespace corehours::test
