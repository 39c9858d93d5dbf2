// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QByteArray>

#include <cstdint>
#include <vector>

namespace corehours {

/// A permutation of the 32-bit integers that cannot be computed without the key: a Feistel network whose round
/// functions are keyed lookup tables. It keeps the top bit and `unknown<Count>`.
///
/// Saved workspaces contain its results, so the algorithm is file format.
class KeyedPermutation {
public:
    /// Permutations with the same `key` and different `purpose` are independent.
    KeyedPermutation(const QByteArray& key, const QByteArray& purpose);

    Count apply(Count value) const;
    Count invert(Count value) const;

private:
    Count computeRoundFunction(std::size_t round, Count half) const;

    std::vector<std::uint16_t> m_roundTables;
};

} // namespace corehours
