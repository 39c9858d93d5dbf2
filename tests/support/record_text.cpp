// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/record_text.h"

#include "model/support/errors.h"

#include <map>

namespace corehours::test {

namespace {

using FormattedFields = std::map<QString, QString>;

auto makeFieldFormatter(FormattedFields& fields, const Dictionaries& dictionaries)
{
    return [&]<class T>(const ColumnDescriptor& descriptor, const T& value) {
        if constexpr (std::is_same_v<T, Code>)
            fields[descriptor.storedName] = (dictionaries.*descriptor.dictionary).text(value);
        else
            fields[descriptor.storedName] = std::is_enum_v<T> || isKnown(value) ? QString::number(quint64(value)) : "?";
    };
}

/// Joins the fields in `fieldNames` with `|`, or all fields if `fieldNames` is empty.
QString joinFields(const FormattedFields& fields, const QString& fieldNames)
{
    QStringList cells;
    for (const QString& name : fieldNames.split(' ', Qt::SkipEmptyParts))
        cells += fields.at(name);
    if (fieldNames.isEmpty()) {
        for (const auto& [name, text] : fields)
            cells += text;
    }
    return cells.join('|');
}

} // namespace

QStringList formatRunFields(const Dataset& data, const QString& fieldNames)
{
    QStringList lines;
    for (Row row = 0; row < data.size(); ++row) {
        FormattedFields fields{{"id", data.formatJobId(row)}};
        const Run run = data.runs.getRecord(row);
        forEachRunField(makeFieldFormatter(fields, *data.dictionaries), run);
        lines += joinFields(fields, fieldNames);
    }
    return lines;
}

QStringList formatStepFields(const Dataset& data, const QString& fieldNames)
{
    QStringList lines;
    for (Row row = 0; row < data.steps.size(); ++row) {
        const Step step = data.steps.getRecord(row);
        FormattedFields fields{{"job", data.formatJobId(step.run)}};
        forEachStepField(makeFieldFormatter(fields, *data.dictionaries), step);
        fields["id"] = QString::fromStdString(formatStepId(step.id));
        lines += joinFields(fields, fieldNames);
    }
    return lines;
}

QStringList formatAllRecords(const Dataset& data)
{
    return formatRunFields(data, {}) + formatStepFields(data, {});
}

QStringList formatImportNotes(const Dataset& data)
{
    static const QStringList severityNames{"skipped", "warning", "notice"};
    QStringList lines;
    for (const SourceInfo& source : data.sources) {
        for (const ImportNote& note : source.notes)
            lines +=
                QString("%1: %2 (%3)").arg(severityNames[int(note.severity)], note.reason, note.locations.join(", "));
    }
    return lines;
}

QString getLoadErrorMessage(const std::vector<Source>& sources, const LoadOptions& options)
{
    try {
        loadDataset(sources, options);
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace corehours::test
