// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/cache/key_digest.h"

namespace corehours {

/// The members of a ViewState that select runs, as a part of cache keys.
struct SelectionKey {
    TimeRange range;
    QByteArray zoneId;
    std::vector<Filter> filters;
    std::vector<Brush> brushes;

    static SelectionKey fromView(const ViewState& view)
    {
        return {view.range, view.zone.id(), view.filters, view.brushes};
    }

    bool operator==(const SelectionKey&) const = default;
    friend auto tieMembers(const SelectionKey& key)
    {
        return std::tie(key.range, key.zoneId, key.filters, key.brushes);
    }
};

} // namespace corehours
