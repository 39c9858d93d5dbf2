// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/menus.h"

#include "model/document/recent_files.h"
#include "views/dialogs/about_dialog.h"
#include "views/dialogs/source_prompts.h"
#include "views/pages/page_registry.h"
#include "views/widgets/controls.h"
#include "views/widgets/style/application_style.h"
#include "views/window/analysis_screen.h"
#include "views/window/view_history.h"
#include "views/window/workspace_actions.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>

namespace corehours {

Menus::Menus(QMainWindow& window, DocumentController& controller, SourcePrompts& prompts, ViewHistory& history,
             AnalysisScreen& analysisScreen, WorkspaceActions& workspaceActions)
    : QObject(&window), m_window(window), m_controller(controller), m_prompts(prompts), m_history(history),
      m_analysisScreen(analysisScreen), m_workspaceActions(workspaceActions)
{
    QMenuBar* menuBar = window.menuBar();
    populateFileMenu(*menuBar->addMenu(tr("&File")));
    populateEditMenu(*menuBar->addMenu(tr("&Edit")));
    populateViewMenu(*menuBar->addMenu(tr("&View")));
    populateHelpMenu(*menuBar->addMenu(tr("&Help")));
    connect(&history, &ViewHistory::changed, this, &Menus::updateEnabledActions);
    updateEnabledActions();
}

void Menus::populateFileMenu(QMenu& menu)
{
    using Intent = SourcePrompts::OpenMode;
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, [this] { m_prompts.promptForFiles(Intent::Replace); });
    menu.addAction(tr("Open &folder…"), &m_prompts, &SourcePrompts::promptForDirectory);
    QMenu* recentMenu = menu.addMenu(tr("Open r&ecent"));
    connect(recentMenu, &QMenu::aboutToShow, this, [this, recentMenu] { populateRecentMenu(*recentMenu); });
    menu.addAction(tr("Co&nnect to slurmdbd…"), tr("Ctrl+D"), &m_prompts, &SourcePrompts::promptForDatabase);
    menu.addAction(tr("Open the &demo"), &m_prompts, &SourcePrompts::openDemo);
    menu.addSeparator();
    m_actionsRequiringData +=
        menu.addAction(tr("&Add files…"), tr("Ctrl+Shift+O"), this, [this] { m_prompts.promptForFiles(Intent::Add); });
    m_actionsRequiringData += menu.addAction(tr("&Refresh"), &m_controller, &DocumentController::reloadSources);
    m_actionsRequiringData.back()->setShortcuts({tr("F5"), tr("Ctrl+R")});
    menu.addSeparator();
    m_actionsRequiringData += m_workspaceActions.addToFileMenu(menu);
    menu.addSeparator();
    menu.addAction(tr("E&xport assistant…"), &m_prompts, &SourcePrompts::showExportAssistant);
    menu.addSeparator();
    m_actionsRequiringData += menu.addAction(tr("&Close"), tr("Ctrl+W"), &m_controller, &DocumentController::close);
    menu.addAction(tr("&Quit"), tr("Ctrl+Q"), &m_window, &QWidget::close)->setMenuRole(QAction::QuitRole);
}

void Menus::populateRecentMenu(QMenu& menu)
{
    menu.clear();
    const std::vector<RecentEntry> entries = loadRecentEntries(m_controller.document().anonymizationLevel());
    for (const RecentEntry& entry : entries) {
        const QString label = entry.directory.isEmpty() ? entry.title : entry.title + "  —  " + entry.directory;
        menu.addAction(escapeMnemonics(label), this,
                       [this, entry] { m_controller.openSources(entry.sources, entry.options); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Clear the list"), this,
                   [this] {
                       clearRecentEntries();
                       emit recentFilesCleared();
                   })
        ->setEnabled(!entries.empty());
}

void Menus::populateEditMenu(QMenu& menu)
{
    menu.addAction(tr("&Paste data"), QKeySequence::Paste, &m_prompts, &SourcePrompts::pasteFromClipboard);
    m_actionsRequiringData += menu.addAction(tr("&Find a job"), &m_analysisScreen, &AnalysisScreen::focusJobSearch);
    m_actionsRequiringData.back()->setShortcuts({QKeySequence(QKeySequence::Find), tr("Ctrl+K")});
    m_actionsRequiringData +=
        menu.addAction(tr("&Clear filters"), tr("Ctrl+L"), &m_analysisScreen, &AnalysisScreen::clearFilters);
    menu.addSeparator();
    menu.addAction(tr("&Settings…"), tr("Ctrl+,"), this, &Menus::settingsRequested)
        ->setMenuRole(QAction::PreferencesRole);
}

void Menus::populateViewMenu(QMenu& menu)
{
    m_backAction = menu.addAction(tr("&Back"), QKeySequence::Back, &m_history, &ViewHistory::goBack);
    m_forwardAction = menu.addAction(tr("&Forward"), QKeySequence::Forward, &m_history, &ViewHistory::goForward);
    menu.addSeparator();
    int pageNumber = 0;
    for (const PageDefinition& page : getPageDefinitions()) {
        const QKeySequence shortcut = ++pageNumber <= 10 ? tr("Ctrl+%1").arg(pageNumber % 10) : QString();
        m_actionsRequiringData +=
            menu.addAction(page.title, shortcut, this, [this, &page] { m_analysisScreen.showPage(page.id); });
    }
    menu.addSeparator();
    m_actionsRequiringData += m_workspaceActions.addToViewMenu(menu);
    menu.addSeparator();
    populateAppearanceMenu(*menu.addMenu(tr("&Appearance")));
    menu.addAction(tr("Full &screen"), tr("F11"), this,
                   [this] { m_window.setWindowState(m_window.windowState() ^ Qt::WindowFullScreen); });
}

void Menus::populateAppearanceMenu(QMenu& menu)
{
    const std::pair<ColorScheme, QString> schemes[] = {{ColorScheme::System, tr("Follow the &system")},
                                                       {ColorScheme::Light, tr("&Light")},
                                                       {ColorScheme::Dark, tr("&Dark")}};
    auto* group = new QActionGroup(this);
    for (const auto& scheme : schemes) {
        QAction* action =
            menu.addAction(scheme.second, this, [colorScheme = scheme.first] { setColorScheme(colorScheme); });
        action->setCheckable(true);
        action->setChecked(scheme.first == getColorScheme());
        group->addAction(action);
    }
}

void Menus::populateHelpMenu(QMenu& menu)
{
    menu.addAction(tr("&Manual"), tr("F1"), this, &Menus::manualRequested);
    menu.addAction(tr("&About Corehours"), this, [this] { showAboutDialog(&m_window); })
        ->setMenuRole(QAction::AboutRole);
}

void Menus::updateEnabledActions()
{
    for (QAction* action : std::as_const(m_actionsRequiringData))
        action->setEnabled(m_controller.engine() != nullptr);
    m_backAction->setEnabled(m_history.canGoBack());
    m_forwardAction->setEnabled(m_history.canGoForward());
}

} // namespace corehours
