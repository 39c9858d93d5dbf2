// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHashFunctions>

namespace corehours {

/// Call first in main(). With a hash seed, Qt 6.4 hashes short strings with AVX and leaves the upper register halves
/// dirty. Until they are cleared, floating-point loops on that thread can take four times as long. Unseeded hashing
/// avoids this.
inline void useUnseededQtHashes()
{
    QHashSeed::setDeterministicGlobalSeed();
}

} // namespace corehours
