// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/view_gestures.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class ViewGesturesTest : public QObject {
    Q_OBJECT

    using Filters = std::vector<Filter>;

    static DrillDown makeUserDrillDown(const QString& name) { return {.filters = {{"user", {name}}}}; }
    static ViewState makeIncludingView(const QStringList& userNames) { return {.filters = {{"user", userNames}}}; }
    static ViewState makeExcludingView(const QStringList& userNames)
    {
        return {.filters = {{"user", userNames, true}}};
    }

private slots:
    void removesFilterOnSecondClick()
    {
        QCOMPARE(toggleDrillDown(makeIncludingView({"ada", "ben"}), makeUserDrillDown("ada")),
                 makeIncludingView({"ada"}));
        QCOMPARE(toggleDrillDown(makeIncludingView({"ada"}), makeUserDrillDown("ada")), ViewState());
    }

    void keepsSeriesFilterOnPeriodClick()
    {
        DrillDown drillDown = makeUserDrillDown("ada");
        drillDown.range = {100, 200};
        const ViewState view = toggleDrillDown(makeIncludingView({"ada"}), drillDown);
        QCOMPARE(view.filters, drillDown.filters);
        QCOMPARE(view.range, (TimeRange{100, 200}));
    }

    void togglesFilterValuesOnCtrlClick()
    {
        QCOMPARE(extendSelection({}, makeUserDrillDown("ada")), makeIncludingView({"ada"}));
        QCOMPARE(extendSelection(makeIncludingView({"ada"}), makeUserDrillDown("ben")),
                 makeIncludingView({"ada", "ben"}));
        QCOMPARE(extendSelection(makeIncludingView({"ada", "ben"}), makeUserDrillDown("ada")),
                 makeIncludingView({"ben"}));
        QCOMPARE(extendSelection(makeIncludingView({"ada"}), makeUserDrillDown("ada")), ViewState());
        QCOMPARE(extendSelection(makeExcludingView({"ada", "ben"}), makeUserDrillDown("ada")),
                 makeExcludingView({"ben"}));
    }

    void extendsBrushOnCtrlClick()
    {
        const ViewState view = extendSelection({.brushes = {{"wait", 60, 120}}}, {.brushes = {{"wait", 300, 600}}});
        QCOMPARE(view.brushes, (std::vector<Brush>{{"wait", 60, 600}}));
    }

    void excludesValues()
    {
        QCOMPARE(excludeDrillDown({}, makeUserDrillDown("ada")), makeExcludingView({"ada"}));
        QCOMPARE(excludeDrillDown(makeExcludingView({"ada"}), makeUserDrillDown("ben")),
                 makeExcludingView({"ada", "ben"}));
        QCOMPARE(excludeDrillDown(makeIncludingView({"ada", "ben"}), makeUserDrillDown("ben")),
                 makeIncludingView({"ada"}));
        QCOMPARE(excludeDrillDown(makeIncludingView({"ada"}), makeUserDrillDown("ada")), makeExcludingView({"ada"}));
    }

    void excludesSubaccountFromParentFilter()
    {
        const ViewState view =
            excludeDrillDown({.filters = {{"account", {"science"}}}}, {.filters = {{"account", {"bio"}}}});
        QCOMPARE(view.filters, (Filters{{"account", {"science"}}, {"account", {"bio"}, true}}));
    }
};

COREHOURS_TEST(ViewGesturesTest)

} // namespace corehours::test

#include "view_gestures_test.moc"
