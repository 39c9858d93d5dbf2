// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document_controller.h"

class QMimeData;
class QWidget;

namespace corehours {

/// Obtains sources from the user through dialogs, the clipboard, and drag and drop.
class SourcePrompts : public QObject {
    Q_OBJECT

public:
    enum class OpenMode { Replace, Add };

    SourcePrompts(QWidget& window, DocumentController& controller);

    void promptForFiles(OpenMode mode);
    void promptForDirectory();
    void promptForDatabase();
    void openDemo();
    void showExportAssistant();
    void pasteFromClipboard();

    /// Returns true if `mimeData` contains local files or text.
    static bool canLoadMimeData(const QMimeData& mimeData);
    void loadMimeData(const QMimeData& mimeData, OpenMode mode);

signals:
    /// Emitted when the pasted text is a job id instead of data.
    void jobIdPasted(const QString& id);
    void pasteFailed();

private:
    void promptForPaths(const QString& title, bool selectDirectory, OpenMode mode);
    void promptForFields(const Source& source, const TableSample& sample,
                         const BackgroundLoader::AnswerCallback& answer);
    void promptForPassword(const DatabaseLogin& login, const BackgroundLoader::AnswerCallback& answer);
    void loadSources(const std::vector<Source>& sources, OpenMode mode);

    QWidget& m_window;
    DocumentController& m_controller;
};

} // namespace corehours
