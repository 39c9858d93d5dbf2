// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/column_mapping.h"

#include "model/sources/formats/sacct_text/column_guess.h"
#include "model/sources/formats/sacct_text/known_layouts.h"
#include "model/sources/formats/sacct_text/line_classification.h"
#include "model/sources/transport/stream_adapters.h"
#include "model/support/errors.h"

#include <ranges>

namespace corehours::sacct {
namespace {

/// For each column, the field that the user has assigned to it.
using ExplicitFields = std::vector<std::optional<ColumnField>>;

bool hasExplicitField(const ExplicitFields& fields)
{
    return std::ranges::any_of(fields, &std::optional<ColumnField>::has_value);
}

ExplicitFields findFieldsByName(const QStringList& columnNames, const FieldList& list)
{
    ExplicitFields fields;
    for (const QString& key : makeColumnKeys(columnNames)) {
        const ColumnField* const field = list.findByName(key);
        fields.push_back(field ? std::optional(*field) : std::nullopt);
    }
    return fields;
}

/// Whether `list` has a field for each column of `table`, apart from an empty one after a trailing delimiter.
bool coversEveryPosition(const SampleTable& table, const FieldList& list)
{
    const qsizetype missingCount = table.columnCount - std::ssize(list.byPosition);
    return missingCount == 0 || (missingCount == 1 && table.columnNames.endsWith(QString()));
}

/// Returns the table of `preamble` if it has a header that `list` can refer to.
std::optional<SampleTable> findTableWithHeader(const TextPreamble& preamble, const FieldList& list)
{
    std::optional<SampleTable> table = findSampleTable(preamble);
    if (!table || table->columnNames.isEmpty())
        return std::nullopt;
    if (preamble.headerLayout || !coversEveryPosition(*table, list))
        return table;
    // A first row without numbers resembles a header.
    const bool isHeaderValidRow =
        std::ranges::all_of(std::views::zip(list.byPosition, table->columnNames), [](const auto& column) {
            const auto& [field, name] = column;
            return !field.field || matchesFormat(field.field->format, name.toStdString(), DateOrder::Unknown);
        });
    return isHeaderValidRow ? std::nullopt : table;
}

ExplicitFields findExplicitFields(const TextPreamble& preamble, const SampleTable& table, const FieldList& list)
{
    ExplicitFields fields = findFieldsByName(table.columnNames, list);
    if (!hasExplicitField(fields) && !preamble.headerLayout && coversEveryPosition(table, list))
        std::ranges::copy(list.byPosition, fields.begin());
    return fields;
}

/// A column without an explicit field keeps the meaning that its name has for sacct, unless that field is taken.
ColumnFields addDefaultFields(const QStringList& columnNames, const ExplicitFields& explicitFields)
{
    const auto countExplicitColumns = [&](FieldId id) {
        return std::ranges::count_if(explicitFields, [id](const auto& field) { return field && field->id() == id; });
    };
    ColumnFields fields;
    for (const auto& [name, explicitField] : std::views::zip(columnNames, explicitFields)) {
        const ColumnField defaultField{findFieldByHeaderName(name.toStdString())};
        fields.push_back(
            explicitField.value_or(countExplicitColumns(defaultField.id()) == 0 ? defaultField : ColumnField()));
        const SacctField* const field = fields.back().field;
        if (explicitField && field && field->id != FieldId::Unused &&
            std::ranges::count(fields, field, &ColumnField::field) > 1)
            throw UsageError(QStringLiteral("The field list assigns %1 to two columns; the second is \"%2\".")
                                 .arg(ColumnField{field}.toString(), name));
    }
    return fields;
}

/// Whether `fields` has a valid ID or time. Other tables in a directory may share a column such as `user`.
bool mapsJobColumn(const SampleTable& table, const ExplicitFields& fields)
{
    constexpr FieldId jobFieldIds[] = {FieldId::JobId, FieldId::Start, FieldId::End, FieldId::Elapsed};
    return std::ranges::any_of(std::views::enumerate(fields), [&](const auto& entry) {
        const auto& [column, field] = entry;
        return field && std::ranges::contains(jobFieldIds, field->id()) && fitsColumn(table, column, *field);
    });
}

/// Whether `guess` identifies the job, its owner, its time or its size where `fields` does not.
bool addsEssentialField(const SampleTable& table, const ColumnFields& fields, const ColumnFields& guess)
{
    const auto listEssentials = [&](const ColumnFields& columnFields) {
        const auto has = [&](FieldId id) {
            const auto column = std::ranges::find(columnFields, id, &ColumnField::id);
            return column != columnFields.end() && fitsColumn(table, column - columnFields.begin(), *column);
        };
        return std::array{has(FieldId::JobId) || has(FieldId::JobIdRaw), has(FieldId::User) || has(FieldId::Uid),
                          has(FieldId::Start) || has(FieldId::End),
                          has(FieldId::Elapsed) || (has(FieldId::Start) && has(FieldId::End)),
                          has(FieldId::Cpus) || has(FieldId::AllocTres) || has(FieldId::CpuTime) ||
                              has(FieldId::ReqCpus)};
    };
    return !std::ranges::equal(listEssentials(fields), listEssentials(guess), std::greater_equal());
}

TableSample makeTableSample(std::string_view head, const SampleTable& table, const ColumnFields& guess)
{
    const std::size_t size = head.size() < PeekableStream::headBytes ? head.size() : head.find_last_of("\r\n") + 1;
    TableSample sample{QByteArray(head.data(), qsizetype(size)), table.columnNames, table.rows};
    for (const ColumnField& field : guess)
        sample.guessedFields += field.toString();
    const auto endsWithEmptyCell = [](const QStringList& row) { return row.last().isEmpty(); };
    if (table.columnNames.isEmpty() && std::ranges::all_of(table.rows, endsWithEmptyCell)) // `sacct -p`
        sample.guessedFields.removeLast();
    return sample;
}

} // namespace

std::optional<Layout> findMappedLayout(const TextPreamble& preamble, const QStringList& fields)
{
    std::optional<Layout> knownLayout = detectKnownLayout(preamble.lines);
    if (fields.isEmpty())
        return knownLayout;
    const FieldList list = parseFieldList(fields);
    const bool startsWithRows = knownLayout || (preamble.headerLayout && preamble.hasLikelyRows());
    if (const auto table = startsWithRows ? std::nullopt : findTableWithHeader(preamble, list)) {
        const ExplicitFields explicitFields = findExplicitFields(preamble, *table, list);
        if (!hasExplicitField(explicitFields))
            return std::nullopt;
        Layout layout = table->layout;
        layout.hasCustomHeader = !preamble.headerLayout;
        layout.unresolvedNames.clear();
        layout.setColumns(addDefaultFields(table->columnNames, explicitFields));
        return layout;
    }
    // `fields` may apply to another file in the same directory.
    if (list.byPosition.empty() || (preamble.headerLayout && !preamble.hasLikelyRows()) ||
        (knownLayout && list.byPosition.size() != knownLayout->columns.size()))
        return knownLayout;
    return makeLayoutFromFields(list.byPosition, preamble.lines);
}

TextInspection inspectText(std::string_view head, const QStringList& fields)
{
    const TextPreamble preamble(head);
    if (detectKnownLayout(preamble.lines))
        return {.isReadable = true, .hasLikelyRows = true};
    const FieldList list = parseFieldList(fields);
    TextInspection inspection{.isReadable = preamble.headerLayout.has_value(),
                              .hasLikelyRows = preamble.headerLayout || preamble.hasLikelyRows()};

    if (const std::optional<SampleTable> table = findTableWithHeader(preamble, list)) {
        inspection.columnKeys = makeColumnKeys(table->columnNames);
        const auto isSacctName = [](const QString& name) {
            return name.isEmpty() || findFieldByHeaderName(name.toStdString());
        };
        const bool isSacctOutput =
            preamble.headerLayout && !table->layout.allowsQuotes &&
            (table->layout.style != Layout::Style::Delimited || std::ranges::all_of(table->columnNames, isSacctName));
        if (isSacctOutput)
            return inspection;
        const ExplicitFields explicitFields = findExplicitFields(preamble, *table, list);
        const ColumnFields guess = guessColumnFields(*table, explicitFields);
        inspection.isReadable |= hasExplicitField(explicitFields);
        inspection.hasLikelyRows |= mapsJobColumn(*table, explicitFields) ||
                                    std::ranges::count_if(preamble.lines, isLikelyRow) * 2 > table->rows.size();
        if (!inspection.isReadable ||
            addsEssentialField(*table, addDefaultFields(table->columnNames, explicitFields), guess))
            inspection.sample = makeTableSample(head, *table, guess);
        return inspection;
    }

    inspection.isReadable |= !list.byPosition.empty();
    if (inspection.isReadable)
        return inspection;
    const SampleTable table = findSampleTable(preamble).value_or(SampleTable());
    const ColumnFields guess = guessColumnFields(table, ExplicitFields(std::size_t(table.columnCount)));
    if (inspection.hasLikelyRows || std::ranges::contains(guess, FieldId::End, &ColumnField::id)) {
        // Rows with an unusual delimiter are shown as one column.
        SampleTable lineTable{.columnCount = 1};
        for (const std::string_view line : preamble.lines)
            lineTable.rows += QStringList(QString::fromUtf8(line.data(), qsizetype(line.size())));
        inspection.sample =
            guess.empty() ? makeTableSample(head, lineTable, ColumnFields(1)) : makeTableSample(head, table, guess);
    }
    return inspection;
}

QStringList makeFieldList(const TableSample& sample, const QStringList& fieldByColumn, bool isShortened)
{
    if (sample.columnNames.isEmpty())
        return fieldByColumn;
    QStringList items;
    for (const auto& [name, key, field] :
         std::views::zip(sample.columnNames, makeColumnKeys(sample.columnNames), fieldByColumn)) {
        if (!isShortened || field != ignoredField || findFieldByHeaderName(name.toStdString()))
            items += key + '=' + field;
    }
    return items;
}

QStringList listFieldByColumn(const TableSample& sample, const QStringList& fields)
{
    const FieldList list = parseFieldList(fields);
    ColumnFields columnFields = list.byPosition.empty()
                                    ? addDefaultFields(sample.columnNames, findFieldsByName(sample.columnNames, list))
                                    : list.byPosition;
    columnFields.resize(std::size_t(sample.guessedFields.size()));
    return columnFields | std::views::transform(&ColumnField::toString) | std::ranges::to<QStringList>();
}

} // namespace corehours::sacct
