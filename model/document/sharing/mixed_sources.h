// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

// Checks that differently anonymized sources do not make a run or a user count twice.
namespace corehours {

bool hasPublishedSource(const Dataset& data);

/// Throws InputError if `data` mixes sources whose runs cannot be matched by id: published data with any other, or runs
/// of one cluster whose ids have different keys. Real ids count as having `realIdFingerprint`, the fingerprint of the
/// key that they are about to be anonymized with, if any.
void rejectUnmatchableSources(const Dataset& data, const QString& realIdFingerprint);

/// For data that is used without anonymization. Throws InputError if a cluster has both pseudonyms and real user names,
/// or if rejectUnmatchableSources() does.
void rejectMixedPseudonyms(const Dataset& data);

} // namespace corehours
