// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/cell_units.h"

#include <QStringList>

// The syntax of --fields: `JobID,-,Elapsed:seconds` by position, or `job=JobID,run_time=Elapsed:seconds` by name.
namespace corehours::sacct {

/// How one column is read.
struct ColumnField {
    const SacctField* field = nullptr; ///< null if the column is ignored
    const CellUnit* unit = nullptr;

    FieldId id() const { return field ? field->id : FieldId::Unused; }

    /// Returns `User`, `Elapsed:seconds` or `-`.
    QString toString() const;
};

using ColumnFields = std::vector<ColumnField>;

struct FieldList {
    ColumnFields byPosition;
    std::vector<std::pair<QString, ColumnField>> byName;

    /// Returns the first entry of `byName` for the column `key`, or null.
    const ColumnField* findByName(const QString& key) const;
};

/// Throws UsageError if the field or the unit in `text` is unknown.
ColumnField parseColumnField(const QString& text);

/// Also accepts an sacct command up to its --format list. Throws like parseColumnField().
FieldList parseFieldList(const QStringList& items);

/// Returns a unique key for each of a header's `columnNames`, made of letters, digits and underscores.
QStringList makeColumnKeys(const QStringList& columnNames);

/// Compares only letters and digits, and ignores case.
bool isSameColumnName(const QString& a, const QString& b);

} // namespace corehours::sacct
