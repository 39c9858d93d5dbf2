// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/timestamp.h"
#include "model/slurm/utc_converter.h"
#include "model/sources/formats/nodes/text_table.h"
#include "model/sources/formats/reader.h"

// Cells that several of sacctmgr's lists have.
namespace corehours {

inline constexpr char truncatedNameReason[] = "a name is truncated with +. Run sacctmgr with -P";
inline constexpr char invalidTimeRangeReason[] =
    "TimeStart or TimeEnd is missing or ambiguous. Expected the format 2026-01-31T12:00:00";

/// Returns the Cluster cell of `row` or, if it is empty, LoadOptions::cluster.
QString getRowCluster(const TextTable::Row& row, const ReadContext& context);

/// Whether any of `cells` ends with the `+` that marks a value wider than its fixed-width column.
bool hasTruncatedCell(const QStringList& cells);

/// Parses the timestamps of one list.
class ListTimeParser {
public:
    ListTimeParser(const ReadContext& context, const QStringList& lines);

    /// Returns unknown for the end of an ongoing event, and nullopt if `text` is not a timestamp.
    std::optional<Time> operator()(const QString& text);

private:
    const ReadContext& m_context;
    UtcConverter m_utcConverter;
    DateOrder m_dateOrder;
};

} // namespace corehours
