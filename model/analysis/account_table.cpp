// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_table.h"

#include "model/query/caveats.h"
#include "model/query/filter_matcher.h"
#include "model/query/group_by.h"
#include "model/query/usage_sources.h"
#include "model/slurm/host_list.h"

#include <map>
#include <set>

namespace corehours {
namespace {

AccountKey getGroupAccountKey(const ResultTable& groups, std::size_t row, bool isMember)
{
    const auto getText = [&](std::size_t column) { return groups.columns[column].texts[qsizetype(row)]; };
    return {getText(0), getText(1), isMember ? std::optional(getText(2)) : std::nullopt};
}

class AccountTreeBuilder {
public:
    explicit AccountTreeBuilder(const QueryContext& context)
        : m_context(context), m_accountMatcher(context.view.filters, "account")
    {
    }

    void addAssociations()
    {
        const FilterMatcher clusterMatcher(m_context.view.filters, "cluster");
        const FilterMatcher userMatcher(m_context.view.filters, "user");
        for (const Association& association : m_context.data().metadata.associations) {
            const bool isIncluded = association.isCurrent() && clusterMatcher.matches({association.cluster}) &&
                                    userMatcher.matches({association.user}) &&
                                    m_accountMatcher.matches(m_context.data().accounts.getAncestry(
                                        association.cluster, association.account));
            if (!isIncluded)
                continue;
            const int accountIndex = addAccount(association.cluster, association.account);
            if (!association.user.isEmpty())
                addEntry({association.cluster, association.account, association.user, accountIndex});
        }
    }

    void addGroups(const ResultTable& byMember)
    {
        const bool hasUsers = !m_context.data().runs.user.isAllUnknown();
        const bool hasReservations = !m_context.data().metadata.reservations.empty();
        const std::set<AccountKey> userlessAccounts =
            hasReservations ? findAccountsWithUserlessRuns() : std::set<AccountKey>();
        for (std::size_t row = 0; row < byMember.rowCount(); ++row) {
            const auto [cluster, account, user] = getGroupAccountKey(byMember, row, true);
            const int parent = addAccount(cluster, account);
            // An account's own share of a reservation has no user either, but is not a member.
            if (hasUsers &&
                (user != QString() || !hasReservations || userlessAccounts.contains({cluster, account, std::nullopt})))
                addEntry({cluster, account, user, parent});
        }
    }

    std::vector<AccountEntry> takeInTreeOrder() &&
    {
        addShares();
        std::vector<std::vector<int>> children(m_entries.size() + 1);
        for (std::size_t i = 0; i < m_entries.size(); ++i)
            children[m_entries[i].parent + 1].push_back(int(i));
        for (std::vector<int>& siblings : children)
            std::sort(siblings.begin(), siblings.end(),
                      [&](int a, int b) { return isOrderedBefore(m_entries[b], m_entries[a]); });

        std::vector<AccountEntry> ordered;
        std::vector<int> newIndexes(m_entries.size());
        for (std::vector<int> stack = children.front(); !stack.empty();) {
            const int entryIndex = stack.back();
            stack.pop_back();
            newIndexes[entryIndex] = int(ordered.size());
            ordered.push_back(m_entries[entryIndex]);
            if (int& parent = ordered.back().parent; parent != AccountEntry::noParent)
                parent = newIndexes[parent];
            stack.insert(stack.end(), children[entryIndex + 1].begin(), children[entryIndex + 1].end());
        }
        return ordered;
    }

private:
    std::set<AccountKey> findAccountsWithUserlessRuns() const
    {
        QueryContext context = m_context;
        context.view.filters.push_back({"user", {QString()}});
        const ResultTable groups = groupBy(context, {{"cluster", "account"}, {"jobs", "runs"}});
        std::set<AccountKey> accounts;
        for (std::size_t row = 0; row < groups.rowCount(); ++row)
            accounts.insert(getGroupAccountKey(groups, row, false));
        return accounts;
    }

