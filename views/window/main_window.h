// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document_controller.h"
#include "views/dialogs/source_prompts.h"
#include "views/window/view_history.h"
#include "views/window/workspace_actions.h"

#include <QMainWindow>

class QStackedWidget;

namespace corehours {

class AnalysisScreen;
class Banner;
class StartScreen;

/// The main window. It only composes the document, the view history, the menus and the pages, which are separate
/// classes.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Loads `sources` in the background, then replaces the open data.
    void openSources(std::vector<Source> sources, LoadOptions options = {},
                     const InitialViewTransform& initialViewTransform = {});

    DocumentController& controller() { return m_controller; }
    ViewHistory& history() { return m_history; }

    /// Returns true if no load or save is running and the current page is up to date with the view.
    bool isIdle() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void connectBannerMessages();
    void onDataLoaded(const LoadEvent& event);
    void updateWindowTitle();
    void showStartScreen();
    void showImportStatus(const Dataset& data);
    ViewState computeInitialView(const InitialViewTransform& transform);
    void showSettings();
    void showManual();

    DocumentController m_controller;
    ViewHistory m_history;
    SourcePrompts m_prompts;
    Banner* m_banner;
    WorkspaceActions m_workspaceActions;
    bool m_isCloseConfirmed = false; ///< unsaved changes were saved or discarded
    StartScreen* m_startScreen;
    AnalysisScreen* m_analysisScreen;
    QStackedWidget* m_screenStack;
};

} // namespace corehours
