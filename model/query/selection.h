// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/cache/selection_key.h"
#include "model/query/field.h"

namespace corehours {

/// Returns, in ascending order, the runs that pass the filters and either overlap the range or never started but were
/// submitted in it.
std::vector<Row> selectRuns(const QueryContext& context);

/// Returns, in ascending order, the runs that contribute to any measure: those of selectRuns(), those that waited
/// during the range, and those whose job was first submitted in it.
std::vector<Row> selectContributingRuns(const QueryContext& context);

/// Returns one row per element of `rows`, with the values of the entire run regardless of the range.
ResultTable buildRunTable(const QueryContext& context, std::span<const Row> rows, const QStringList& columns);

/// Returns the fraction of each of `rows`, from 0 to 1, that lies in the range and on the nodes and GPU types that pass
/// the filters.
std::vector<double> computeSelectedShares(const QueryContext& context, std::span<const Row> rows);

/// Like computeSelectedShares(), for every selected run: calls `visit(rows, shares)` in parallel, passing each run
/// once.
void visitShares(const QueryContext& context,
                 const std::function<void(std::span<const Row>, std::span<const double>)>& visit);

/// Separates a context's filters on tuple dimensions from the residual context, so that results for `residual` can be
/// cached.
struct SplitQueryContext {
    explicit SplitQueryContext(const QueryContext& fullContext);

    std::vector<std::uint8_t> tupleMask; ///< 1 if the dimension tuple passes the filters, otherwise 0
    QueryContext residual;
    SharedKey<SelectionKey> residualKey;
};

} // namespace corehours
