// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/window/save_actions.h"

class QAction;
class QMenu;

namespace corehours {

class Banner;
class DocumentController;
class ViewHistory;

/// The menu actions on the workspace: saving, anonymization, saved views and the report.
class WorkspaceActions : public QObject {
    Q_OBJECT

public:
    WorkspaceActions(QWidget& window, DocumentController& controller, ViewHistory& history, Banner& banner);

    /// Both return the added actions that require open data.
    QList<QAction*> addToFileMenu(QMenu& menu);
    QList<QAction*> addToViewMenu(QMenu& menu);

    void pinCard(const QString& chartId);

    SaveActions& saveActions() { return m_saveActions; }
    const SaveActions& saveActions() const { return m_saveActions; }

private:
    void showReportDialog();
    void populateSavedViewsMenu(QMenu& menu, QMenu& removeMenu);
    void promptForViewName();
    void addAnonymizationMenu(QMenu& menu);

    QWidget& m_window;
    DocumentController& m_controller;
    ViewHistory& m_history;
    Banner& m_banner;
    SaveActions m_saveActions;
};

} // namespace corehours
