// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/save_actions.h"

#include "model/document/document_controller.h"
#include "model/document/recent_files.h"
#include "model/query/value_format.h"
#include "views/dialogs/subset_export_dialog.h"
#include "views/widgets/banner.h"
#include "views/widgets/save_prompt.h"
#include "views/widgets/transient_dialog.h"
#include "views/window/view_history.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

#include <expected>
#include <utility>

namespace corehours {

SaveActions::SaveActions(QWidget& window, DocumentController& controller, ViewHistory& history, Banner& banner)
    : m_window(window), m_controller(controller), m_history(history), m_banner(banner)
{
    controller.setDiscardGuard(std::bind_front(&SaveActions::confirmDiscardChanges, this));
    connect(&m_task, &LatestTaskRunner::failed, this,
            [this](const QString& message) { m_banner.showMessage(Banner::Severity::Error, message); });
}

void SaveActions::confirmDiscardChanges(const std::function<void()>& proceed)
{
    if (isSaving()) {
        m_onSaved = proceed;
        return;
    }
    if (!m_controller.document().isModified())
        return proceed();
    auto* messageBox =
        new QMessageBox(QMessageBox::Warning, tr("Unsaved changes"), tr("Save the changes to the workspace first?"),
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    messageBox->setInformativeText(tr("Otherwise added data, settings, saved views and pinned cards are not kept."));
    messageBox->setDefaultButton(QMessageBox::Save);
    connect(messageBox, &QDialog::finished, this, [this, proceed](int result) {
        if (result == QMessageBox::Save)
            save(proceed);
        else if (result == QMessageBox::Discard)
            proceed();
    });
    openTransientDialog(messageBox);
}

void SaveActions::save(const SavedCallback& onSaved)
{
    if (const QString& path = m_controller.document().sourceSet().workspacePath(); !path.isEmpty())
        startSave({path}, onSaved);
    else if (onSaved)
        promptForPath({}, onSaved);
    else
        saveAs();
}

void SaveActions::saveAs()
{
    if (getDisplayedSubset().isPartial())
        promptForSubsetExport(false);
    else
        promptForPath({});
}

SubsetExport SaveActions::getDisplayedSubset() const
{
    const Document& document = m_controller.document();
    return {document.toPersistentView(m_history.current()), document.anonymizationLevel()};
}

void SaveActions::promptForSubsetExport(bool selectFilteredByDefault)
{
    auto* dialog =
        new SubsetExportDialog(m_controller.document(), m_history.current(), selectFilteredByDefault, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { promptForPath(dialog->subsetExport()); });
    openTransientDialog(dialog);
}

void SaveActions::promptForPath(const SubsetExport& subsetExport, const SavedCallback& onSaved)
{
    const QString& currentPath = m_controller.document().sourceSet().workspacePath();
    const QString defaultPath = currentPath.endsWith(".corehours") ? currentPath : "cluster.corehours";
    promptForSavePath(&m_window, tr("Save workspace"), subsetExport.isPartial() ? "handover.corehours" : defaultPath,
                      tr("Corehours workspace"),
                      [this, subsetExport, onSaved](const QString& path) { startSave({path, subsetExport}, onSaved); });
}

void SaveActions::startSave(const SaveRequest& request, const SavedCallback& onSaved)
{
    if (!m_controller.document().isOpen())
        return;
    if (isSaving())
        return m_banner.showMessage(Banner::Severity::Warning,
                                    tr("The last save is still being written. Save again after it."));
    m_banner.showMessage(Banner::Severity::Notice, tr("Saving %1…").arg(QFileInfo(request.path).fileName()));
    m_onSaved = onSaved;
    const auto snapshot = std::make_shared<const Document>(m_controller.document());
    // Not the task's result, which the runner discards if memory is low, although the file has been written.
    const auto outcome = std::make_shared<std::expected<SaveResult, QString>>();
    m_task.run(
        [snapshot, request, outcome](const std::stop_token&) {
            try {
                *outcome = saveWorkspace(*snapshot, request);
            } catch (const DataLossError& error) {
                *outcome = std::unexpected(error.message());
            }
            return outcome->has_value();
        },
        [this, snapshot, request, outcome](bool isSaved) {
            if (isSaved)
                finishSave(*snapshot, request, outcome->value());
            else
                confirmDataLoss(outcome->error(), request);
        });
}

void SaveActions::confirmDataLoss(const QString& message, SaveRequest request)
{
    m_banner.hide();
    auto* messageBox =
        new QMessageBox(QMessageBox::Warning, tr("Replace the file?"), message, QMessageBox::Cancel, &m_window);
    messageBox->setTextFormat(Qt::PlainText);
    messageBox->setInformativeText(
        tr("To keep it all, choose another name, or open that file and add this data with File > Add files."));
    messageBox->setDefaultButton(QMessageBox::Cancel);
    const QAbstractButton* replaceButton = messageBox->addButton(tr("&Replace"), QMessageBox::DestructiveRole);
    request.mayLoseData = true;
    connect(messageBox, &QDialog::finished, this, [this, messageBox, replaceButton, request] {
        if (messageBox->clickedButton() == replaceButton)
            startSave(request, m_onSaved);
    });
    openTransientDialog(messageBox);
}

void SaveActions::finishSave(const Document& snapshot, const SaveRequest& request, const SaveResult& result)
{
    const bool hasRealNames = request.subset.anonymizationLevel == AnonymizationLevel::Off &&
                              snapshot.anonymizationLevel() != AnonymizationLevel::Off;
    const QString message = tr("Saved %1 to %2%3.")
                                .arg(formatCountWithNoun(result.runCount, "run"), QFileInfo(request.path).fileName(),
                                     hasRealNames ? tr(", with the real names") : "");
    if (result.hasMergedChanges) {
        m_banner.showMessage(Banner::Severity::Notice,
                             message + tr(" The file had been changed elsewhere, and keeps those changes too."),
                             {tr("Show them"), [this] { m_controller.reloadSources(); }});
    } else {
        m_banner.showMessage(Banner::Severity::Notice, message);
    }
    if (!request.subset.isPartial()) {
        m_controller.markSaved(snapshot, request.path,
                               result.hasMergedChanges ? std::nullopt : std::optional(result.version));
        addRecentEntry({{.path = request.path}}, {});
    }
    if (m_onSaved)
        confirmDiscardChanges(std::exchange(m_onSaved, {}));
}

} // namespace corehours
