// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/job_id_anonymizer.h"

#include "model/support/parallel.h"

#include <QMessageAuthenticationCode>

#include <charconv>
#include <set>

namespace corehours {
namespace {

QString computeFingerprint(const QByteArray& key, const QByteArray& message)
{
    return QString::fromLatin1(
        QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256).first(8).toHex());
}

/// Returns `jobId` with its leading number replaced by `mapNumber(number)`.
template <class MapNumber>
std::string replaceJobNumber(std::string_view jobId, MapNumber mapNumber)
{
    Count number = 0;
    const auto [end, error] = std::from_chars(jobId.data(), jobId.data() + jobId.size(), number);
    if (error != std::errc())
        return std::string(jobId);
    return std::to_string(mapNumber(number)).append(jobId.substr(std::size_t(end - jobId.data())));
}

consteval bool hasJobIdInSteps()
{
    bool hasJobId = false;
    forEachStepField([&](const ColumnDescriptor& column) { hasJobId |= column.privacyClass == PrivacyClass::JobId; });
    return hasJobId;
}
static_assert(!hasJobIdInSteps(), "writeAnonymizedIds() replaces only the job ids in run columns");

AnonymizationStage getRunStage(const Dataset& data, std::size_t row)
{
    return data.sources[data.runs.source[row]].anonymization.stage;
}

} // namespace

JobIdAnonymizer::JobIdAnonymizer(const Dataset& data, AnonymizationStage targetStage, const QByteArray& key)
    : m_keyFingerprint(computeFingerprint(key, "key fingerprint"))
{
    m_permutations.emplace_back(key, "keyed job ids");
    if (targetStage == AnonymizationStage::Published)
        m_permutations.emplace_back(key, "published job ids");

    for (Row row = 0; row < data.size(); ++row) {
        std::vector<Count>& numbers = m_jobNumbersByStage[getRunStage(data, row)];
        for (const Count number : {data.runs.idNumber[row], data.runs.rawId[row]}) {
            if (isKnown(number) && (numbers.empty() || numbers.back() != number))
                numbers.push_back(number);
        }
    }
    for (auto& [stage, numbers] : m_jobNumbersByStage)
        std::ranges::sort(numbers);
}

Count JobIdAnonymizer::anonymizeNumber(Count number, AnonymizationStage stage) const
{
    for (auto index = std::size_t(stage); index < m_permutations.size(); ++index)
        number = m_permutations[index].apply(number);
    return number;
}

std::optional<Count> JobIdAnonymizer::findOriginalNumber(Count anonymizedNumber) const
{
    for (const auto& [stage, numbers] : m_jobNumbersByStage) {
        Count number = anonymizedNumber;
        for (std::size_t index = m_permutations.size(); index > std::size_t(stage); --index)
            number = m_permutations[index - 1].invert(number);
        if (std::ranges::binary_search(numbers, number))
            return number;
    }
    return std::nullopt;
}

QString JobIdAnonymizer::anonymize(const QString& jobId) const
{
    return toQString(replaceJobNumber(jobId.toStdString(), [this](Count number) {
        for (const auto& [stage, numbers] : m_jobNumbersByStage) {
            if (std::ranges::binary_search(numbers, number))
                return anonymizeNumber(number, stage);
        }
        return findOriginalNumber(number) ? number : anonymizeNumber(number, AnonymizationStage::RealIds);
    }));
}

QString JobIdAnonymizer::deanonymize(const QString& jobId) const
{
    return toQString(replaceJobNumber(jobId.toStdString(),
                                      [this](Count number) { return findOriginalNumber(number).value_or(number); }));
}

void JobIdAnonymizer::writeAnonymizedIds(const Dataset& data, MergedRecords& records, Dictionaries& dictionaries) const
{
    const auto anonymizeCell = [&]<class T>(const ColumnDescriptor& descriptor, T value, std::size_t row) -> T {
        const auto mapNumber = [&](Count number) { return anonymizeNumber(number, getRunStage(data, row)); };
        if constexpr (std::is_same_v<T, Code>) {
            if (!isKnown(value))
                return value;
            const std::string_view text = ((*data.dictionaries).*descriptor.dictionary)[value];
            const bool isTaskList = data.runs.idKind[row] == IdKind::PendingArrayTasks;
            return (dictionaries.*descriptor.dictionary)
                .intern(isTaskList ? std::string(text) : replaceJobNumber(text, mapNumber));
        } else {
            return T(mapNumber(Count(value)));
        }
    };
    std::vector<std::function<void()>> tasks;
    forEachRunField(
        [&]<class T>(const ColumnDescriptor& descriptor, const Column<T>& from, Column<T>& to) {
            if (descriptor.privacyClass != PrivacyClass::JobId)
                return;
            tasks.emplace_back([&anonymizeCell, &descriptor, &from, &to] {
                to = Column<T>::generate(from.size(),
                                         [&](std::size_t row) { return anonymizeCell(descriptor, from[row], row); });
            });
        },
        data.runs, records.runs);
    runInParallel(tasks);
    records.mayContainDuplicates = m_jobNumbersByStage.size() > 1;
    recordSourceAnonymization(records);
}

void JobIdAnonymizer::recordSourceAnonymization(MergedRecords& records) const
{
    std::set<QString> runFingerprints;
    for (SourceInfo& source : records.sources) {
        if (source.anonymization.stage == AnonymizationStage::RealIds)
            source.anonymization = {AnonymizationStage::KeyedIds, m_keyFingerprint};
        if (source.runCount > 0)
            runFingerprints.insert(source.anonymization.keyFingerprint);
    }
    // There is one permutation for each stage before the target stage.
    if (m_permutations.size() < std::size_t(AnonymizationStage::Published))
        return;
    // A published id depends on the keys of both stages.
    const QString fingerprint = computeFingerprint(
        m_keyFingerprint.toLatin1(), QStringList(runFingerprints.begin(), runFingerprints.end()).join(u',').toUtf8());
    for (SourceInfo& source : records.sources) {
        if (source.anonymization.stage == AnonymizationStage::KeyedIds)
            source.anonymization = {AnonymizationStage::Published, fingerprint};
    }
}

} // namespace corehours
