// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/calendar.h"
#include "tests/support/chart_fixtures.h"
#include "tests/support/suite.h"
#include "views/widgets/chart_view.h"

#include <QContextMenuEvent>
#include <QSignalSpy>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace corehours::test {

class ChartViewTest : public QObject {
    Q_OBJECT

    void showChart(const QString& id, const QString& colorBy = {})
    {
        ViewState view = makeInitialView(getSixJobEngine().data());
        view.colorBy = colorBy;
        m_view = std::make_unique<ChartView>();
        m_view->setSpec(buildChartById(getSixJobEngine(), id, view));
        m_view->resize(600, 300);
        m_view->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_view.get()));
        m_activated.clear();
        m_brushed.clear();
        connect(m_view.get(), &ChartView::activated, this,
                [this](const DrillDown& drillDown, Qt::KeyboardModifiers modifiers) {
                    m_activated << drillDown;
                    m_modifiers = modifiers;
                });
        connect(m_view.get(), &ChartView::brushed, this,
                [this](const DrillDown& drillDown) { m_brushed << drillDown; });
    }

    QPoint getElementCenter(int categoryIndex, int series = -1)
    {
        return m_view->getElementRect(categoryIndex, series).center().toPoint();
    }

    void dragMouse(QPoint from, QPoint to)
    {
        QTest::mousePress(m_view.get(), Qt::LeftButton, {}, from);
        QTest::mouseMove(m_view.get(), to);
        QTest::mouseRelease(m_view.get(), Qt::LeftButton, {}, to);
    }

    static TimeRange makeMarchRange(int first, int end)
    {
        return {getStartOfDay({2026, 3, first}, QTimeZone::utc()), getStartOfDay({2026, 3, end}, QTimeZone::utc())};
    }

    static QList<DrillDown> makeSingletonList(const DrillDown& drillDown) { return {drillDown}; }

    std::unique_ptr<ChartView> m_view;
    QList<DrillDown> m_activated, m_brushed;
    Qt::KeyboardModifiers m_modifiers;

private slots:
    void cleanup() { m_view.reset(); }

    void emitsCategoryFilterOnBarClick()
    {
        showChart("usage-by-user");
        QTest::mouseClick(m_view.get(), Qt::LeftButton, Qt::ControlModifier, getElementCenter(1));
        QCOMPARE(m_activated, makeSingletonList({{{"user", {"ben"}}}}));
        QCOMPARE(m_modifiers, Qt::ControlModifier);
    }

    void emitsSeriesFilterOnLegendOrSegmentClick()
    {
        showChart("usage-over-time", "partition");
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, getElementCenter(-1, 1));
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, getElementCenter(1, 1));
        const std::vector<Filter> longPartitionFilters{{"partition", {"long"}}};
        QCOMPARE(m_activated,
                 (QList<DrillDown>{{longPartitionFilters}, {longPartitionFilters, {}, makeMarchRange(2, 3)}}));
    }

    void paintsSegmentsAtTheirHitRects()
    {
        for (const char* id : {"usage-over-time", "usage-by-user"}) {
            showChart(id, "partition");
            const QImage screenshot = m_view->grab().toImage().scaled(m_view->size());
            for (const int series : {0, 1}) {
                const QRect segmentRect = m_view->getElementRect(0, series).toRect().adjusted(2, 2, -2, -2);
                const QColor color = Theme::light().getSeriesColor(m_view->spec().series[std::size_t(series)].color);
                QCOMPARE(screenshot.pixelColor(segmentRect.topLeft()), color);
                QCOMPARE(screenshot.pixelColor(segmentRect.bottomRight()), color);
            }
        }
    }

    void selectsPeriodsOnReverseDrag()
    {
        showChart("usage-over-time");
        dragMouse(getElementCenter(2), getElementCenter(1));
        QCOMPARE(m_brushed, makeSingletonList({{}, {}, makeMarchRange(2, 4)}));
        QVERIFY(m_activated.isEmpty());
    }

    void selectsBinsOnDrag()
    {
        showChart("cpu-efficiency-histogram");
        dragMouse(getElementCenter(1), getElementCenter(4));
        QCOMPARE(m_brushed, makeSingletonList({{}, {{"cpu_efficiency", 0.1, 0.5}}}));
    }

    void cancelsDragOnEscape()
    {
        showChart("usage-over-time");
        QTest::mousePress(m_view.get(), Qt::LeftButton, {}, getElementCenter(0));
        QTest::mouseMove(m_view.get(), getElementCenter(2));
        QTest::keyClick(m_view.get(), Qt::Key_Escape);
        QTest::mouseRelease(m_view.get(), Qt::LeftButton, {}, getElementCenter(2));
        QVERIFY(m_brushed.isEmpty() && m_activated.isEmpty());
    }

    void activatesAndSelectsByKeyboard()
    {
        showChart("usage-over-time");
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(m_view.get(), key);
        QCOMPARE(m_activated, makeSingletonList({{}, {}, makeMarchRange(2, 3)}));
        QTest::keyClick(m_view.get(), Qt::Key_End, Qt::ShiftModifier);
        QTest::keyClick(m_view.get(), Qt::Key_Space);
        QCOMPARE(m_brushed, makeSingletonList({{}, {}, makeMarchRange(2, 5)}));
    }

    void showsExactValuesAndEscapedNamesInTooltip()
    {
        showChart("usage-by-account");
        QTest::keyClick(m_view.get(), Qt::Key_End);
        const QString text = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        QVERIFY2(text.contains("<b>R&D</b>") && text.contains("20"), qPrintable(text));
    }

    void emitsElementNameOnContextMenu()
    {
        showChart("usage-by-user");
        const QSignalSpy contextMenuSpy(m_view.get(), &ChartView::contextRequested);
        QContextMenuEvent event(QContextMenuEvent::Mouse, getElementCenter(2),
                                m_view->mapToGlobal(getElementCenter(2)));
        QCoreApplication::sendEvent(m_view.get(), &event);
        QCOMPARE(contextMenuSpy.value(0).value(1).toString(), "cy");
    }

    void allowsSlotToReplaceSpec()
    {
        showChart("usage-by-user");
        connect(m_view.get(), &ChartView::activated, this,
                [this] { m_view->setSpec(buildChartById(getSixJobEngine(), "cost")); });
        const QPoint barCenter = getElementCenter(2);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, barCenter);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, barCenter);
        QTest::keyClick(m_view.get(), Qt::Key_Return);
        QCOMPARE(m_activated.size(), 1);
    }

    void recoversFromImageAllocationFailure()
    {
        ChartView view;
        view.setSpec(buildChartById(getSixJobEngine(), "usage-over-time", makeInitialView(getSixJobEngine().data())));
        view.resize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
        QVERIFY(view.getElementRect(0, -1).isNull());
        view.resize(600, 300);
        QVERIFY(!view.getElementRect(0, -1).isNull());
    }
};

COREHOURS_TEST(ChartViewTest)

} // namespace corehours::test

#include "chart_view_test.moc"
