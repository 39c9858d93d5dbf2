// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/text_mapper.h"

#include "model/sources/formats/sacct_text/column_mapping.h"
#include "model/support/nearest_name.h"

namespace corehours {
namespace {

QString formatFieldsOption(const TableSample& sample)
{
    const bool hasGuess = sample.guessedFields.count(ignoredField) < sample.guessedFields.size();
    if (hasGuess)
        return "--fields " + sacct::makeFieldList(sample, sample.guessedFields, true).join(',');
    return sample.columnNames.isEmpty() ? "--fields JobID,User,..." : "--fields COLUMN=JobID,COLUMN=User,...";
}

QString describeUnmappedColumns(const TableSample& sample, const QStringList& fields)
{
    if (sample.columnNames.isEmpty())
        return QStringLiteral("these look like sacct's rows, but there is no header. Name the fields as in sacct's "
                              "--format; - skips a column. Complete this guess: %1")
            .arg(formatFieldsOption(sample));

    QStringList unmappedKeys;
    const QStringList keys = sacct::makeColumnKeys(sample.columnNames);
    for (qsizetype column = 0; column < keys.size(); ++column) {
        if (sample.guessedFields[column] == ignoredField)
            unmappedKeys += keys[column];
    }
    QString message = QStringLiteral("its header has column names of its own. ");
    if (const std::size_t fieldCount = sacct::parseFieldList(fields).byPosition.size(); fieldCount > 0)
        message +=
            QStringLiteral("It has %1 columns, but the list of fields has %2 names. ").arg(keys.size()).arg(fieldCount);
    if (!unmappedKeys.isEmpty())
        message += QStringLiteral("There is no guess for %1. ").arg(unmappedKeys.join(", "));
    return message + "Check this mapping to sacct's fields, and add it to the command: " + formatFieldsOption(sample);
}

} // namespace

QStringList TextMapper::getFields(const Source& source) const
{
    return source.fields.isEmpty() ? m_options.fields : source.fields;
}

TextMapper::Mapping TextMapper::mapColumns(std::string_view head, const InputFile& file, Source& source)
{
    const QStringList fields = getFields(source);
    const sacct::TextInspection inspection = sacct::inspectText(head, fields);
    m_columnKeys += inspection.columnKeys;
    m_columnKeys.removeDuplicates();
    if (file.isInCollection && !inspection.hasLikelyRows)
        return {.isTable = inspection.sample || !inspection.columnKeys.isEmpty()};
    if (!inspection.sample)
        return {.isReadable = inspection.isReadable};

    if (!m_options.requestFields) {
        if (!inspection.isReadable)
            throw InputError(describeUnmappedColumns(*inspection.sample, fields));
        return {.isReadable = true, .suggestion = formatFieldsOption(*inspection.sample)};
    }
    source.fields = m_options.requestFields(source, *inspection.sample);
    // The earlier entries may be for other files of the same directory.
    const bool hasPositions = !sacct::parseFieldList(source.fields).byPosition.empty();
    const sacct::FieldList earlierList = sacct::parseFieldList(fields);
    for (const auto& [name, field] : earlierList.byName)
        source.fields += name + '=' + field.toString();
    for (const sacct::ColumnField& field : hasPositions ? sacct::ColumnFields() : earlierList.byPosition)
        source.fields += field.toString();
    return {.isReadable = true};
}

void TextMapper::rejectUnknownColumnNames() const
{
    // A file that a workspace holds is not read again.
    if (m_columnKeys.isEmpty() || !m_options.savedFiles.empty())
        return;
    for (const auto& [name, field] : sacct::parseFieldList(m_options.fields).byName) {
        if (std::ranges::any_of(m_columnKeys, [&](const QString& key) { return sacct::isSameColumnName(key, name); }))
            continue;
        const QString nearestKey = findNearestName(name, m_columnKeys);
        throw UsageError(QStringLiteral("--fields names the column \"%1\", which no header has.%2")
                             .arg(name, nearestKey.isEmpty() ? QString() : " Did you mean \"" + nearestKey + "\"?"));
    }
}

} // namespace corehours
