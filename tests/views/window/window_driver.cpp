// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/views/window/window_driver.h"

#include "model/document/site_settings.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "views/pages/chart_card.h"
#include "views/widgets/banner.h"
#include "views/widgets/chart_view.h"
#include "views/widgets/choice_popup.h"
#include "views/widgets/style/application_style.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QSettings>

namespace corehours::test {
namespace {

QWidget& findFocusWidget(QWidget& window)
{
    QWidget* topWindow = QApplication::activePopupWidget();
    topWindow = topWindow ? topWindow : QApplication::activeModalWidget();
    topWindow = topWindow ? topWindow : &window;
    return topWindow->focusWidget() ? *topWindow->focusWidget() : *topWindow;
}

} // namespace

void waitUntil(const std::function<bool()>& condition, const char* timeoutMessage)
{
    constexpr int timeoutMs = 120'000;
    if (!QTest::qWaitFor(condition, timeoutMs))
        throw std::runtime_error(timeoutMessage);
}

WindowDriver::WindowDriver()
{
    QSettings().clear();
    saveSiteSettings({});
    applyApplicationStyle();
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1366, 768);
    m_window->show();
    waitUntil([this] { return m_window->isActiveWindow(); }, "Timed out waiting for the main window to open");
}

WindowDriver::~WindowDriver()
{
    m_window.reset();
    saveSiteSettings({});
}

void WindowDriver::openFiles(const QStringList& files)
{
    std::vector<Source> sources;
    for (const QString& file : files)
        sources.push_back({.path = getTestDataPath("slurm/" + file)});
    m_window->openSources(sources, makeLoadOptions(testDataZone));
    waitUntilIdle();
}

void WindowDriver::dropFile(const QString& path)
{
    QMimeData mimeData;
    mimeData.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent dragEnterEvent({400, 400}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &dragEnterEvent);
    QDropEvent dropEvent({400, 400}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &dropEvent);
    waitUntilIdle();
}

void WindowDriver::pasteText(const QString& text)
{
    QApplication::clipboard()->setText(text);
    pressKeys(QKeySequence::Paste);
}

void WindowDriver::waitUntilIdle()
{
    waitUntil([this] { return m_window->isIdle(); }, "Timed out waiting for the main window to become idle");
    // Layouts propagate a new size up one level in each event loop iteration.
    for (int iteration = 0; iteration < 8; ++iteration)
        QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

bool WindowDriver::isVisibleWithName(const QWidget& widget, const QString& name)
{
    return widget.isVisible() && (name.isEmpty() || widget.accessibleName() == name ||
                                  widget.property("text").toString().remove('&') == name);
}

void WindowDriver::clickButton(const QString& button)
{
    auto& found = findWidget<QAbstractButton>(button);
    QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
    waitUntilIdle();
}

void WindowDriver::pressKeys(const QKeySequence& keys)
{
    // Without a window manager, the main window is not reactivated when a dialog closes.
    if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget()) {
        m_window->activateWindow();
        waitUntil([this] { return m_window->isActiveWindow(); },
                  "Timed out waiting for the main window to become active");
    }
    QTest::keySequence(&findFocusWidget(*m_window), keys);
    waitUntilIdle();
}

void WindowDriver::typeText(const QString& text)
{
    for (const QChar character : text) {
        if (character == '\n')
            QTest::keyClick(&findFocusWidget(*m_window), Qt::Key_Return);
        else
            QTest::keyClick(&findFocusWidget(*m_window), character.toLatin1());
    }
    waitUntilIdle();
}

void WindowDriver::showPage(const QString& title)
{
    auto& pages = findWidget<QListWidget>("Pages");
    const QRect row = pages.visualItemRect(pages.findItems(title, Qt::MatchExactly).at(0));
    QTest::mouseClick(pages.viewport(), Qt::LeftButton, {}, row.center());
    waitUntilIdle();
}

void WindowDriver::chooseFromMenu(const QString& item)
{
    auto& menu = findWidget<QMenu>();
    for (QAction* action : menu.actions()) {
        if (action->text().remove('&').startsWith(item)) {
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
            return waitUntilIdle();
        }
    }
    throw std::runtime_error("The open menu has no action that starts with: " + item.toStdString());
}

void WindowDriver::filterBy(const QString& picker, const QString& value)
{
    clickButton(picker);
    chooseFromPopup(value);
}

void WindowDriver::chooseFromPopup(const QString& value)
{
    waitUntil([this] { return findWidget<ChoicePopup>().model().rowCount() > 0; },
              "Timed out waiting for the choice popup to have rows");
    typeText(value + '\n');
}

ChartCard& WindowDriver::findCard(const QString& chartId)
{
    return findWidget<ChartCard>(getChartDefinition(chartId).title);
}

ChartView& WindowDriver::findChartView(const QString& chartId)
{
    return *findCard(chartId).findChild<ChartView*>();
}

QPoint WindowDriver::getElementCenter(const QString& chartId, int categoryIndex)
{
    return findChartView(chartId).getElementRect(categoryIndex).center().toPoint();
}

void WindowDriver::clickChartElement(const QString& chartId, int categoryIndex, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&findChartView(chartId), Qt::LeftButton, modifiers, getElementCenter(chartId, categoryIndex));
    waitUntilIdle();
}

double WindowDriver::getMetricValue(const QString& label, const QString& chartId)
{
    const std::vector<ChartMetric>& metrics = findCard(chartId).spec().metrics;
    return metrics.at(std::ranges::find(metrics, label, &ChartMetric::label) - metrics.begin()).value;
}

QString WindowDriver::getBannerMessage()
{
    return m_window->findChild<Banner*>()->message();
}

double readSreportCpuHours(const QString& dateRange, const QString& account, const QString& user)
{
    const QString linePrefix = QStringLiteral("\nseason|%1|%2||cpu|").arg(account, user);
    const QString report = readTestData("slurm/season/sreport-users_" + dateRange + ".txt");
    return report.split(linePrefix).at(1).section('\n', 0, 0).toDouble() / secondsPerHour;
}

bool isEqualToTheSecond(double firstHours, double secondHours)
{
    return std::abs(firstHours - secondHours) * secondsPerHour < 0.5;
}

} // namespace corehours::test
