// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours::test {

/// Returns the value of the environment variable COREHOURS_TEST_SEED, or 1 if it is unset. Exits if it is invalid.
unsigned getTestSeed();

/// Returns the seed of one random generator. It depends on getTestSeed(), and differs for each `streamId`.
unsigned deriveSeed(unsigned streamId);

} // namespace corehours::test
