// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"

#include <vector>

namespace corehours {

/// Returns rules that assign each of `rows` the same application as the site's rules. Their patterns contain no word
/// that is absent from those runs, since such a word may name another user or another user's job.
std::vector<ApplicationRule> restrictApplicationRules(const QueryEngine& engine, const std::vector<Row>& rows);

} // namespace corehours
