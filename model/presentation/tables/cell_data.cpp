// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/cell_data.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/field.h"
#include "model/query/value_format.h"

#include <QLocale>

#include <cmath>

namespace corehours {
namespace {

QVariant getColumnAlignment(const ResultColumn& column)
{
    return int(Qt::AlignVCenter | (isLeftAligned(column) ? Qt::AlignLeft : Qt::AlignRight));
}

/// A positive `value` is never displayed as zero.
QString formatFixedDecimals(double value, int decimals)
{
    static const QLocale englishLocale(QLocale::English, QLocale::UnitedStates);
    const double resolution = std::pow(10.0, -decimals);
    return value > 0 && value < resolution / 2 ? "< " + englishLocale.toString(resolution, 'f', decimals)
                                               : englishLocale.toString(value + 0.0, 'f', decimals);
}

} // namespace

std::optional<int> chooseDecimalCount(const ResultColumn& column)
{
    if (column.unit != Unit::Hours && column.unit != Unit::Count)
        return std::nullopt;
    double maxMagnitude = 0;
    bool areAllIntegers = true;
    for (const double number : column.numbers) {
        maxMagnitude = maxKnown(maxMagnitude, std::abs(number));
        areAllIntegers = areAllIntegers && !(number > std::floor(number));
    }
    return areAllIntegers || maxMagnitude >= 1000 ? 0 : maxMagnitude >= 100 ? 1 : 2;
}

QVariant getCellData(const ResultColumn& column, std::size_t row, int role, const QTimeZone& zone,
                     std::optional<int> decimals)
{
    switch (role) {
    case Qt::DisplayRole:
        if (decimals && std::isfinite(column.numbers[row]))
            return formatFixedDecimals(column.numbers[row], *decimals);
        return replaceControlCharacters(formatCell(column, row, FormatStyle::Table, zone));
    case Qt::ToolTipRole:
        return makePlainToolTip(formatCell(column, row, FormatStyle::Exact, zone));
    case Qt::TextAlignmentRole:
        return getColumnAlignment(column);
    case numberRole:
        return column.unit == Unit::Text ? QVariant() : column.numbers[row];
    default:
        return {};
    }
}

QVariant getHeaderData(const ResultTable& table, int section, Qt::Orientation orientation, int role)
{
    if (orientation != Qt::Horizontal || std::size_t(section) >= table.columns.size())
        return {};
    const ResultColumn& column = table.columns[section];
    if (role == Qt::DisplayRole)
        return column.title;
    if (role == Qt::TextAlignmentRole)
        return getColumnAlignment(column);
    if (role == Qt::InitialSortOrderRole)
        return column.unit == Unit::Text ? Qt::AscendingOrder : Qt::DescendingOrder;
    if (const Field* field = findField(column.key); field && role == Qt::ToolTipRole)
        return makePlainToolTip(field->definition);
    return {};
}

QVariant getWrappedHeaderData(const ResultTable& table, int section, Qt::Orientation orientation, int role)
{
    constexpr qsizetype maxUnwrappedLength = 8;
    const QVariant data = getHeaderData(table, section, orientation, role);
    if (role != Qt::DisplayRole || !data.isValid() || isLeftAligned(table.columns[section]))
        return data;
    QString title = data.toString();
    const qsizetype middle = title.size() / 2;
    const qsizetype spaceBefore = title.lastIndexOf(u' ', middle);
    const qsizetype spaceAfter = title.indexOf(u' ', middle);
    const qsizetype breakIndex =
        spaceBefore < 0 || (spaceAfter >= 0 && spaceAfter - middle < middle - spaceBefore) ? spaceAfter : spaceBefore;
    if (breakIndex >= 0 && title.size() > maxUnwrappedLength)
        title[breakIndex] = u'\n';
    return title;
}

bool isLeftAligned(const ResultColumn& column)
{
    return column.unit == Unit::Text || column.unit == Unit::Time;
}

} // namespace corehours
