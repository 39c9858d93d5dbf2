// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/sharing/subset_export.h"

#include <QTemporaryDir>

namespace corehours::test {

/// A workspace file saved in a temporary directory.
class SavedWorkspace {
public:
    explicit SavedWorkspace(const std::shared_ptr<const Dataset>& data, const WorkspaceState& state = {},
                            const SubsetExport& subsetExport = {});

    QString path() const { return m_directory.filePath("saved.corehours"); }
    Workspace reopen() const { return loadWorkspace({{.path = path()}}); }

private:
    QTemporaryDir m_directory;
};

QByteArray readFileContent(const QString& path);
void writeFileContent(const QString& path, const QByteArray& content);

Row countSavedRuns(const QString& workspacePath);

/// Returns a line of a sacct export for each of `jobIds`, below the header. Each job ran for an hour on one CPU.
QByteArray makeSacctExport(std::initializer_list<int> jobIds, const QByteArray& user = "ada");

/// Returns the raw bytes of the workspace file at `path`, followed by the decompressed content of every part.
QByteArray readExpandedWorkspace(const QString& path);

/// Returns the content of each file in `zip`, by file name.
QMap<QString, QByteArray> extractZipFiles(const QByteArray& zip);

/// Groups the main measures by `dimensions` and by month. Returns one line of text per group.
QStringList formatMainMeasures(const Workspace& workspace, const QStringList& dimensions = {},
                               const ViewState& view = {});

} // namespace corehours::test
