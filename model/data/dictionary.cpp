// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/dictionary.h"

namespace corehours {

Dictionary::Dictionary() : m_strings{std::string_view()}, m_codes{{std::string_view(), Code::None}} {}

Dictionary::Entry Dictionary::insert(std::string_view text)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_codes.lazy_emplace(text, [&](const auto& construct) {
        char* const copy = static_cast<char*>(m_storage.allocate(text.size(), 1));
        std::ranges::copy(text, copy);
        m_strings.emplace_back(copy, text.size());
        construct(m_strings.back(), Code(m_strings.size() - 1));
    });
    return {found->first, found->second};
}

Code Dictionary::find(std::string_view text) const
{
    const auto found = m_codes.find(text);
    return found == m_codes.end() ? Code::None : found->second;
}

QString Dictionary::text(Code code) const
{
    return toQString((*this)[code]);
}

Code Interner::internAndCache(std::string_view text)
{
    // `text` can be cached here only if normalization changed it.
    if (const Slot& slot = m_cache[computeFastHash(text) & m_slotMask]; text == std::string_view(slot.text, slot.size))
        return slot.code;
    // The cache starts small to stay in L1 for low-cardinality fields, and doubles on frequent misses, up to 1 MiB.
    constexpr std::size_t maxSlotCount = 32768;
    if (++m_missCount > m_cache.size() && m_cache.size() < maxSlotCount) {
        m_cache.assign(2 * m_cache.size(), {});
        m_slotMask = m_cache.size() - 1;
        m_missCount = 0;
    }
    const Dictionary::Entry entry = m_dictionary->insert(text);
    m_cache[computeFastHash(text) & m_slotMask] = {TextDigest(text), entry.text.data(), std::uint32_t(text.size()),
                                                   entry.code};
    return entry.code;
}

} // namespace corehours
