// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"

#include "model/support/errors.h"

#include <QRegularExpression>

namespace corehours {

QByteArray readClusterFile(ByteStream& bytes)
{
    QByteArray content, chunk(1 << 16, '\0');
    while (const std::size_t count = bytes.read({chunk.data(), std::size_t(chunk.size())})) {
        content.append(chunk.constData(), qsizetype(count));
        if (content.size() > maxClusterFileBytes)
            throw InputError("file size exceeds 256 MiB, the limit for a list of nodes, events or accounts.");
    }
    return content;
}

QStringList readClusterLines(ByteStream& bytes, SourceInfo& source)
{
    const QByteArray content = readClusterFile(bytes);
    QStringList lines = splitClusterLines(QString::fromUtf8(content));
    source.lineCount = std::uint64_t(lines.size());
    if (!lines.isEmpty() && !content.endsWith('\n') && !content.endsWith('\r'))
        source.addNote(ImportNote::Severity::Notice, "the last line has no newline, so it may be truncated",
                       formatLineLocation(lines.size() - 1));
    return lines;
}

QStringList splitClusterLines(QString text)
{
    // Removes the characters that copying from a web page or a terminal adds.
    static const QRegularExpression ansiEscape(QStringLiteral(R"(\x1b\[[0-9;]*+[mK])"));
    text.replace(QChar::Nbsp, ' ').remove(ansiEscape);
    QStringList lines = text.replace("\r\n", "\n").replace('\r', '\n').split('\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

QString formatLineLocation(qsizetype index)
{
    return QStringLiteral("line %1").arg(index + 1);
}

} // namespace corehours
