// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/reservations.h"

#include <map>
#include <set>

#include "model/slurm/host_list.h"
#include "model/support/errors.h"

namespace corehours {

void checkReservationSizes(const Dataset& data)
{
    // Weekly maintenance of 10,000 nodes for 5 years, and 200 standing reservations for 10 years, stay below these.
    constexpr std::size_t maxNodeNameCount = 4'000'000;
    constexpr std::size_t maxHourCount = 20'000'000;
    std::size_t nodeNameCount = 0;
    std::size_t hourCount = 0;
    std::set<QString> nodeLists;
    for (const Reservation& reservation : data.metadata.reservations) {
        if (nodeLists.insert(reservation.nodeList).second || reservation.flags.contains(u"MAINT"))
            nodeNameCount += countHosts(reservation.nodeList.toStdString()).value_or(0);
        hourCount += reservation.range.intersected(data.extent).length() / secondsPerHour;
    }
    if (nodeNameCount > maxNodeNameCount || hourCount > maxHourCount)
        throw InputError(
            QString("Reservations have %L1 node names and last %L2 hours in total; the limits are %L3 and %L4.")
                .arg(nodeNameCount)
                .arg(hourCount)
                .arg(maxNodeNameCount)
                .arg(maxHourCount));
}

void fillReservationNames(Dataset& data, Dictionary& names)
{
    RunColumns& runs = data.runs;
    if (data.metadata.reservations.empty() || runs.reservationId.isAllUnknown())
        return;
    absl::flat_hash_map<std::pair<Code, Count>, Code> nameById;
    for (const Reservation& reservation : data.metadata.reservations) {
        if (!reservation.name.isEmpty())
            nameById[{data.dictionaries->cluster.find(reservation.cluster.toStdString()), reservation.id}] =
                names.intern(reservation.name.toStdString());
    }
    for (Row row = 0; row < data.size(); ++row) {
        if (valueOr(runs.reservationId[row], 0) != 0 && !isKnown(runs.reservation[row]))
            runs.reservation.set(row, nameById[{runs.cluster[row], runs.reservationId[row]}]);
    }
}

void deriveReservationTuples(Dataset& data, Dictionaries& dictionaries)
{
    if (data.metadata.reservations.empty())
        return;
    std::map<std::pair<QString, std::int64_t>, const Association*> associationsById;
    for (const Association& association : data.metadata.associations)
        associationsById[{association.cluster, association.id}] = &association;

    // The jobs that other accounts ran in their reservations are missing from an export of some accounts.
    const bool isLimitedToAccounts = data.isLimitedToAccounts();
    std::set<QString> accountsWithRuns;
    for (std::size_t i = 0; isLimitedToAccounts && i < data.tuples.size(); ++i)
        accountsWithRuns.insert(dictionaries.account.text(data.tuples[i].account));

    absl::flat_hash_map<std::tuple<Code, Code, std::int64_t>, Count> tupleIndexes;
    for (const Reservation& reservation : data.metadata.reservations) {
        DimensionTuple tuple = {.cluster = dictionaries.cluster.intern(reservation.cluster.toStdString()),
                                .reservation = dictionaries.reservation.intern(reservation.name.toStdString())};
        std::vector<Count>& tuples = data.reservationTuples.emplace_back();
        for (const std::int64_t id : reservation.associationIds) {
            // A denied association's share goes to no one.
            if (id <= 0)
                continue;
            const Association* const association = associationsById[{reservation.cluster, id}];
            if (isLimitedToAccounts && !(association && accountsWithRuns.contains(association->account)))
                continue;
            const auto [entry, isNew] =
                tupleIndexes.try_emplace({tuple.cluster, tuple.reservation, id}, Count(data.tuples.size()));
            tuples.push_back(entry->second);
            if (!isNew)
                continue;
            tuple.account = association ? dictionaries.account.intern(association->account.toStdString()) : Code::None;
            tuple.user = association ? dictionaries.user.intern(association->user.toStdString()) : Code::None;
            tuple.partition =
                association ? dictionaries.partition.intern(association->partition.toStdString()) : Code::None;
            data.tuples.push_back(tuple);
        }
    }
}

} // namespace corehours
