// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <string_view>

// Layout-independent classification of lines.
namespace corehours::sacct {

inline const QString nonDataLineReason = QStringLiteral("the line holds no row");

/// Whether `line` is blank, only dots or dashes, a shell prompt, or an sacct message.
bool isNonDataLine(std::string_view line);

/// Whether the first cell of `line` labels a spreadsheet's row of totals.
bool isTotalRow(std::string_view line);

/// Whether `line` has a job state among its cells, or starts with a job ID and contains a duration.
bool isLikelyRow(std::string_view line);

} // namespace corehours::sacct