    static bool isOrderedBefore(const AccountEntry& a, const AccountEntry& b)
    {
        if (a.cluster != b.cluster)
            return a.cluster < b.cluster;
        if (a.user.has_value() != b.user.has_value())
            return a.user.has_value();
        return isNaturallyLess(a.user.value_or(a.account).toStdString(), b.user.value_or(b.account).toStdString());
    }

    int addEntry(const AccountEntry& entry)
    {
        const auto [it, isNew] = m_entryIndexes.emplace(entry.key(), int(m_entries.size()));
        if (isNew)
            m_entries.push_back(entry);
        return it->second;
    }

    /// Also adds the ancestors of `account` that pass the filters; the metrics of higher ancestors would be incomplete.
    int addAccount(const QString& cluster, const QString& account)
    {
        if (const auto found = m_entryIndexes.find({cluster, account, std::nullopt}); found != m_entryIndexes.end())
            return found->second;
        const QStringList lineage = m_context.data().accounts.getAncestry(cluster, account);
        int entryIndex = AccountEntry::noParent;
        for (qsizetype i = lineage.size() - 1; i >= 0; --i) {
            if (i == 0 || m_accountMatcher.matches(lineage.mid(i)))
                entryIndex = addEntry({cluster, lineage[i], std::nullopt, entryIndex});
        }
        return entryIndex;
    }

    void addShares()
    {
        for (const Association& association : m_context.data().metadata.associations) {
            const auto user = association.user.isEmpty() ? std::nullopt : std::optional(association.user);
            const auto found = m_entryIndexes.find({association.cluster, association.account, user});
            if (found != m_entryIndexes.end() && association.isCurrent())
                m_entries[found->second].shares =
                    sumKnown(m_entries[found->second].shares, toDoubleOrNan(association.shares));
        }
    }

