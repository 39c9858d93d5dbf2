// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"
#include "model/support/errors.h"

namespace corehours {

/// Thrown while building a chart. The message is shown instead of the plot.
class ChartUnavailableError : public Error {
    using Error::Error;
};

/// Returns the inputs that the fields `keys` require and `engine` lacks. An input may occur more than once.
std::vector<Input> listMissingInputs(const QueryEngine& engine, const QStringList& keys);

/// Returns sentences that name the missing inputs of the fields `keys`; empty if none is missing.
QString describeMissingInputs(const QueryContext& context, const QStringList& keys);

/// Throws ChartUnavailableError if the data lacks an input of any field in `keys`.
void requireFields(const QueryContext& context, const QStringList& keys);

} // namespace corehours
