// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/workspace_save.h"
#include "model/support/latest_task_runner.h"

class QWidget;

namespace corehours {

class Banner;
class DocumentController;
class ViewHistory;

/// The dialogs that lead to saveWorkspace(): Save, Save as, Hand over and the question about unsaved changes.
class SaveActions : public QObject {
    Q_OBJECT

public:
    using SavedCallback = std::function<void()>;

    SaveActions(QWidget& window, DocumentController& controller, ViewHistory& history, Banner& banner);

    void save(const SavedCallback& onSaved = {});
    void saveAs();
    void promptForSubsetExport(bool selectFilteredByDefault);

    /// Calls `proceed` immediately if there are no unsaved changes, otherwise after the user has saved or discarded
    /// them.
    void confirmDiscardChanges(const std::function<void()>& proceed);

    bool isSaving() const { return m_task.isBusy(); }

private:
    SubsetExport getDisplayedSubset() const;
    void promptForPath(const SubsetExport& subsetExport, const SavedCallback& onSaved = {});
    void startSave(const SaveRequest& request, const SavedCallback& onSaved);
    void confirmDataLoss(const QString& message, SaveRequest request);
    void finishSave(const Document& snapshot, const SaveRequest& request, const SaveResult& result);

    QWidget& m_window;
    DocumentController& m_controller;
    ViewHistory& m_history;
    Banner& m_banner;
    SavedCallback m_onSaved; ///< waits for the running save, and is called only if that succeeds
    LatestTaskRunner m_task;
};

} // namespace corehours