    const QueryContext& m_context;
    FilterMatcher m_accountMatcher;
    std::vector<AccountEntry> m_entries;
    std::map<AccountKey, int> m_entryIndexes;
};

/// Returns the value of `field` for a group without runs.
double getEmptyGroupValue(const QueryContext& context, const Field& field)
{
    using Kind = Measure::Kind;
    const Kind kind = field.measure->kind;
    const bool isZero = kind == Kind::Sum || kind == Kind::Charge || kind == Kind::DistinctUsers ||
                        kind == Kind::PerSecond || kind == Kind::Allocation;
    return isZero && !context.isOutsideCoverage() && findMissingInputs(context.engine, field).isEmpty()
               ? 0
               : unknown<double>;
}

ResultTable makeEmptyMetricsTable(const QueryContext& context, const std::vector<AccountEntry>& entries,
                                  const QStringList& measures)
{
    ResultTable table;
    for (const char* key : {"cluster", "account", "user"})
        table.columns.push_back({key, getField(key).title});
    for (const AccountEntry& entry : entries) {
        table.columns[0].texts.append(entry.cluster);
        table.columns[1].texts.append(entry.account);
        table.columns[2].texts.append(entry.user == QString() ? "(unknown)" : entry.user.value_or(QString()));
    }
    for (const QString& key : measures) {
        const Field& field = getField(key);
        table.columns.push_back(
            {key, field.title, field.unit, std::vector(entries.size(), getEmptyGroupValue(context, field))});
    }
    return table;
}

/// `source` and `target` must end with the same measure columns.
void copyMeasureValues(const ResultTable& source, std::size_t sourceRow, ResultTable& target, std::size_t targetRow)
{
    for (std::size_t i = 1; i + 3 <= target.columns.size(); ++i)
        target.columns[target.columns.size() - i].numbers[targetRow] =
            source.columns[source.columns.size() - i].numbers[sourceRow];
}

} // namespace

DrillDown AccountEntry::makeDrillDown(const Dataset& data) const
{
    DrillDown drillDown;
    if (data.clusters.size() > 1)
        drillDown.filters.push_back({"cluster", {cluster}});
    if (!data.runs.account.isAllUnknown())
        drillDown.filters.push_back({"account", {account}});
    if (user)
        drillDown.filters.push_back({"user", {*user}});
    return drillDown;
}

std::map<AccountKey, int> indexEntries(const std::vector<AccountEntry>& entries)
{
    std::map<AccountKey, int> entryIndexes;
    for (const AccountEntry& entry : entries)
        entryIndexes.emplace(entry.key(), int(entryIndexes.size()));
    return entryIndexes;
}

AccountTable buildAccountTable(const QueryContext& context, const QStringList& measures)
{
    const ResultTable byMember = groupBy(context, {{"cluster", "account", "user"}, measures});
    const ResultTable byAccount = groupBy(context, {{"cluster", "account"}, measures});
    AccountTreeBuilder builder(context);
    builder.addAssociations();
    builder.addGroups(byMember);
    AccountTable table{std::move(builder).takeInTreeOrder()};
    table.metrics = makeEmptyMetricsTable(context, table.entries, measures);
    table.usageCaveats = getUsageSourceCaveats(context, measures) + getFallbackCaveats(context, measures);

    const std::map<AccountKey, int> entryIndexes = indexEntries(table.entries);
    for (std::size_t row = 0; row < byMember.rowCount(); ++row) {
        if (const auto found = entryIndexes.find(getGroupAccountKey(byMember, row, true)); found != entryIndexes.end())
            copyMeasureValues(byMember, row, table.metrics, found->second);
    }

    // For each account, the number of contributors with runs: the account itself and each direct subaccount.
    std::vector<int> contributorCounts(table.entries.size());
    for (std::size_t row = 0; row < byAccount.rowCount(); ++row) {
        const int entryIndex = entryIndexes.at(getGroupAccountKey(byAccount, row, false));
        copyMeasureValues(byAccount, row, table.metrics, entryIndex);
        contributorCounts[entryIndex] = 1;
    }
    for (std::size_t entryIndex = table.entries.size(); entryIndex-- > 0;) {
        const AccountEntry& entry = table.entries[entryIndex];
        if (contributorCounts[entryIndex] > 1) {
            // Medians and distinct user counts are not additive, so the subtree is queried.
            ViewState subtreeView = context.view;
            subtreeView.filters.push_back({"cluster", {entry.cluster}});
            subtreeView.filters.push_back({"account", {entry.account}});
            copyMeasureValues(groupBy(context.withView(subtreeView), {{}, measures}), 0, table.metrics, entryIndex);
        }
        if (contributorCounts[entryIndex] > 0 && entry.parent != AccountEntry::noParent &&
            ++contributorCounts[entry.parent] == 1)
            copyMeasureValues(table.metrics, entryIndex, table.metrics, entry.parent);
    }
    return table;
}

std::map<QString, std::vector<double>> computeGpuHoursByType(const QueryContext& context,
                                                             const std::vector<AccountEntry>& entries)
{
    const ResultTable groups = groupBy(context, {{"cluster", "account", "user", "gpu_type"}, {"gpu_hours"}});
    const std::map<AccountKey, int> entryIndexes = indexEntries(entries);
    std::map<QString, std::vector<double>> hoursByType;
    for (std::size_t row = 0; row < groups.rowCount(); ++row) {
        const double hours = groups["gpu_hours"].numbers[row];
        if (!(hours > 0))
            continue;
        std::vector<double>& column = hoursByType[groups["gpu_type"].texts[qsizetype(row)]];
        column.resize(entries.size());
        const auto member = entryIndexes.find(getGroupAccountKey(groups, row, true));
        int entryIndex =
            member != entryIndexes.end() ? member->second : entryIndexes.at(getGroupAccountKey(groups, row, false));
        for (; entryIndex != AccountEntry::noParent; entryIndex = entries[entryIndex].parent)
            column[entryIndex] += hours;
    }
    return hoursByType;
}

} // namespace corehours
