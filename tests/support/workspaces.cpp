// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/workspaces.h"

#include "model/query/group_by.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "model/sources/transport/archive_stream.h"
#include "model/sources/transport/stream_adapters.h"

#include <QBuffer>

namespace corehours::test {

SavedWorkspace::SavedWorkspace(const std::shared_ptr<const Dataset>& data, const WorkspaceState& state,
                               const SubsetExport& subsetExport)
{
    QFile file(path());
    file.open(QIODevice::WriteOnly);
    writeSubsetExport(file, data, state, subsetExport);
}

QByteArray readFileContent(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("Cannot read " + path.toStdString());
    return file.readAll();
}

QByteArray readExpandedWorkspace(const QString& path)
{
    QByteArray bytes = readFileContent(path);
    const WorkspaceParts parts = readWorkspaceParts(path);
    for (const auto& [name, frame] : parts)
        bytes += decompressPart(parts, name, unknown<Count>);
    return bytes;
}

QMap<QString, QByteArray> extractZipFiles(const QByteArray& zip)
{
    QBuffer buffer;
    buffer.setData(zip);
    buffer.open(QIODevice::ReadOnly);
    DeviceStream stream(buffer, [](std::size_t) {});
    ArchiveStream archive(stream, ArchiveStream::Layer::Archive);
    QMap<QString, QByteArray> files;
    std::vector<char> readBuffer(1 << 16);
    while (const std::optional<QString> name = archive.openNextFile()) {
        while (const std::size_t size = archive.read(readBuffer))
            files[*name].append(readBuffer.data(), qsizetype(size));
    }
    return files;
}

QStringList formatMainMeasures(const Workspace& workspace, const QStringList& dimensions, const ViewState& view)
{
    const QueryEngine engine(workspace.data, workspace.state.value_or(WorkspaceState()).site);
    const ResultTable table =
        groupBy({engine, view}, {dimensions + QStringList{"month"},
                                 {"jobs", "runs", "users", "cpu_hours", "gpu_hours", "mem_gb_hours", "cpu_efficiency",
                                  "mem_efficiency", "wait_median", "cpu_allocation", "cost"}});
    QStringList lines;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        QStringList cells;
        for (const ResultColumn& column : table.columns)
            cells << (column.unit == Unit::Text ? column.texts[qsizetype(row)]
                                                : QString::number(column.numbers[row], 'g', 11));
        lines << cells.join(u'|');
    }
    return lines;
}

void writeFileContent(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw std::runtime_error("Cannot write " + path.toStdString());
}

Row countSavedRuns(const QString& workspacePath)
{
    return loadDataset({{.path = workspacePath}})->size();
}

QByteArray makeSacctExport(std::initializer_list<int> jobIds, const QByteArray& user)
{
    QByteArray text = "JobID|User|Account|JobName|Submit|Start|End|AllocCPUS|State\n";
    for (const int jobId : jobIds)
        text += QByteArray::number(jobId) + '|' + user +
                "|physics|simulation|2026-03-02T09:00:00|2026-03-02T10:00:00|2026-03-02T11:00:00|1|COMPLETED\n";
    return text;
}

} // namespace corehours::test
