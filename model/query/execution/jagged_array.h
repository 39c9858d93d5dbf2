// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <span>
#include <vector>

namespace corehours {

/// One short list of items for each zero-based code, stored contiguously.
template <class Item>
class JaggedArray {
public:
    std::size_t size() const { return m_offsets.size() - 1; }
    std::size_t byteCount() const { return m_items.size() * sizeof(Item) + m_offsets.size() * sizeof(Count); }
    std::span<const Item> operator[](std::size_t code) const
    {
        return {m_items.data() + m_offsets[code], m_items.data() + m_offsets[code + 1]};
    }

    void appendList(std::span<const Item> items)
    {
        m_items.append_range(items);
        m_offsets.push_back(Count(m_items.size()));
    }

private:
    std::vector<Item> m_items;
    std::vector<Count> m_offsets = {0};
};

} // namespace corehours
