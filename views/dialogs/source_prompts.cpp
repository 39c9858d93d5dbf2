// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/source_prompts.h"

#include "model/document/recent_files.h"
#include "model/slurm/job_id.h"
#include "views/dialogs/connect_dialog.h"
#include "views/dialogs/export_assistant.h"
#include "views/dialogs/fields_dialog.h"
#include "views/widgets/transient_dialog.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMimeData>

namespace corehours {
namespace {

std::vector<Source> toLocalFileSources(const QList<QUrl>& urls)
{
    std::vector<Source> sources;
    for (const QUrl& url : urls) {
        if (url.isLocalFile())
            sources.push_back({.path = url.toLocalFile()});
    }
    return sources;
}

} // namespace

SourcePrompts::SourcePrompts(QWidget& window, DocumentController& controller)
    : m_window(window), m_controller(controller)
{
    connect(&controller.loader(), &BackgroundLoader::fieldsRequested, this, &SourcePrompts::promptForFields);
    connect(&controller.loader(), &BackgroundLoader::passwordRequested, this, &SourcePrompts::promptForPassword);
}

void SourcePrompts::promptForFiles(OpenMode mode)
{
    promptForPaths(mode == OpenMode::Replace ? tr("Open files") : tr("Add files"), false, mode);
}

void SourcePrompts::promptForDirectory()
{
    promptForPaths(tr("Open a folder"), true, OpenMode::Replace);
}

void SourcePrompts::promptForPaths(const QString& title, bool selectDirectory, OpenMode mode)
{
    const std::vector<RecentEntry> recentFiles = loadRecentEntries();
    auto* dialog = new QFileDialog(&m_window, title, recentFiles.empty() ? QString() : recentFiles.front().directory);
    dialog->setFileMode(selectDirectory ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    // Connect to accepted(), because only a native dialog emits urlsSelected().
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, mode] { loadSources(toLocalFileSources(dialog->selectedUrls()), mode); });
    openTransientDialog(dialog);
}

void SourcePrompts::promptForDatabase()
{
    auto* dialog = new ConnectDialog(&m_window);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { m_controller.openSources({{.kind = Source::Kind::Database, .login = dialog->login()}}); });
    openTransientDialog(dialog);
}

void SourcePrompts::promptForFields(const Source& source, const TableSample& sample,
                                    const BackgroundLoader::AnswerCallback& answer)
{
    const QString name = source.kind == Source::Kind::Path ? describeSources({source}) : tr("this text");
    auto* dialog = new FieldsDialog(name, sample, &m_window);
    connect(dialog, &QDialog::accepted, this, [dialog, answer] { answer(dialog->fields()); });
    connect(dialog, &QDialog::rejected, &m_controller.loader(), &BackgroundLoader::cancel);
    openTransientDialog(dialog);
}

void SourcePrompts::promptForPassword(const DatabaseLogin& login, const BackgroundLoader::AnswerCallback& answer)
{
    auto* dialog = new QInputDialog(&m_window);
    dialog->setWindowTitle(tr("Connect to the database"));
    dialog->setLabelText(tr("<p>Password for %1@%2</p>").arg(login.user.toHtmlEscaped(), login.host.toHtmlEscaped()));
    dialog->setTextEchoMode(QLineEdit::Password);
    connect(dialog, &QInputDialog::textValueSelected, this, [answer](const QString& password) { answer({password}); });
    connect(dialog, &QDialog::rejected, &m_controller.loader(), &BackgroundLoader::cancel);
    openTransientDialog(dialog);
}

void SourcePrompts::openDemo()
{
    m_controller.openSources({{.kind = Source::Kind::Demo}});
}

void SourcePrompts::showExportAssistant()
{
    openTransientDialog(new ExportAssistant(&m_window));
}

void SourcePrompts::pasteFromClipboard()
{
    constexpr qsizetype maxJobIdLength = 64;
    const QMimeData* mimeData = QGuiApplication::clipboard()->mimeData();
    if (!mimeData || !canLoadMimeData(*mimeData)) {
        emit pasteFailed();
        return;
    }
    const QString text = mimeData->text().trimmed();
    const std::string id = text.size() <= maxJobIdLength ? text.toStdString() : std::string();
    if (m_controller.engine() && !id.empty() && parseJobId(id))
        emit jobIdPasted(text);
    else
        loadMimeData(*mimeData, OpenMode::Replace);
}

bool SourcePrompts::canLoadMimeData(const QMimeData& mimeData)
{
    return mimeData.hasUrls() ? !toLocalFileSources(mimeData.urls()).empty() : mimeData.hasText();
}

void SourcePrompts::loadMimeData(const QMimeData& mimeData, OpenMode mode)
{
    if (mimeData.hasUrls())
        loadSources(toLocalFileSources(mimeData.urls()), mode);
    else
        loadSources({{.kind = Source::Kind::Pasted, .content = mimeData.text().toUtf8()}}, mode);
}

void SourcePrompts::loadSources(const std::vector<Source>& sources, OpenMode mode)
{
    if (sources.empty())
        return;
    if (mode == OpenMode::Add)
        m_controller.addSources(sources);
    else
        m_controller.openSources(sources);
}

} // namespace corehours
