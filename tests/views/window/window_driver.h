// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/window/main_window.h"

#include <QApplication>
#include <QTest>

#include <algorithm>
#include <functional>

namespace corehours {
class ChartCard;
class ChartView;
} // namespace corehours

namespace corehours::test {

/// Processes events until `condition` is true. Throws `timeoutMessage` on timeout.
void waitUntil(const std::function<bool()>& condition, const char* timeoutMessage);

/// Drives a MainWindow with default settings by mouse and keyboard events. Each action returns when the window is idle.
class WindowDriver {
public:
    WindowDriver();
    ~WindowDriver();

    MainWindow& window() { return *m_window; }
    const ViewState& view() { return m_window->history().current(); }
    const Dataset& data() { return m_window->controller().engine()->data(); }

    /// Opens `files`, which are relative to tests/data/slurm, in `testDataZone`.
    void openFiles(const QStringList& files);
    void dropFile(const QString& path);
    void pasteText(const QString& text);
    void waitUntilIdle();

    /// The visible widget with this accessible name or text. Throws if there is none.
    template <class Widget>
    Widget& findWidget(const QString& name = {})
    {
        for (QWidget* widget : QApplication::allWidgets()) {
            if (auto* found = dynamic_cast<Widget*>(widget); found && isVisibleWithName(*found, name))
                return *found;
        }
        throw std::runtime_error("No visible widget has the accessible name or text: " + name.toStdString());
    }

    /// Like findWidget(), for a widget that appears when a background task has finished.
    template <class Widget>
    Widget& waitForWidget()
    {
        waitUntil(
            [] {
                return std::ranges::any_of(QApplication::allWidgets(), [](QWidget* widget) {
                    return dynamic_cast<Widget*>(widget) && widget->isVisible();
                });
            },
            "Timed out waiting for a widget to become visible");
        return findWidget<Widget>();
    }

    void clickButton(const QString& button);
    void pressKeys(const QKeySequence& keys);

    /// Sends `text` to the focus widget. A newline is the Return key.
    void typeText(const QString& text);
    void showPage(const QString& title);
    void chooseFromMenu(const QString& item);

    /// Selects `value` in the open ChoicePopup.
    void chooseFromPopup(const QString& value);
    void filterBy(const QString& picker, const QString& value);

    ChartCard& findCard(const QString& chartId);
    QPoint getElementCenter(const QString& chartId, int categoryIndex);
    ChartView& findChartView(const QString& chartId);
    void clickChartElement(const QString& chartId, int categoryIndex, Qt::KeyboardModifiers modifiers = {});

    /// Returns the value of the headline metric `label` on the card `chartId`.
    double getMetricValue(const QString& label, const QString& chartId = "headline-figures");
    QString getBannerMessage();

private:
    static bool isVisibleWithName(const QWidget& widget, const QString& name);

    std::unique_ptr<MainWindow> m_window;
};

/// Returns the CPU hours of `account`, or of its `user`, from the season's sreport file for `dateRange`, such as
/// `2026-10-01_2026-11-01`.
double readSreportCpuHours(const QString& dateRange, const QString& account, const QString& user = {});

/// Returns whether two durations in hours differ by less than half a second.
bool isEqualToTheSecond(double firstHours, double secondHours);

} // namespace corehours::test
