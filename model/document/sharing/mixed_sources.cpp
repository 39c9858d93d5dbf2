// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/mixed_sources.h"

#include "model/document/sharing/pseudonyms.h"
#include "model/support/errors.h"

#include <map>

namespace corehours {
namespace {

void rejectMixedUserNames(const Dataset& data)
{
    std::vector<bool> isPseudonymByUser(data.dictionaries->user.size());
    for (std::size_t code = 0; code < isPseudonymByUser.size(); ++code)
        isPseudonymByUser[code] = isPseudonym(data.dictionaries->user.text(Code(code)));
    std::map<Code, bool> usesPseudonymsByCluster;
    for (const DimensionTuple& tuple : data.tuples) {
        const bool hasPseudonym = isPseudonymByUser[toIndex(tuple.user)];
        if (tuple.user != Code::None &&
            usesPseudonymsByCluster.try_emplace(tuple.cluster, hasPseudonym).first->second != hasPseudonym)
            throw InputError("Some of these sources have pseudonyms and others real names, so each user would count "
                             "twice. Anonymize them together, with --anonymize or View > Anonymize.");
    }
}

} // namespace

bool hasPublishedSource(const Dataset& data)
{
    return std::ranges::any_of(data.sources, [](const SourceInfo& source) {
        return source.anonymization.stage == AnonymizationStage::Published;
    });
}

void rejectUnmatchableSources(const Dataset& data, const QString& realIdFingerprint)
{
    if (std::ranges::adjacent_find(data.sources, std::not_equal_to(), &SourceInfo::anonymization) == data.sources.end())
        return;
    if (hasPublishedSource(data))
        throw InputError("Some of these sources were anonymized for publication and others were not, or not with the "
                         "same key, so runs and nodes would count twice. Open them separately.");

    std::map<Code, QString> fingerprintByCluster;
    for (Row row = 0; row < data.size(); ++row) {
        const SourceAnonymization& anonymization = data.sources[data.runs.source[row]].anonymization;
        const QString& fingerprint =
            anonymization.stage == AnonymizationStage::RealIds ? realIdFingerprint : anonymization.keyFingerprint;
        const QString& expected = fingerprintByCluster.try_emplace(data.runs.cluster[row], fingerprint).first->second;
        if (fingerprint == expected)
            continue;
        if (fingerprint.isEmpty() || expected.isEmpty())
            throw InputError("Some of these sources have anonymized job ids and others real ones, so runs would count "
                             "twice. Anonymize them together, with --anonymize or View > Anonymize.");
        throw InputError("Some of these sources were anonymized with another pseudonym.key, so runs would count twice. "
                         "Open them separately, or anonymize them all with the same key.");
    }
}

void rejectMixedPseudonyms(const Dataset& data)
{
    rejectUnmatchableSources(data, {});
    rejectMixedUserNames(data);
}

} // namespace corehours
