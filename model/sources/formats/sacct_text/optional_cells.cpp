// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/optional_cells.h"

#include "model/data/dictionary.h"

namespace corehours::sacct {

std::vector<std::size_t> findInvalidColumns(const Cells& cells, const Layout& layout, DateOrder dateOrder)
{
    std::vector<std::size_t> invalidColumns;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const SacctField& field = layout.columns[column];
        const std::string_view cell = trimWhitespace(cells[column]);
        if (layout.columnIndex(field.id) == int(column) && !layout.isValidCell(column, cell, dateOrder))
            invalidColumns.push_back(column);
    }
    return invalidColumns;
}

std::optional<std::size_t> findEssentialColumn(const std::vector<std::size_t>& invalidColumns, const Cells& cells,
                                               const Layout& layout)
{
    constexpr FieldId timeFieldIds[] = {FieldId::Start, FieldId::End, FieldId::Elapsed};
    const auto hasValidCell = [&](FieldId id) {
        const auto column = std::size_t(layout.columnIndex(id));
        return layout.has(id) && !cells[column].empty() && !std::ranges::contains(invalidColumns, column);
    };
    const auto validTimeCount = std::ranges::count_if(timeFieldIds, hasValidCell);
    // Without one of these, the line may be a footer or other text.
    const bool isRow = validTimeCount > 0 || hasValidCell(FieldId::JobId) || hasValidCell(FieldId::JobIdRaw);
    for (const std::size_t column : invalidColumns) {
        const SacctField& field = layout.columns[column];
        // Any two of the times give the third.
        if (!isRow || (std::ranges::contains(timeFieldIds, field.id) ? validTimeCount < 2 : field.isRequired()))
            return column;
    }
    return std::nullopt;
}

QString describeInvalidCell(const SacctField& field)
{
    return QStringLiteral("%1 is not %2").arg(toQString(field.name), describeValueFormat(field.format));
}

} // namespace corehours::sacct
