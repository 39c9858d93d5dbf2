// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/errors.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/suite.h"
#include "views/render/export/chart_export.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

namespace corehours::test {
namespace {

/// Returns the content of the `text` elements of `svg`, or an empty list if it is not well-formed.
QStringList extractSvgTexts(const QByteArray& svg)
{
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText();
    }
    return reader.hasError() ? QStringList() : texts;
}

} // namespace

class ChartExportTest : public QObject {
    Q_OBJECT

private slots:
    void writesValuesAndNamesAsSvgText()
    {
        const QStringList texts =
            extractSvgTexts(renderChartSvg(buildChartById(getSixJobEngine(), "usage-by-account")));
        for (const char* text :
             {"Usage by account", "Allocated CPU hours", "bio", "60", "75%", "<b>R&D</b>", "20", "25%"})
            QVERIFY2(texts.contains(text), text);
    }

    void replacesControlCharactersInSvg()
    {
        ChartSpec spec = buildChartById(getSixJobEngine(), "usage-by-account");
        spec.title = "R&D \x01]]>";
        QVERIFY(extractSvgTexts(renderChartSvg(spec)).contains("R&D  ]]>"));
    }

    void includesRangeZoneFiltersAndCaveatsInCaption()
    {
        ViewState view = makeInitialView(getSixJobEngine().data());
        view.filters = {{"partition", {"short"}}};
        const QString text =
            extractSvgTexts(renderChartSvg(buildChartById(getSixJobEngine(), "cpu-efficiency-histogram", view)))
                .join(u' ');
        for (const char* expected : {"4 Mar 2026", "UTC", "Partition: short", "Measured on 81% of the CPU hours"})
            QVERIFY2(text.contains(expected), qPrintable(text));
    }

    void exportsEveryChartWithoutRasterImages()
    {
        for (const ChartDefinition& chart : getChartDefinitions()) {
            const ChartSpec spec = buildChartById(getSixJobEngine(), chart.id);
            const QByteArray svg = renderChartSvg(spec);
            const QByteArray pdf = renderChartPdf(spec);
            QVERIFY2(extractSvgTexts(svg).contains(chart.title) && !svg.contains("<image"), qPrintable(chart.id));
            QVERIFY2(pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"), qPrintable(chart.id));
        }
    }

    void writesPngWithRequestedSizeAndTheme()
    {
        const QTemporaryDir directory;
        exportChart(buildChartById(getSixJobEngine(), "node-usage"), directory.filePath("nodes.PNG"),
                    {{400, 300}, 1.5, Theme::dark()});
        const QImage image(directory.filePath("nodes.PNG"));
        QCOMPARE(image.size(), QSize(600, 450));
        QCOMPARE(image.pixelColor(599, 449), Theme::dark().surface);
    }

    void throwsOnFailureAndLeavesNoFile()
    {
        const QTemporaryDir directory;
        const ChartSpec spec = buildChartById(getSixJobEngine(), "node-usage");
        QVERIFY_THROWS_EXCEPTION(InputError, exportChart(spec, directory.filePath("missing/nodes.svg")));
        QVERIFY_THROWS_EXCEPTION(UsageError, exportChart(spec, directory.filePath("nodes.gif")));
        QVERIFY_THROWS_EXCEPTION(UsageError, exportChart(spec, directory.filePath("nodes.png"), {{1280, 720}, 100}));
        QVERIFY_THROWS_EXCEPTION(UsageError, exportChart(spec, directory.filePath("nodes.pdf"), {{10, 10}}));
        QVERIFY(QDir(directory.path()).isEmpty());
    }

    void copiesImageAndSvgToClipboard()
    {
        copyChart(buildChartById(getSixJobEngine(), "node-usage"));
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(2560, 1440));
        QVERIFY(extractSvgTexts(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml"))
                    .contains("Usage per node"));
    }
};

COREHOURS_TEST(ChartExportTest)

} // namespace corehours::test

#include "chart_export_test.moc"
