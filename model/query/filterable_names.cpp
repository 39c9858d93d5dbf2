// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/filterable_names.h"

#include "model/query/execution/dimension_index.h"
#include "model/query/filter_matcher.h"

namespace corehours {

QSet<QString> collectFilterableNames(const QueryEngine& engine, const Field& dimension)
{
    const std::shared_ptr<const DimensionIndex> dimensionIndex = getDimensionIndex(engine, dimension);
    QSet<QString> names;
    for (const DimensionIndex::Label& label : dimensionIndex->labels) {
        const QString& name = dimensionIndex->names[label.nameIndex];
        const QStringList aliases = dimension.tupleMember == &DimensionTuple::account
                                        ? engine.data().accounts.getAncestry(label.cluster, name)
                                        : QStringList{name, FilterMatcher::qualifyName(label.cluster, name)};
        for (const QString& alias : aliases)
            names.insert(alias);
    }
    return names;
}

} // namespace corehours
