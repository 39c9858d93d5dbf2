// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/keyed_permutation.h"

#include <QMessageAuthenticationCode>
#include <QtEndian>

#include <bit>

namespace corehours {
namespace {

constexpr std::size_t feistelRoundCount = 10;
constexpr int feistelHalfBits = 16;
constexpr Count feistelHalfMask = (1U << feistelHalfBits) - 1;

/// Cycle walking: repeats `permute` until the result is known and has the top bit of `value`.
template <class Permute>
Count permuteWithinDomain(Count value, Permute permute)
{
    if (!isKnown(value))
        return value;
    Count result = permute(value);
    while (!isKnown(result) || result >> 31 != value >> 31)
        result = permute(result);
    return result;
}

} // namespace

KeyedPermutation::KeyedPermutation(const QByteArray& key, const QByteArray& purpose)
    : m_roundTables(feistelRoundCount << feistelHalfBits)
{
    constexpr std::size_t entriesPerBlock = 32;
    const QByteArray subkey = QMessageAuthenticationCode::hash(purpose, key, QCryptographicHash::Sha256);
    for (std::size_t blockIndex = 0; blockIndex < m_roundTables.size() / entriesPerBlock; ++blockIndex) {
        const QByteArray input = subkey + QByteArray::number(qulonglong(blockIndex));
        const QByteArray block = QCryptographicHash::hash(input, QCryptographicHash::Blake2b_512);
        qFromLittleEndian<std::uint16_t>(block.data(), entriesPerBlock, &m_roundTables[blockIndex * entriesPerBlock]);
    }
}

Count KeyedPermutation::computeRoundFunction(std::size_t round, Count half) const
{
    return m_roundTables[round << feistelHalfBits | half];
}

Count KeyedPermutation::apply(Count value) const
{
    return permuteWithinDomain(value, [this](Count block) {
        for (std::size_t round = 0; round < feistelRoundCount; ++round)
            block = std::rotl(block, feistelHalfBits) ^ computeRoundFunction(round, block & feistelHalfMask);
        return block;
    });
}

Count KeyedPermutation::invert(Count value) const
{
    return permuteWithinDomain(value, [this](Count block) {
        for (std::size_t round = feistelRoundCount; round > 0; --round)
            block = std::rotr(block ^ computeRoundFunction(round - 1, block >> feistelHalfBits), feistelHalfBits);
        return block;
    });
}

} // namespace corehours
