// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"
#include "model/sources/source.h"

// Parsers of command-line values. Each throws a UsageError that states the expected format.
namespace corehours {

QTimeZone parseZoneName(const QString& name);

/// `name` is one of the choices of --tls.
DatabaseLogin::Tls parseTlsOption(const QString& name);

/// Rejects the value `key` of `option` unless it names a dimension other than a period.
void validateGroupKey(const QString& option, const QString& key);

/// Adds `KEY=V,V` or `KEY!=V` to `view` as a filter, or a numeric `KEY=N`, `KEY<N`, `KEY<=N`, `KEY>N` or `KEY>=N` as a
/// brush.
void addCondition(ViewState& view, const QString& text);

} // namespace corehours
