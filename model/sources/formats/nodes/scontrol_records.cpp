// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/scontrol_records.h"

#include "model/sources/formats/nodes/cluster_file_text.h"

namespace corehours {
namespace {

/// Keeps the first value of each key, since free text such as Reason comes later and may contain `key=value`.
void addScontrolFields(const QString& line, ScontrolFields& fields)
{
    for (const QString& token : line.split(' ')) {
        const qsizetype equalsIndex = token.indexOf('=');
        if (equalsIndex > 0 && !fields.contains(token.left(equalsIndex)))
            fields.insert(token.left(equalsIndex), token.mid(equalsIndex + 1));
    }
}

} // namespace

void forEachScontrolRecord(const QStringList& lines, QStringView firstKey,
                           const std::function<void(const ScontrolFields&, const QString& location)>& visit)
{
    const auto isRecordStart = [&](qsizetype index) {
        return QStringView(lines[index]).trimmed().startsWith(firstKey);
    };
    for (qsizetype index = 0; index < lines.size();) {
        const qsizetype first = index;
        ScontrolFields fields;
        do
            addScontrolFields(lines[index++].simplified(), fields);
        while (index < lines.size() && !isRecordStart(index));
        if (isRecordStart(first))
            visit(fields, formatLineLocation(first));
    }
}

} // namespace corehours
