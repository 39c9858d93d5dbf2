// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/nearest_name.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace corehours {
namespace {

/// The optimal string alignment distance: an edit inserts, deletes, replaces or transposes characters.
qsizetype computeEditDistance(const QString& left, const QString& right)
{
    std::vector<qsizetype> row(right.size() + 1), previousRow(row), olderRow(row);
    std::ranges::iota(row, 0);
    for (qsizetype i = 0; i < left.size(); ++i) {
        olderRow.swap(previousRow);
        previousRow.swap(row);
        row[0] = i + 1;
        for (qsizetype j = 0; j < right.size(); ++j) {
            row[j + 1] = std::min({previousRow[j] + (left[i] == right[j] ? 0 : 1), row[j] + 1, previousRow[j + 1] + 1});
            if (i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j])
                row[j + 1] = std::min(row[j + 1], olderRow[j - 1] + 1);
        }
    }
    return row.back();
}

} // namespace

QString findNearestName(const QString& name, const QStringList& candidates)
{
    const QString foldedName = name.toCaseFolded();
    QString nearest;
    // More edits than this would make it a different word.
    qsizetype minDistance = std::max<qsizetype>(1, (name.size() + 1) / 3) + 1;
    for (const QString& candidate : candidates) {
        if (std::abs(candidate.size() - name.size()) > minDistance)
            continue;
        const qsizetype distance = computeEditDistance(foldedName, candidate.toCaseFolded());
        if (distance < minDistance || (distance == minDistance && candidate < nearest)) {
            minDistance = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

QString suggestNearestName(const QString& name, const QStringList& candidates)
{
    const QString nearest = findNearestName(name, candidates);
    return nearest.isEmpty() ? QString() : "; did you mean " + nearest + u'?';
}

} // namespace corehours
