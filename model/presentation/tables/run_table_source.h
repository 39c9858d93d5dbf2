// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"
#include "model/query/field.h"

namespace corehours {

using SharedRows = std::shared_ptr<const std::vector<Row>>;

QStringList getDefaultRunColumns();

/// Returns the columns, such as `cpu_hours_in_scope`, that count only the part of a run within the time range and on
/// the filtered nodes. They are useful when the view has a node filter.
const std::vector<Field>& getScopedColumns();
bool isScopedColumn(const Field& field);
bool isJobIdColumn(const Field& field);
bool hasNodeFilter(const ViewState& view);

/// Returns the catalogue column or scoped column with `key`. Throws UsageError for any other key.
const Field& getRunColumn(const QString& key);

/// Returns the numeric values of `field` for `rows`.
std::vector<double> readRunValues(const QueryContext& context, const Field& field, std::span<const Row> rows);

/// Returns a source with one table row for each of `rows`. It keeps `engine` alive.
TableSource makeRunTableSource(std::shared_ptr<const QueryEngine> engine, const ViewState& view, SharedRows rows,
                               const QStringList& columns);

} // namespace corehours
