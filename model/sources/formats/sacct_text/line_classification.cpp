// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/line_classification.h"

#include "model/data/dictionary.h"
#include "model/sources/formats/sacct_text/ascii.h"
#include "model/sources/formats/sacct_text/sacct_fields.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace corehours::sacct {

bool isNonDataLine(std::string_view line)
{
    static const QRegularExpression nonDataPattern(
        R"(^\s*(sacct(: | -)|[$#%>] |```|(\(\S+\) )?\[?[\w.-]+@[\w.-]+[^|]*[$#%>]( |$)))");
    return std::ranges::none_of(line, isLetterOrDigit) ||
           nonDataPattern.match(toQString(line.substr(0, 256))).hasMatch();
}

bool isTotalRow(std::string_view line)
{
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    return std::ranges::contains(std::array<std::string_view, 5>{"Total", "TOTAL", "Totals", "Grand Total", "Sum"},
                                 line.substr(0, line.find_first_of(",;:|\t\"")));
}

bool isLikelyRow(std::string_view line)
{
    static const QRegularExpression rowPattern(
        R"x((^|[|;,\t\x1f])"?(COMPLETED|FAILED|CANCELLED( by [\w.@\\-]+)?|TIMEOUT|RUNNING|PENDING)"?($|[|;,\t\x1f]))x"
        R"(|^[ "]*\d+(_\d+|_\[\S*?\]|\+\d+)?(\.(batch|extern|\d+))?[^\w.:/-].*)"
        R"((\b(COMPLETED|FAILED|CANCELLED|TIMEOUT|RUNNING|PENDING)\b|\d\d:\d\d:\d\d))"
        R"(|\|(\d+-)?\d\d:\d\d:\d\d(\||$))");
    const bool hasMultipleCells = std::ranges::any_of(trimWhitespace(line), [](char c) { return !isLetterOrDigit(c); });
    return hasMultipleCells && rowPattern.match(toQString(line.substr(0, 4096))).hasMatch();
}

} // namespace corehours::sacct
