// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/bench/timings.h"

#include "model/presentation/charts/chart_catalogue.h"
#include "model/presentation/charts/chart_pages.h"
#include "model/presentation/tables/run_search.h"
#include "model/presentation/tables/run_sort.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/query/selection.h"
#include "model/support/errors.h"
#include "tests/bench/writers.h"
#include "views/pages/page_registry.h"
#include "views/widgets/style/application_style.h"
#include "views/window/main_window.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

#include <cstdio>

namespace corehours::bench {
namespace {

void printTiming(const QString& page, const char* operation, qint64 nanoseconds)
{
    writeStdout(QStringLiteral("%1\t%2\t%3\n").arg(page, operation).arg(double(nanoseconds) / 1e9).toStdString());
    std::fflush(stdout);
}

/// Shows `page`, then times `repeatCount` filter, range and brush changes. Every view is new, so no cache has its
/// result.
void benchmarkViewChanges(
    const QString& page, ViewState view, int repeatCount, const std::function<void(const ViewState&)>& showView,
    const std::function<void()>& afterEachChange = [] {})
{
    static int changeIndex = 0;
    const auto measureOperation = [&](const char* operation) {
        QElapsedTimer timer;
        timer.start();
        showView(view);
        printTiming(page, operation, timer.nsecsElapsed());
        afterEachChange();
    };
    view.page = page;
    const TimeRange fullRange = view.range;
    measureOperation("first");
    for (int iteration = 0; iteration < repeatCount; ++iteration, ++changeIndex) {
        // The baseline's filter, with a different user excluded in each iteration.
        const auto user = toQString(demo::userNames[std::size_t(changeIndex) % demo::userNames.size()]);
        view.filters = {{"state", {"CANCELLED"}, true}, {"user", {user}, true}};
        measureOperation("filter");
        // Both ends move, by a tenth of the time or more.
        const Seconds inset = fullRange.length() / 10 + Seconds(changeIndex) * 7919 % (fullRange.length() / 10 + 1);
        const Seconds extraInset = iteration % 2 == 0 ? 0 : fullRange.length() / 10;
        view.range = {fullRange.from + inset + extraInset, fullRange.to - inset - extraInset};
        measureOperation("range");
        // A brush such as a drag across a histogram produces. It is wider than every earlier one, so it is not cached.
        view.range = fullRange;
        view.brushes = {{"cpu_efficiency", 0, 0.2 + changeIndex * 1e-4}};
        measureOperation("selection");
        view.brushes.clear();
    }
}

/// Runs a window's event loop, and measures the longest time for which it was blocked.
class EventLoopMonitor {
public:
    explicit EventLoopMonitor(MainWindow& window) : m_window(window)
    {
        m_tickTimer.setTimerType(Qt::PreciseTimer);
        m_tickTimer.callOnTimeout([this] { recordTick(); });
        m_tickTimer.start(1);
        m_timeSinceTick.start();
    }

    /// Runs `action`, and returns when the window is idle and has been repainted.
    void runAndWaitUntilIdle(const std::function<void()>& action)
    {
        action();
        m_loop.exec();
        m_window.repaint();
        recordTick();
    }

    /// Waits for the background work that a page continues after it reports idle.
    void waitForBackgroundWork()
    {
        constexpr qint64 maxIdleTickNs = 4'000'000;
        constexpr int maxRoundCount = 20;
        qint64 longestStall = takeLongestStall();
        for (int round = 0; round < maxRoundCount; ++round) {
            for (const QDeadlineTimer deadline(100); !deadline.hasExpired();)
                m_loop.exec();
            longestStall = std::max(longestStall, m_longestStall);
            if (takeLongestStall() < maxIdleTickNs)
                break;
        }
        m_longestStall = longestStall;
    }

    qint64 takeLongestStall() { return std::exchange(m_longestStall, 0); }

private:
    void recordTick()
    {
        m_longestStall = std::max(m_longestStall, m_timeSinceTick.nsecsElapsed());
        m_timeSinceTick.start();
        if (m_window.isIdle())
            m_loop.quit();
    }

    MainWindow& m_window;
    QEventLoop m_loop;
    QTimer m_tickTimer;
    QElapsedTimer m_timeSinceTick;
    qint64 m_longestStall = 0;
};

} // namespace

void benchmarkRefresh(const Source& source, int repeatCount)
{
    const QueryEngine engine(loadDataset({source}, {.zone = QTimeZone::utc()}));
    for (const ChartPage& page : getChartPages()) {
        benchmarkViewChanges(page.id, makeInitialView(engine.data()), repeatCount, [&](const ViewState& view) {
            for (const ChartSlot& card : page.cards)
                makeChart(getChartDefinition(card.chartId), {engine, view});
        });
    }
}

void benchmarkRunTable(const Source& source)
{
    const QueryEngine engine(loadDataset({source}, {.zone = QTimeZone::utc()}));
    const QueryContext context{engine, makeInitialView(engine.data())};
    const auto measureOperation = [&](const QString& subject, const char* operation, const auto& processRows) {
        QElapsedTimer timer;
        timer.start();
        std::vector<Row> rows = selectRuns(context);
        processRows(rows);
        printTiming(subject, operation, timer.nsecsElapsed());
    };
    measureOperation("all", "select", [](const std::vector<Row>&) {});
    for (const char* key :
         {"cpu_hours", "cpu_efficiency", "max_rss", "start", "job_id", "user", "job_name", "node_list", "application",
          "gpu_type", "exit_code", "submit_month", "cpu_hours_in_scope"}) {
        for (const char* operation : {"sort", "sort again"})
            measureOperation(key, operation,
                             [&](std::vector<Row>& rows) { sortRuns(context, rows, key, Qt::DescendingOrder); });
    }
    for (const char* text : {"a", "failed gpu", "12345", "12345_6"})
        measureOperation(text, "search",
                         [&](std::vector<Row>& rows) { searchRuns(context, rows, text, getDefaultRunColumns()); });
}

void benchmarkWindow(const Source& source, int repeatCount, const QStringList& pages)
{
    applyApplicationStyle();
    MainWindow window;
    window.resize(1366, 768);
    window.show();
    EventLoopMonitor monitor(window);
    monitor.runAndWaitUntilIdle([&] { window.openSources({source}, {.zone = QTimeZone::utc()}); });
    if (!window.controller().engine())
        throw InputError("The window could not open the source.");
    writeStdout("ready\n");
    std::fflush(stdout);
    if (repeatCount == 0)
        return;
    printTiming("loading", "stall", monitor.takeLongestStall());

    const ViewState startView = window.history().current();
    for (const PageDefinition& page : getPageDefinitions()) {
        if (!pages.isEmpty() && !pages.contains(page.id))
            continue;
        benchmarkViewChanges(
            page.id, startView, repeatCount,
            [&](const ViewState& view) { monitor.runAndWaitUntilIdle([&] { window.history().navigateTo(view); }); },
            [&] { monitor.waitForBackgroundWork(); });
        printTiming(page.id, "stall", monitor.takeLongestStall());
    }
}

} // namespace corehours::bench
