// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace corehours {

class AnalysisScreen;
class DocumentController;
class SourcePrompts;
class ViewHistory;
class WorkspaceActions;

/// The menu bar and its shortcuts.
class Menus : public QObject {
    Q_OBJECT

public:
    Menus(QMainWindow& window, DocumentController& controller, SourcePrompts& prompts, ViewHistory& history,
          AnalysisScreen& analysisScreen, WorkspaceActions& workspaceActions);

signals:
    void settingsRequested();
    void manualRequested();
    void recentFilesCleared();

private:
    void populateFileMenu(QMenu& menu);
    void populateRecentMenu(QMenu& menu);
    void populateEditMenu(QMenu& menu);
    void populateViewMenu(QMenu& menu);
    void populateAppearanceMenu(QMenu& menu);
    void populateHelpMenu(QMenu& menu);
    void updateEnabledActions();

    QMainWindow& m_window;
    DocumentController& m_controller;
    SourcePrompts& m_prompts;
    ViewHistory& m_history;
    AnalysisScreen& m_analysisScreen;
    WorkspaceActions& m_workspaceActions;
    QList<QAction*> m_actionsRequiringData;
    QAction* m_backAction = nullptr;
    QAction* m_forwardAction = nullptr;
};

} // namespace corehours
