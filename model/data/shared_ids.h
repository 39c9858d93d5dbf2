// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/records.h"

namespace corehours {

using IdKey = std::uint64_t;

/// All rows with a duplicate known key, plus a few false positives, sorted by key and then by row.
using CandidateRows = std::vector<std::pair<IdKey, Row>>;

/// The rows that may belong to the same run or job. Requires fillMissingTimes() to have run.
struct SharedIds {
    CandidateRows byRawId;      ///< JobIDRaw, or a plain numeric JobID
    CandidateRows byCompoundId; ///< the JobID of an array task or a heterogeneous job's component

    SharedIds() = default;
    explicit SharedIds(const RunColumns& runs);
};

inline bool isCompoundId(IdKind kind)
{
    return kind > IdKind::Plain;
}

/// Calls `visit(rows)` for each key that several rows share, with the rows ascending.
template <class Visit>
void forEachSharedId(const CandidateRows& candidates, Visit visit)
{
    std::vector<Row> rows;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        rows.push_back(candidates[i].second);
        if (i + 1 < candidates.size() && candidates[i + 1].first == candidates[i].first)
            continue;
        if (rows.size() > 1)
            visit(rows);
        rows.clear();
    }
}

} // namespace corehours
