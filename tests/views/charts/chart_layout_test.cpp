// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/chart_fixtures.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "views/render/export/chart_export.h"
#include "views/render/plots/chart_renderer.h"

#include <QRegularExpression>
#include <QTest>

namespace corehours::test {
namespace {

/// Describes the first label that is outside `bounds`, too small, malformed or overlapping another. Returns an empty
/// string if there is none.
QString findLabelError(const ChartLayout& map, const QRectF& bounds, double minHeight)
{
    for (auto label = map.textBoxes.begin(); label != map.textBoxes.end(); ++label) {
        const QRectF glyphRect = label->rect.adjusted(0.5, 1, -0.5, -1);
        if (!bounds.contains(glyphRect))
            return "label outside bounds: " + label->text;
        if (label->rect.height() < minHeight && label->rect.width() < minHeight * double(label->text.size()))
            return "label below minHeight: " + label->text;
        if (label->text.contains("...") || label->text.contains(u'…') ||
            label->text.contains(QRegularExpression("\\bnan\\b")) || label->text.contains("%1"))
            return "elided or malformed label: " + label->text;
        for (auto other = map.textBoxes.begin(); other != label; ++other) {
            if (other->rect.intersects(glyphRect))
                return "overlap: " + label->text + " / " + other->text;
        }
    }
    return map.textBoxes.empty() ? "no labels" : "";
}

QString findCardOrExportLayoutError(const ChartSpec& spec)
{
    QImage image(1, 1, QImage::Format_RGB32);
    QPainter painter(&image);
    const QRectF cardRect(0, 0, 440, computeChartHeight(spec, 440, 12.5));
    Canvas canvas(painter, Theme::dark(), 12.5);
    paintChart(canvas, cardRect, spec);
    QString layoutError = findLabelError(canvas.layout, cardRect, 9);
    for (const ChartPreset& preset : getChartPresets()) {
        const QRectF pageRect({}, preset.size);
        if (layoutError.isEmpty())
            layoutError = findLabelError(paintCaptionedChart(painter, pageRect, spec, Theme::light()), pageRect,
                                         pageRect.height() / 70);
    }
    return layoutError;
}

/// Returns `view` with each option of `chart` set to its last choice.
ViewState selectLastOptionChoices(ViewState view, const ChartDefinition& chart)
{
    for (const ChartOption& option : chart.options)
        view.options[option.key] = option.choices.back().value;
    return view;
}

void checkEveryChart(const QueryEngine& engine, const ViewState& view, bool usesLastChoices = false)
{
    QStringList layoutErrors;
    for (const ChartDefinition& chart : getChartDefinitions()) {
        const ChartSpec spec =
            makeChart(chart, {engine, usesLastChoices ? selectLastOptionChoices(view, chart) : view});
        QString layoutError = findCardOrExportLayoutError(spec);
        if (spec.unavailableReason.isEmpty() && (!spec.summary.endsWith(u'.') || spec.data.rowCount() == 0))
            layoutError = "missing summary or empty data table";
        if (!layoutError.isEmpty())
            layoutErrors << chart.id + ": " + layoutError;
    }
    QVERIFY2(layoutErrors.isEmpty(), qPrintable(layoutErrors.join(u'\n')));
}

ViewState makeColorByView(const QueryEngine& engine, const QString& key)
{
    ViewState view = makeInitialView(engine.data());
    view.colorBy = key;
    return view;
}

} // namespace

class ChartLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(QRegularExpression(".")); }

    void laysOutDemoData()
    {
        Site site;
        site.rates = {{{}, {}, 0.01, 0.5}};
        site.currency = "EUR";
        const QueryEngine engine(loadDataset({{Source::Kind::Demo}}), site);
        checkEveryChart(engine, makeInitialView(engine.data()));
    }

    void laysOutColorByAndNonDefaultOptions()
    {
        checkEveryChart(getSeasonEngine(), makeColorByView(getSeasonEngine(), "user"), true);
    }

    void laysOutMinimalColumns()
    {
        const QueryEngine engine(loadTestData({"slurm/22.05/default.txt"}));
        checkEveryChart(engine, makeColorByView(engine, "partition"));
    }

    void laysOutSingleJob()
    {
        const QueryEngine engine(loadText(makeOneJobPerUserText(1)));
        checkEveryChart(engine, makeInitialView(engine.data()));
    }

    void laysOutEmptyFilterResult()
    {
        ViewState view = makeColorByView(getSixJobEngine(), "account");
        view.filters = {{"user", {"nobody"}}};
        checkEveryChart(getSixJobEngine(), view);
    }

    void laysOutLongNames()
    {
        const QueryEngine engine(
            loadText(makeOneJobPerUserText(30, "institute_for_advanced_biomolecular_simulation_")));
        checkEveryChart(engine, makeColorByView(engine, "account"));
    }

    void laysOutFiveThousandNodes()
    {
        const QueryEngine engine(
            loadDataset({makePastedSource(makeOneJobPerUserText(99)),
                         makePastedSource("NodeName=node[00-99],spare[0001-4900] CPUs=128 RealMemory=1000\n")},
                        makeLoadOptions("UTC")));
        const ChartSpec usage = buildChartById(engine, "node-usage");
        QCOMPARE(usage.categories.size(), 5000U);
        QCOMPARE(findCardOrExportLayoutError(usage), "");
        const ChartSpec heatMap = buildChartById(engine, "node-heat-map");
        QVERIFY(heatMap.series.size() <= 48);
        QCOMPARE(heatMap.series.front().name, "node00 – node99");
        QCOMPARE(findCardOrExportLayoutError(heatMap), "");
    }
};

COREHOURS_TEST(ChartLayoutTest)

} // namespace corehours::test

#include "chart_layout_test.moc"
