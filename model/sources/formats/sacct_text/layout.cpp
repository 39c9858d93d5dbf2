// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/layout.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/line_splitter.h"
#include "model/support/errors.h"

#include <ranges>

namespace corehours::sacct {
namespace {

constexpr std::size_t maxHeaderLength = 16384;
constexpr std::size_t maxDelimiterLength = 16;
constexpr std::string_view defaultDelimiters[] = {"|", "\x1f", "\t", ";", ","};

/// Returns the text between the first two field names, to support an arbitrary --delimiter.
std::string_view findDelimiterAfterFirstName(std::string_view line)
{
    const SacctField* const firstField = findFieldAtStart(line);
    line.remove_prefix(firstField ? firstField->name.size() : line.size());
    for (std::size_t length = 1; length < std::min(line.size(), maxDelimiterLength); ++length) {
        if (findFieldAtStart(line.substr(length)))
            return line.substr(0, length);
    }
    return {};
}

/// Sets the columns of `layout`. Returns the number of recognized sacct fields, or zero if `line` is not an sacct
/// header.
std::size_t parseHeaderColumns(Layout& layout, std::string_view line)
{
    const bool isWhitespaceSeparated = layout.style == Layout::Style::Whitespace;
    layout.allowsQuotes |= !isWhitespaceSeparated && line.starts_with('"');
    LineSplitter splitter;
    const Cells& names = splitter.tokenize(line, layout);

    std::vector<const SacctField*> fields;
    std::size_t nameCount = 0;
    std::size_t recognizedCount = 0;
    bool isJobTable = false;
    for (const std::string_view paddedName : names) {
        const std::string_view name = trimWhitespace(paddedName);
        const SacctField* const field = fields.emplace_back(findFieldByHeaderName(name, isWhitespaceSeparated));
        layout.isPadded |= name.size() != paddedName.size();
        nameCount += name.empty() ? 0 : 1;
        recognizedCount += field ? 1 : 0;
        isJobTable |= field && field->isJobSpecific() && (names.size() > 1 || field->format == ValueFormat::Id);
        if (isWhitespaceSeparated && !field)
            layout.unresolvedNames += toQString(name);
    }
    if (!isJobTable || recognizedCount * 2 < nameCount + (isWhitespaceSeparated ? 1 : 0))
        return 0;
    if (trimWhitespace(names.back()).empty() && !layout.allowsQuotes)
        fields.back() = &trailingDelimiterField;
    layout.setColumns(fields);
    return recognizedCount;
}

/// Returns defaultDelimiters plus each prefix of the punctuation after the first cell of each line, longest first.
std::vector<std::string_view> collectDelimiterCandidates(const std::vector<std::string_view>& lines)
{
    std::vector<std::string_view> delimiters(std::begin(defaultDelimiters), std::end(defaultDelimiters));
    for (const std::string_view line : lines) {
        const auto isCellCharacter = [](char c) {
            return isLetterOrDigit(c) || std::string_view(" ._+-[]%\"").find(c) != std::string_view::npos;
        };
        const auto start = std::ranges::find_if_not(line, isCellCharacter);
        const std::string_view punctuation(start, std::find_if(start, line.end(), isCellCharacter));
        for (std::size_t length = 1; length <= std::min(punctuation.size(), maxDelimiterLength); ++length) {
            if (!std::ranges::contains(delimiters, punctuation.substr(0, length)))
                delimiters.push_back(punctuation.substr(0, length));
        }
    }
    std::ranges::stable_sort(delimiters, std::greater<>(), &std::string_view::size);
    return delimiters;
}

} // namespace

void Layout::setColumns(const std::vector<const SacctField*>& fields)
{
    m_columnIndexByField.fill(noColumn);
    columns.clear();
    for (const SacctField* const field : fields) {
        const SacctField& column = columns.emplace_back(field ? *field : SacctField());
        int& selectedIndex = m_columnIndexByField[std::size_t(column.id)];
        if (column.id != FieldId::Unused && (selectedIndex == noColumn || field < fields[std::size_t(selectedIndex)]))
            selectedIndex = int(columns.size()) - 1;
    }
}

void Layout::setColumns(const ColumnFields& fields)
{
    setColumns(fields | std::views::transform(&ColumnField::field) | std::ranges::to<std::vector>());
    if (hasCustomHeader || std::ranges::any_of(fields, &ColumnField::unit))
        units = fields | std::views::transform(&ColumnField::unit) | std::ranges::to<std::vector>();
}

bool Layout::isValidCell(std::size_t column, std::string_view cell, DateOrder dateOrder) const
{
    std::string buffer;
    return matchesFormat(columns[column].format,
                         units.empty() ? cell : convertCell(cell, columns[column], units[column], buffer), dateOrder);
}

Layout makeLayoutForDelimiter(std::string_view delimiter)
{
    Layout layout;
    layout.delimiter = delimiter;
    layout.style = delimiter == " " ? Layout::Style::Whitespace : Layout::Style::Delimited;
    layout.allowsQuotes = delimiter == "," || delimiter == ";" || delimiter == "\t";
    return layout;
}

const SacctField* findFieldByHeaderName(std::string_view name, bool mayBeTruncated)
{
    std::string normalizedName;
    std::ranges::copy_if(name, std::back_inserter(normalizedName), [](char c) { return c != ' ' && c != '_'; });
    const SacctField* const field = findSacctField(normalizedName);
    return field || !mayBeTruncated || normalizedName.size() < 3 ? field : findFieldByPrefix(normalizedName);
}

std::optional<Layout> parseHeader(std::string_view line)
{
    // A file appended to another keeps its byte-order mark.
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    const std::string_view names = line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    if (names.size() > maxHeaderLength)
        return std::nullopt;

    std::vector<std::string_view> delimiters(std::begin(defaultDelimiters), std::end(defaultDelimiters));
    if (const std::string_view customDelimiter = findDelimiterAfterFirstName(names);
        !trimWhitespace(customDelimiter).empty())
        delimiters.push_back(customDelimiter);
    delimiters.emplace_back(" ");

    std::optional<Layout> bestLayout;
    std::size_t maxRecognizedCount = 0;
    for (const std::string_view delimiter : delimiters) {
        if (delimiter != "|" && !names.contains(delimiter))
            continue;
        Layout layout = makeLayoutForDelimiter(delimiter);
        // A single name padded with spaces is the header of a fixed-width column.
        const std::size_t recognizedCount = parseHeaderColumns(layout, names);
        if (recognizedCount > maxRecognizedCount || (recognizedCount == 1 && layout.columns.size() == 1)) {
            maxRecognizedCount = recognizedCount;
            layout.header = line;
            bestLayout = std::move(layout);
        }
    }
    return bestLayout;
}

bool isRuler(std::string_view line)
{
    return line.find_first_not_of("- ") == std::string_view::npos && line.contains("--");
}

std::optional<Layout> makeFixedWidthLayout(const Layout& headerLayout, std::string_view ruler)
{
    LineSplitter splitter;
    const Cells& dashGroups = splitter.tokenize(ruler, makeLayoutForDelimiter(" "));
    if (headerLayout.style == Layout::Style::Delimited || dashGroups.size() != headerLayout.columns.size())
        return std::nullopt;

    Layout layout = headerLayout;
    layout.style = Layout::Style::FixedWidth;
    layout.ruler = ruler;
    layout.extents.clear();
    for (const std::string_view dashGroup : dashGroups)
        layout.extents.push_back({std::size_t(dashGroup.data() - ruler.data()), dashGroup.size()});

    // Up to Slurm 20.11, a wider column has only this many dashes, aligned with its name.
    constexpr std::size_t maxDashCount = 53;
    for (std::size_t column = 0, nextStart = 0; column < dashGroups.size(); ++column) {
        Layout::ColumnExtent& extent = layout.extents[column];
        const std::size_t limit = column + 1 < dashGroups.size() ? layout.extents[column + 1].start - 1 : ruler.size();
        const bool isLeftAligned = extent.start < layout.header.size() && layout.header[extent.start] != ' ';
        if (extent.width == maxDashCount && isLeftAligned)
            extent.width = limit - extent.start;
        else if (extent.width == maxDashCount)
            extent = {nextStart, extent.start + extent.width - nextStart};
        nextStart = extent.start + extent.width + 1;
    }
    return layout;
}

Layout makeLayoutFromFields(ColumnFields fields, const std::vector<std::string_view>& firstLines)
{
    LineSplitter splitter;
    Layout bestLayout = makeLayoutForDelimiter(" ");
    std::size_t maxMatchCount = 0;
    bool endsWithDelimiter = false;
    for (const std::string_view delimiter : collectDelimiterCandidates(firstLines)) {
        const Layout layout = makeLayoutForDelimiter(delimiter);
        std::size_t exactMatchCount = 0;
        std::size_t trailingMatchCount = 0;
        for (const std::string_view line : firstLines) {
            const Cells& cells = splitter.tokenize(line, layout);
            exactMatchCount += cells.size() == fields.size() ? 1 : 0;
            trailingMatchCount += cells.size() == fields.size() + 1 && cells.back().empty() ? 1 : 0;
        }
        if (exactMatchCount + trailingMatchCount > maxMatchCount && (delimiter != ":" || fields.size() > 3)) {
            maxMatchCount = exactMatchCount + trailingMatchCount;
            endsWithDelimiter = trailingMatchCount > exactMatchCount;
            bestLayout = layout;
        }
    }
    if (maxMatchCount == 0 && !firstLines.empty()) {
        // With few rows, every row may contain an embedded delimiter, so extra cells are accepted.
        const std::string_view line = firstLines.front();
        if (const std::size_t offset = line.find_first_of("|\x1f"); offset != std::string_view::npos) {
            bestLayout = makeLayoutForDelimiter(line.substr(offset, 1));
            const std::size_t cellCount = splitter.tokenize(line, bestLayout).size();
            if (cellCount < fields.size() || firstLines.size() > 3)
                throw InputError(QStringLiteral("its rows have %1 cells, but the list of fields has %2 names.")
                                     .arg(cellCount)
                                     .arg(fields.size()));
        }
    }
    if (endsWithDelimiter)
        fields.push_back({&trailingDelimiterField});
    bestLayout.setColumns(fields);
    return bestLayout;
}

} // namespace corehours::sacct
