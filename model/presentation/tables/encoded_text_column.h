// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <memory>

namespace corehours {

/// A dictionary-encoded text column: the dataset's own, or one that is built on demand and cached.
class EncodedTextColumn {
public:
    EncodedTextColumn(const QueryContext& context, const Field& field);

    const Dictionary& dictionary() const { return m_dictionary; }
    std::size_t codeIndexAt(Row row) const { return toIndex(m_codes[row]); }

private:
    struct ComputedColumn;
    struct ComputedColumnKey;

    static ComputedColumn computeColumn(const QueryContext& context, const Field& field);

    std::shared_ptr<const ComputedColumn> m_computed;
    const Dictionary& m_dictionary;
    const Column<Code>& m_codes;
};

} // namespace corehours
