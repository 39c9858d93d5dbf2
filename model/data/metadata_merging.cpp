// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/metadata_merging.h"

#include <iterator>
#include <map>
#include <set>
#include <tuple>

namespace corehours {
namespace {

/// Replaces `value` unless the source of `laterValue` lacks it.
template <class T>
void overwriteIfSet(T& value, const T& laterValue)
{
    if constexpr (std::is_arithmetic_v<T>)
        value = valueOr(laterValue, value);
    else if (laterValue != T())
        value = laterValue;
}

void mergeAssociationIds(std::vector<std::int64_t>& ids, const std::vector<std::int64_t>& laterIds)
{
    if (ids.size() != laterIds.size())
        return overwriteIfSet(ids, laterIds);
    for (std::size_t i = 0; i < ids.size(); ++i)
        ids[i] = laterIds[i] == redactedAssociationId ? ids[i] : laterIds[i];
}

void mergeReservations(std::vector<Reservation>& reservations)
{
    // sacctmgr's default columns have no ID.
    std::map<std::tuple<QString, Time, QString>, Count> idByStartAndName;
    for (const Reservation& reservation : reservations) {
        if (isKnown(reservation.id))
            idByStartAndName[{reservation.cluster, reservation.range.from, reservation.name}] = reservation.id;
    }
    for (Reservation& reservation : reservations) {
        const auto found = idByStartAndName.find({reservation.cluster, reservation.range.from, reservation.name});
        if (!isKnown(reservation.id) && found != idByStartAndName.end())
            reservation.id = found->second;
    }
    mergeItemsByKey(
        reservations,
        [](const Reservation& reservation) {
            return std::tuple(reservation.cluster, reservation.range.from, reservation.id,
                              isKnown(reservation.id) ? QString() : reservation.name);
        },
        [](Reservation& reservation, const Reservation& later) {
            reservation.range.to = later.range.to;
            overwriteIfSet(reservation.name, later.name);
            overwriteIfSet(reservation.forcedStart, later.forcedStart);
            overwriteIfSet(reservation.flags, later.flags);
            overwriteIfSet(reservation.nodeList, later.nodeList);
            for (const ReservationUse& use : later.recordedUse) {
                if (!std::ranges::contains(reservation.recordedUse, use))
                    reservation.recordedUse.push_back(use);
            }
            mergeAssociationIds(reservation.associationIds, later.associationIds);
            if (isKnown(later.tres.cpuCount))
                reservation.tres = later.tres;
        });
}

void mergeAssociation(Association& association, const Association& later)
{
    overwriteIfSet(association.parent, later.parent);
    overwriteIfSet(association.id, later.id);
    if (later.mayBeDeleted)
        return;
    association.isDeleted = later.isDeleted;
    association.mayBeDeleted = false;
    if (isKnown(later.shares) || later.usesParentShares) {
        association.shares = later.shares;
        association.usesParentShares = later.usesParentShares;
    }
    // A list without limit columns looks like one without limits, but it has no QOS column either.
    if (later.limits != Limits() || !later.qosNames.isEmpty())
        association.limits = later.limits;
    overwriteIfSet(association.qosNames, later.qosNames);
}

void mergeAssociations(std::vector<Association>& associations)
{
    mergeItemsByKey(
        associations,
        [](const Association& association) {
            return std::tie(association.cluster, association.account, association.user, association.partition);
        },
        mergeAssociation);

    // A source without IDs and partitions has one entry that stands for all of a user's partitions.
    std::set<std::tuple<QString, QString, QString>> partitionedUsers;
    for (const Association& association : associations) {
        if (!association.partition.isEmpty() && isKnown(association.id))
            partitionedUsers.emplace(association.cluster, association.account, association.user);
    }
    std::erase_if(associations, [&](const Association& association) {
        return association.partition.isEmpty() && !isKnown(association.id) &&
               partitionedUsers.contains({association.cluster, association.account, association.user});
    });
}

void mergeQos(Qos& qos, const Qos& later)
{
    // sacctmgr's default columns and the database have both values, and every limit too: an empty one was removed.
    if (isKnown(later.usageFactor) && isKnown(later.priority)) {
        qos = later;
        return;
    }
    overwriteIfSet(qos.priority, later.priority);
    overwriteIfSet(qos.usageFactor, later.usageFactor);
    overwriteIfSet(qos.flags, later.flags);
    overwriteIfSet(qos.limits, later.limits);
}

} // namespace

void appendMetadata(ClusterMetadata& metadata, ClusterMetadata&& addedMetadata)
{
    forEachMetadataList([](auto& items, auto& added) { std::ranges::move(added, std::back_inserter(items)); }, metadata,
                        addedMetadata);
}

void mergeDuplicatePolicies(ClusterMetadata& metadata)
{
    const auto keepLater = [](auto& item, const auto& later) { item = later; };
    mergeReservations(metadata.reservations);
    mergeAssociations(metadata.associations);
    mergeItemsByKey(metadata.qos, [](const Qos& qos) { return std::tie(qos.cluster, qos.name); }, mergeQos);
    mergeItemsByKey(
        metadata.config, [](const ConfigEntry& entry) { return std::tie(entry.cluster, entry.partition, entry.key); },
        keepLater);
    mergeItemsByKey(
        metadata.shareSamples,
        [](const ShareSample& sample) {
            return std::tie(sample.cluster, sample.time, sample.account, sample.user, sample.partition);
        },
        keepLater);
}

} // namespace corehours
