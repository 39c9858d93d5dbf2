// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/policy_tables.h"

#include "model/data/dictionary.h"
#include "model/slurm/flag_names.h"
#include "model/slurm/values.h"

#include <QHash>

namespace corehours::slurmdbd {
namespace {

constexpr std::pair<std::size_t, QString Limits::*> tresLimitColumns[] = {
    {limit::GrpTres, &Limits::grpTres},
    {limit::GrpTresMinutes, &Limits::grpTresMinutes},
    {limit::GrpTresRunMinutes, &Limits::grpTresRunMinutes},
    {limit::TresPerJob, &Limits::maxTresPerJob},
    {limit::TresPerNode, &Limits::maxTresPerNode},
    {limit::TresMinutesPerJob, &Limits::maxTresMinutesPerJob},
    {limit::TresPerUser, &Limits::maxTresPerUser},
    {limit::TresRunMinutesPerUser, &Limits::maxTresRunMinutesPerUser},
    {limit::TresPerAccount, &Limits::maxTresPerAccount},
    {limit::TresRunMinutesPerAccount, &Limits::maxTresRunMinutesPerAccount},
};

/// Returns the number in `cell` times `scale`, or unknown for NULL and for a negative or infinite value.
Count decodeNullableCount(const Cell& cell, std::uint64_t scale = 1)
{
    const std::uint64_t value = parseInteger(cell.text).value_or(noValue32);
    return value < noValue32 ? narrowOrUnknown<Count>(value * scale) : unknown<Count>;
}

/// The TRES lists of the result contain ids; see resolveTresNames().
Limits decodeLimits(Cells cells)
{
    const auto getCell = [cells](std::size_t index) { return index < cells.size() ? cells[index] : Cell(); };
    Limits limits{
        .grpJobs = decodeNullableCount(cells[limit::GrpJobs]),
        .grpSubmitJobs = decodeNullableCount(cells[limit::GrpSubmitJobs]),
        .grpWall = decodeNullableCount(cells[limit::GrpWall], 60),
        .maxWallPerJob = decodeNullableCount(cells[limit::WallPerJob], 60),
        .maxJobsPerUser = decodeNullableCount(cells[limit::JobsPerUser]),
        .maxSubmitJobsPerUser = decodeNullableCount(cells[limit::SubmitJobsPerUser]),
        .maxJobsPerAccount = decodeNullableCount(getCell(limit::JobsPerAccount)),
        .maxSubmitJobsPerAccount = decodeNullableCount(getCell(limit::SubmitJobsPerAccount)),
    };
    for (const auto& [index, member] : tresLimitColumns)
        limits.*member = toQString(getCell(index).text);
    return limits;
}

void resolveTresNames(Limits& limits, const TresNames& tresNames)
{
    for (const auto& [index, member] : tresLimitColumns) {
        if (!(limits.*member).isEmpty())
            limits.*member = toQString(tresNames.formatLimits((limits.*member).toStdString()));
    }
}

/// Adds to `list` the items of `parentList` whose TRES it does not limit.
void inheritTresLimits(QString& list, const QString& parentList)
{
    if (list.isEmpty() || parentList.isEmpty()) {
        list = list.isEmpty() ? parentList : list;
        return;
    }
    QHash<QString, QString> itemByName;
    for (const QString& item : parentList.split(u',') + list.split(u','))
        itemByName[item.section(u'=', 0, 0)] = item;
    QStringList items = itemByName.values();
    items.sort();
    list = items.join(u',');
}

/// The Grp limits are not inherited: they apply to the sum over an account.
void inheritMaxLimits(Limits& limits, const Limits& parent)
{
    for (const auto member : {&Limits::maxTresPerJob, &Limits::maxTresPerNode, &Limits::maxTresMinutesPerJob})
        inheritTresLimits(limits.*member, parent.*member);
    for (const auto member : {&Limits::maxWallPerJob, &Limits::maxJobsPerUser, &Limits::maxSubmitJobsPerUser})
        limits.*member = valueOr(limits.*member, parent.*member);
}

/// Applies `changes`, a list of QoS ids with optional signs, to the sorted `names`.
void applyQosChanges(QStringList& names, const QString& changes, const QosTable& qosTable)
{
    for (const QString& change : changes.split(u',', Qt::SkipEmptyParts)) {
        const auto name = qosTable.namesById().find(std::uint64_t(std::abs(qlonglong(change.toInt()))));
        if (name == qosTable.namesById().end())
            continue;
        names.removeAll(name->second);
        if (!change.startsWith(u'-'))
            names.insert(std::lower_bound(names.cbegin(), names.cend(), name->second) - names.cbegin(), name->second);
    }
}

} // namespace

void QosTable::addRow(Cells row)
{
    const QString& name = m_namesById[row[qos::Id].number] = toQString(row[qos::Name].text);
    if (row[qos::Deleted].number == 1)
        return;
    bool hasUsageFactor = false;
    const double usageFactor = toQString(row[qos::UsageFactor].text).toDouble(&hasUsageFactor);
    m_qos.push_back({
        .name = name,
        .priority = decodeNullableCount(row[qos::Priority]),
        .usageFactor = hasUsageFactor ? usageFactor : unknown<double>,
        .flags = decodeQosFlags(valueOr(decodeNullableCount(row[qos::Flags]), 0)),
        .limits = decodeLimits(row.subspan(qos::FirstLimit)),
    });
}

void QosTable::appendTo(std::vector<Qos>& qosList, const TresNames& tresNames) const
{
    for (const Qos& qos : m_qos)
        resolveTresNames(qosList.emplace_back(qos).limits, tresNames);
}

void AssociationTable::addRow(Cells row)
{
    constexpr std::uint64_t sharesOfParent = 0x7fffffff; // Fairshare=parent
    const std::uint64_t shares = row[assoc::Shares].number;
    m_entries.push_back({
        {
            .account = toQString(row[assoc::Account].text),
            .user = toQString(row[assoc::User].text),
            .parent = row[assoc::User].text.empty() ? toQString(row[assoc::Parent].text) : QString(),
            .shares = shares < sharesOfParent ? Count(shares) : unknown<Count>,
            .isDeleted = row[assoc::Deleted].number != 0,
            .id = Count(row[assoc::Id].number),
            .partition = toQString(row[assoc::Partition].text),
            .limits = decodeLimits(row.subspan(assoc::FirstLimit)),
            .usesParentShares = shares == sharesOfParent,
        },
        toQString(row[assoc::QosIds].text),
        toQString(row[assoc::QosChanges].text),
    });
}

void AssociationTable::appendTo(std::vector<Association>& associations, const QString& cluster,
                                const TresNames& tresNames, const QosTable& qosTable) const
{
    const std::size_t firstIndex = associations.size();
    QHash<QString, std::vector<std::size_t>> childrenByAccount;
    std::vector<std::size_t> pendingAccounts;
    for (std::size_t index = 0; const Entry& entry : m_entries) {
        Association& association = associations.emplace_back(entry.association);
        association.cluster = cluster;
        resolveTresNames(association.limits, tresNames);
        applyQosChanges(association.qosNames, entry.qosIds, qosTable);
        const QString& parent = association.user.isEmpty() ? association.parent : association.account;
        (parent.isEmpty() ? pendingAccounts : childrenByAccount[parent]).push_back(index++);
    }
    while (!pendingAccounts.empty()) {
        const Association& parent = associations[firstIndex + pendingAccounts.back()];
        pendingAccounts.pop_back();
        for (const std::size_t index : childrenByAccount.take(parent.account)) {
            Association& child = associations[firstIndex + index];
            inheritMaxLimits(child.limits, parent.limits);
            if (m_entries[index].qosIds.isEmpty()) {
                child.qosNames = parent.qosNames;
                applyQosChanges(child.qosNames, m_entries[index].qosChanges, qosTable);
            }
            if (child.user.isEmpty())
                pendingAccounts.push_back(index);
        }
    }
}

} // namespace corehours::slurmdbd
