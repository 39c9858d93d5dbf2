// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/document/sharing/keyed_permutation.h"

#include <map>
#include <optional>

namespace corehours {

/// Replaces the job numbers of one dataset with keyed ones. Array indexes and component offsets stay. Each
/// AnonymizationStage applies one permutation, and ids skip the stages that their source has already passed.
class JobIdAnonymizer {
public:
    JobIdAnonymizer(const Dataset& data, AnonymizationStage targetStage, const QByteArray& key);

    /// Identifies the key without revealing it.
    const QString& keyFingerprint() const { return m_keyFingerprint; }

    /// Overwrites the job ids in `records`, a copy of all runs of `data`, and records the stage in its sources.
    void writeAnonymizedIds(const Dataset& data, MergedRecords& records, Dictionaries& dictionaries) const;

    /// Replaces the number that `jobId` starts with, unless it is already the anonymized number of a run.
    QString anonymize(const QString& jobId) const;

    /// Returns `jobId` unchanged if no run has its number.
    QString deanonymize(const QString& jobId) const;

private:
    Count anonymizeNumber(Count number, AnonymizationStage stage) const;
    std::optional<Count> findOriginalNumber(Count anonymizedNumber) const;
    void recordSourceAnonymization(MergedRecords& records) const;

    QString m_keyFingerprint;
    std::vector<KeyedPermutation> m_permutations;                         ///< by the stage that each is applied to
    std::map<AnonymizationStage, std::vector<Count>> m_jobNumbersByStage; ///< the dataset's job numbers, sorted
};

} // namespace corehours
