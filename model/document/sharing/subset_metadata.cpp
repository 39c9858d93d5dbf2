// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/subset_metadata.h"

#include "model/data/metadata_merging.h"
#include "model/document/sharing/metadata_rewriting.h"
#include "model/query/filter_matcher.h"
#include "model/query/rollup/rollup.h"

#include <map>
#include <set>

namespace corehours {
namespace {

using AssociationKey = std::tuple<QString, QString, QString>; // cluster, account, user
using DatabaseId = std::pair<QString, std::int64_t>;          // cluster, id

/// Returns all reservations with their use in the range, since unused time depends on jobs that a subset omits.
std::vector<Reservation> recordReservationUse(const QueryContext& context)
{
    std::vector<Reservation> reservations = context.data().metadata.reservations;
    if (reservations.empty())
        return reservations;
    for (Reservation& reservation : reservations)
        reservation.recordedUse.clear();
    const TimeRange range = context.view.range;
    for (const auto& rollup : getRollups(context.withView({}), {&range, 1})) {
        for (const Rollup::ReservationRow& row : rollup->reservations) {
            for (const Rollup::ReservationUsage& usage : row.usage) {
                if (usage.runSeconds > 0 && range.contains(usage.range.from))
                    reservations[row.index].recordedUse.push_back({usage.range, usage.used, usage.runSeconds});
            }
        }
    }
    return reservations;
}

class SubsetMetadataSelector {
public:
    SubsetMetadataSelector(const QueryContext& context, const std::vector<Row>& rows)
        : m_context(context), m_data(context.data()), m_view(context.view),
          m_selectsAllUsers(selectsAllUsers(context.view))
    {
        for (const Filter& filter : m_view.filters) {
            m_matchers.try_emplace(filter.key, m_view.filters, filter.key);
            if (filter.key == u"account" && !filter.exclude)
                m_requestedAccounts.insert(filter.values.begin(), filter.values.end());
        }
        for (const Association& association : m_data.metadata.associations)
            m_associationsById[{association.cluster, association.id}] = &association;
        addRuns(rows);
    }

    ClusterMetadata select() &&
    {
        // A new list is a compile error here.
        const auto& [nodes, events, outages, associations, controllerOutages, reservations, qos, config, shareSamples] =
            m_data.metadata;
        // In this order: reservations add associations, and partitions add QoS.
        ClusterMetadata selected{
            .nodes = nodes, .events = events, .outages = outages, .controllerOutages = controllerOutages, .qos = qos};
        selected.reservations = selectReservations(m_selectsAllUsers ? reservations : recordReservationUse(m_context));
        selected.associations = selectAssociations(associations);
        selected.config = selectConfig(config);
        selected.shareSamples = selectShareSamples(shareSamples);
        return rewriteMetadata(selected,
                               {.mapName = std::bind_front(&SubsetMetadataSelector::removeForeignName, this)});
    }

private:
    void addRuns(const std::vector<Row>& rows)
    {
        const Dictionaries& dictionaries = *m_data.dictionaries;
        for (const DimensionTuple& tuple : collectDistinctTuples(m_data, rows)) {
            addMember(dictionaries.cluster.text(tuple.cluster), dictionaries.account.text(tuple.account),
                      dictionaries.user.text(tuple.user));
            // A pending job may list several partitions.
            m_partitions.insert_range(dictionaries.partition.text(tuple.partition).split(u','));
            m_qosNames.insert(dictionaries.qos.text(tuple.qos));
        }
        for (const Row row : rows) {
            if (isKnown(m_data.runs.reservation[row]))
                m_reservationNames.insert(dictionaries.reservation.text(m_data.runs.reservation[row]));
            if (valueOr(m_data.runs.reservationId[row], 0) != 0)
                m_reservationIds.emplace(dictionaries.cluster.text(m_data.runs.cluster[row]),
                                         m_data.runs.reservationId[row]);
        }
    }

    /// Also adds the ancestors of `account`, up to the highest one that a filter includes.
    void addMember(const QString& cluster, const QString& account, const QString& user)
    {
        QStringList ancestry = m_data.accounts.getAncestry(cluster, account);
        while (!m_requestedAccounts.empty() && ancestry.size() > 1 && !m_requestedAccounts.contains(ancestry.last()))
            ancestry.removeLast();
        m_associationKeys.insert({cluster, account, user});
        for (const QString& ancestor : ancestry << "root")
            m_associationKeys.insert({cluster, ancestor, {}});
    }

    /// Whether the view includes the share of `reservation`'s unused time that `association` is charged. That share has
    /// no value in any other dimension.
    bool selectsCharge(const Reservation& reservation, const Association& association) const
    {
        // Unused time is booked by the hour.
        const TimeRange bookedRange{reservation.range.from - std::min(reservation.range.from, secondsPerHour),
                                    reservation.range.to};
        if (!m_view.brushes.empty() || bookedRange.intersected(m_view.range).isEmpty())
            return false;
        const std::map<QString, QStringList> namesByKey{
            {"cluster", {association.cluster}},
            {"account", m_data.accounts.getAncestry(association.cluster, association.account)},
            {"user", {association.user}},
            {"partition",
             {association.partition, FilterMatcher::qualifyName(association.cluster, association.partition)}},
            {"reservation", {reservation.name}},
        };
        return std::ranges::all_of(m_matchers, [&](const auto& entry) {
            const auto names = namesByKey.find(entry.first);
            return entry.second.matches(names == namesByKey.end() ? QStringList{QString()} : names->second);
        });
    }

