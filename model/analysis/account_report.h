// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/account_table.h"

namespace corehours {

struct AccountReportOptions {
    enum class Scale { Hours, Minutes, Percent };

    Scale scale = Scale::Hours;
    QString shareMeasure = "cpu_hours"; ///< the key of the measure whose share of the parent is shown
};

/// Builds the account table of the Users page, with every measure that the data supports. It also has the hours of each
/// GPU type, `share_of_parent` and, if a source provides shares, `fair_share`.
AccountTable buildAccountReport(const QueryContext& context, const AccountReportOptions& options);

} // namespace corehours
