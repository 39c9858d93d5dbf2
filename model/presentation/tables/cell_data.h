// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"

#include <QTimeZone>
#include <QVariant>

#include <optional>

// The values that the item models return for each item data role.
namespace corehours {

/// Item data role for a cell's value as a double; NaN if unknown.
inline constexpr int numberRole = Qt::UserRole;

/// Returns the decimal count for a column of hours or counts: fewer for larger values. Nullopt for other units.
std::optional<int> chooseDecimalCount(const ResultColumn& column);

/// Returns a cell's text, alignment, tooltip or number, depending on `role`.
QVariant getCellData(const ResultColumn& column, std::size_t row, int role, const QTimeZone& zone,
                     std::optional<int> decimals = {});

/// Returns a column's title, alignment or tooltip (the catalogue's definition), depending on `role`.
QVariant getHeaderData(const ResultTable& table, int section, Qt::Orientation orientation, int role);

/// Like getHeaderData(), but wraps a numeric column's long title onto two lines to keep the table narrow.
QVariant getWrappedHeaderData(const ResultTable& table, int section, Qt::Orientation orientation, int role);

bool isLeftAligned(const ResultColumn& column);

} // namespace corehours