    /// Every reservation stays, since it takes capacity. Those of other groups lose their names and associations.
    std::vector<Reservation> selectReservations(std::vector<Reservation> reservations)
    {
        std::map<QString, std::size_t> numberByForeignName;
        for (Reservation& reservation : reservations) {
            bool keepsName = m_selectsAllUsers || m_reservationNames.contains(reservation.name) ||
                             m_reservationIds.contains({reservation.cluster, reservation.id});
            for (std::int64_t& id : reservation.associationIds) {
                const auto found = m_associationsById.find({reservation.cluster, id});
                if (id > 0 && found == m_associationsById.end())
                    continue;
                if (id <= 0 || !selectsCharge(reservation, *found->second)) {
                    id = redactedAssociationId;
                    continue;
                }
                const Association& association = *found->second;
                addMember(association.cluster, association.account, association.user);
                m_partitions.insert(association.partition);
                keepsName = true;
            }
            if (keepsName)
                continue;
            reservation.recordedUse.clear();
            // Without an id, the name is what tells reservations apart.
            const std::size_t number =
                numberByForeignName.try_emplace(reservation.name, numberByForeignName.size() + 1).first->second;
            reservation.name = isKnown(reservation.id) ? QString() : QStringLiteral("(other %1)").arg(number);
        }
        return reservations;
    }

    bool isPartitionSelected(const QString& partition) const
    {
        return m_selectsAllUsers || partition.isEmpty() || m_partitions.contains(partition);
    }

    std::vector<Association> selectAssociations(const std::vector<Association>& associations) const
    {
        std::vector<Association> selected;
        for (Association association : associations) {
            if (!m_associationKeys.contains({association.cluster, association.account, association.user}) ||
                !isPartitionSelected(association.partition))
                continue;
            const QStringList ancestors = m_data.accounts.getAncestry(association.cluster, association.parent);
            const auto parent = std::ranges::find_if(ancestors, [&](const QString& account) {
                return m_associationKeys.contains({association.cluster, account, {}});
            });
            association.parent = parent == ancestors.end() ? QString() : *parent;
            // Shares are meaningful only relative to those of all sibling accounts.
            association.shares = unknown<Count>;
            selected.push_back(std::move(association));
        }
        return selected;
    }

    std::vector<ConfigEntry> selectConfig(std::vector<ConfigEntry> config)
    {
        std::erase_if(config, [this](const ConfigEntry& entry) { return !isPartitionSelected(entry.partition); });
        for (const ConfigEntry& entry : config) {
            // The limits of a partition's QoS apply to every run in it.
            if (entry.key == u"QOS")
                m_qosNames.insert(entry.value);
        }
        return config;
    }

    /// An account's row includes the usage of all its members, so it stays only if the filters omit none of them.
    std::vector<ShareSample> selectShareSamples(std::vector<ShareSample> samples) const
    {
        const AccountCompleteness completeness = computeAccountCompleteness(m_view.filters);
        const bool filtersOnlyByAccount =
            m_view.brushes.empty() && std::ranges::all_of(m_view.filters, [](const Filter& filter) {
                return filter.key == u"cluster" || filter.key == u"account";
            });
        std::erase_if(samples, [&](const ShareSample& sample) {
            const bool isAccountComplete =
                filtersOnlyByAccount && (completeness == AccountCompleteness::AllAccounts ||
                                         (completeness == AccountCompleteness::BelowRoot && sample.account != u"root"));
            return !m_associationKeys.contains({sample.cluster, sample.account, sample.user}) ||
                   !isPartitionSelected(sample.partition) || (sample.user.isEmpty() && !isAccountComplete);
        });
        return samples;
    }

    /// QoS and licenses are often named after the groups that own them.
    QString removeForeignName(const ColumnDescriptor& column, const QString& text) const
    {
        if (m_selectsAllUsers)
            return text;
        if (&column == &RunSchema::qos)
            return m_qosNames.contains(text) ? text : QString();
        return column.privacyClass == PrivacyClass::TresList ? removeLicenses(text) : text;
    }

    const QueryContext& m_context;
    const Dataset& m_data;
    const ViewState& m_view;
    bool m_selectsAllUsers;
    std::map<QString, FilterMatcher> m_matchers; ///< by key
    std::set<QString> m_requestedAccounts;
    std::map<DatabaseId, const Association*> m_associationsById;

    // What the subset may name.
    std::set<AssociationKey> m_associationKeys;
    std::set<QString> m_partitions, m_qosNames, m_reservationNames;
    std::set<DatabaseId> m_reservationIds;
};

} // namespace

std::vector<DimensionTuple> collectDistinctTuples(const Dataset& data, const std::vector<Row>& rows)
{
    std::vector<DimensionTuple> tuples;
    std::vector<bool> isVisited(data.tuples.size());
    for (const Row row : rows) {
        const Count tupleIndex = data.derived.tuple[row];
        if (!isVisited[tupleIndex])
            tuples.push_back(data.tuples[tupleIndex]);
        isVisited[tupleIndex] = true;
    }
    return tuples;
}

AccountCompleteness computeAccountCompleteness(const std::vector<Filter>& filters)
{
    const FilterMatcher accountMatcher(filters, "account");
    const std::vector<Filter>& accountFilters = accountMatcher.filters();
    if (!FilterMatcher(filters, "user").isEmpty() || accountFilters.size() > 1)
        return AccountCompleteness::NoAccount;
    if (accountFilters.empty())
        return AccountCompleteness::AllAccounts;
    return accountFilters.front().exclude ? AccountCompleteness::NoAccount : AccountCompleteness::BelowRoot;
}

bool selectsAllUsers(const ViewState& view)
{
    return view.brushes.empty() &&
           std::ranges::all_of(view.filters, [](const Filter& filter) { return filter.key == u"cluster"; });
}

ClusterMetadata selectSubsetMetadata(const QueryContext& context, const std::vector<Row>& rows)
{
    return SubsetMetadataSelector(context, rows).select();
}

} // namespace corehours
