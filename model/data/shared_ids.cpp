// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/shared_ids.h"

#include "model/support/parallel.h"

#include <bit>

namespace corehours {
namespace {

/// Returns JobIDRaw. Unknown for array tasks that never started, since `sacct --array` gives them all the array's raw
/// id.
IdKey makeRawIdKey(const RunColumns& runs, Row row)
{
    const IdKind kind = runs.idKind[row];
    const Count rawId = valueOr(runs.rawId[row], kind == IdKind::Plain ? runs.idNumber[row] : unknown<Count>);
    const bool isUnstartedTask = runs.neverStarted[row] == Flag::Yes && kind == IdKind::ArrayTask;
    return isKnown(rawId) && !isUnstartedTask ? rawId : unknown<IdKey>;
}

/// Returns the packed JobID, or unknown if it is not a compound id.
IdKey makeCompoundIdKey(const RunColumns& runs, Row row)
{
    const IdKind kind = runs.idKind[row];
    const IdKey index = kind == IdKind::PendingArrayTasks ? maxArrayTasks : std::min(runs.idIndex[row], maxArrayTasks);
    const IdKey plainIdMask = IdKey(0) - IdKey(!isCompoundId(kind));
    return IdKey(kind) << 56 | IdKey(runs.idNumber[row]) << 24 | index | plainIdMask;
}

/// Calls `visit(key, row)` for each known key. Reading keys in batches avoids a branch on the id kind.
template <auto getKey, class Visit>
[[gnu::flatten]] void forEachKnownKey(const RunColumns& runs, Visit visit)
{
    constexpr Row batchSize = 256;
    IdKey keys[batchSize];
    Row rows[batchSize];
    for (Row first = 0; first < runs.size(); first += batchSize) {
        std::size_t count = 0;
        for (Row row = first, end = std::min(first + batchSize, runs.size()); row < end; ++row) {
            rows[count] = row;
            keys[count] = getKey(runs, row);
            count += isKnown(keys[count]) ? 1 : 0;
        }
        for (std::size_t i = 0; i < count; ++i)
            visit(keys[i], rows[i]);
    }
}

/// A one-hash Bloom filter: mayContain() has false positives. Adjacent keys map to adjacent bits.
class KeyBitmap {
public:
    KeyBitmap(std::size_t keyCount, std::size_t bitsPerKey) : m_words(std::bit_ceil(keyCount * bitsPerKey / 64 + 1)) {}

    bool mayContain(IdKey key) const { return (m_words[getWordIndex(key)] >> key % 64 & 1) != 0; }
    void add(IdKey key) { m_words[getWordIndex(key)] |= std::uint64_t(1) << key % 64; }

private:
    std::size_t getWordIndex(IdKey key) const { return key / 64 & (m_words.size() - 1); }

    std::vector<std::uint64_t> m_words;
};

template <auto getKey>
CandidateRows findCandidateRows(const RunColumns& runs)
{
    // Nearly every id is unique, so two bitmaps select the few candidates that need sorting.
    const auto hashKey = [](IdKey key) { return key + (key >> 24) * 0x9e3779b1; };
    std::vector<IdKey> duplicateHashes;
    KeyBitmap seenKeys(runs.size(), 16);
    forEachKnownKey<getKey>(runs, [&](IdKey key, Row) {
        if (seenKeys.mayContain(hashKey(key))) [[unlikely]]
            duplicateHashes.push_back(hashKey(key));
        seenKeys.add(hashKey(key));
    });

    CandidateRows candidates;
    if (duplicateHashes.empty())
        return candidates;
    KeyBitmap duplicateKeys(std::min<std::size_t>(4 * duplicateHashes.size(), runs.size()), 16);
    for (const IdKey key : duplicateHashes)
        duplicateKeys.add(key);
    forEachKnownKey<getKey>(runs, [&](IdKey key, Row row) {
        if (duplicateKeys.mayContain(hashKey(key))) [[unlikely]]
            candidates.emplace_back(key, row);
    });
    std::ranges::stable_sort(candidates, {}, &std::pair<IdKey, Row>::first);
    return candidates;
}

} // namespace

SharedIds::SharedIds(const RunColumns& runs)
{
    runInParallel({[&] { byRawId = findCandidateRows<makeRawIdKey>(runs); },
                   [&] { byCompoundId = findCandidateRows<makeCompoundIdKey>(runs); }});
}

} // namespace corehours
