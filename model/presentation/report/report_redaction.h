// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/presentation/charts/spec/chart_spec.h"
#include "model/query/query_context.h"

namespace corehours {

/// If `filter` is on personal data, returns a filter for display with the value count instead of the values.
/// Otherwise returns `filter`.
Filter redactPersonalValues(const Filter& filter);

/// Returns `filters` for display in the report for `account`: one filter on `account` itself, and account filters
/// only as far as they select among its subaccounts.
std::vector<Filter> redactOtherAccounts(std::vector<Filter> filters, const Dataset& data, const QString& account);

/// Removes from the `filters` of a pinned card the accounts and personal values that no run in `reportContext` has,
/// which changes no result. Returns false if a filter then keeps nothing.
bool removeOutOfScopeValues(std::vector<Filter>& filters, const QueryContext& reportContext);

/// Returns true if a category or series of `spec` is a dimension value that is also a user name. Some sites give each
/// user an account or a partition with the user's name.
bool containsUserName(const ChartSpec& spec, const Dataset& data);

} // namespace corehours
