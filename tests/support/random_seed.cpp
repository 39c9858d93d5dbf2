// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/random_seed.h"

#include <QString>

#include <cstdlib>

namespace corehours::test {

unsigned getTestSeed()
{
    const QString text = qEnvironmentVariable("COREHOURS_TEST_SEED", "1");
    bool isValid = false;
    const unsigned seed = text.toUInt(&isValid);
    if (!isValid) {
        qCritical("COREHOURS_TEST_SEED is '%s'; expected an unsigned 32-bit integer.", qPrintable(text));
        std::exit(2);
    }
    return seed;
}

unsigned deriveSeed(unsigned streamId)
{
    constexpr unsigned streamsPerSeed = 1'000'003;
    return (getTestSeed() - 1) * streamsPerSeed + streamId;
}

} // namespace corehours::test
