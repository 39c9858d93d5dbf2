// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_report.h"

#include <map>

namespace corehours {
namespace {

QStringList listSupportedAccountMeasures(const QueryEngine& engine, const QString& firstKey)
{
    QStringList keys = {firstKey,         "cpu_hours",      "gpu_hours",       "mem_gb_hours", "billing_hours", "jobs",
                        "cpu_efficiency", "mem_efficiency", "time_efficiency", "wait_mean",    "node_hours",    "cost"};
    if (!engine.data().metadata.reservations.empty())
        keys.insert(2, "cpu_charged_hours");
    keys.removeDuplicates();
    keys.removeIf([&](const QString& key) { return !findMissingInputs(engine, getField(key)).isEmpty(); });
    return keys;
}

/// Returns the sum of `numbers` over the entries that have no parent.
double sumRootEntries(const std::vector<AccountEntry>& entries, const std::vector<double>& numbers)
{
    double total = unknown<double>;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].parent == AccountEntry::noParent)
            total = sumKnown(total, numbers[i]);
    }
    return total;
}

/// The denominator is the parent's total usage, including members that user or account filters exclude. It is unknown
/// if a subset export omitted such members.
ResultColumn makeShareOfParentColumn(const QueryContext& context, const AccountTable& table, const QString& key)
{
    const ViewState unfilteredView = context.view.withoutFiltersOn("user").withoutFiltersOn("account");
    const AccountTable unfilteredTable =
        unfilteredView == context.view ? table : buildAccountTable(context.withView(unfilteredView), {key});
    const std::vector<double>& unfilteredValues = unfilteredTable.metrics[key].numbers;
    const double total = sumRootEntries(unfilteredTable.entries, unfilteredValues);
    const std::map<AccountKey, int> entryIndexes = indexEntries(unfilteredTable.entries);
    const AccountCompleteness completeness = getAccountCompleteness(context.data());

    ResultColumn column{"share_of_parent", "Share of parent", Unit::Ratio};
    for (std::size_t i = 0; i < table.entries.size(); ++i) {
        const auto indexEntry = entryIndexes.find(table.entries[i].key());
        const int parent = indexEntry == entryIndexes.end() ? AccountEntry::noParent
                                                            : unfilteredTable.entries[indexEntry->second].parent;
        const bool hasParent = parent != AccountEntry::noParent;
        const bool isParentComplete = completeness == AccountCompleteness::AllAccounts ||
                                      (completeness == AccountCompleteness::BelowRoot && hasParent &&
                                       unfilteredTable.entries[parent].account != "root");
        column.numbers.push_back(isParentComplete ? divideOrUnknown(table.metrics[key].numbers[i],
                                                                    hasParent ? unfilteredValues[parent] : total)
                                                  : unknown<double>);
    }
    return column;
}

/// Divides each entry's shares by the sum over the entry and all its siblings, regardless of the filters. The sum is
/// unknown if a sibling may be deleted.
ResultColumn makeFairShareColumn(const Dataset& data, const std::vector<AccountEntry>& entries)
{
    std::map<std::pair<QString, QString>, double> childSharesByAccount;
    for (const Association& association : data.metadata.associations) {
        if (!association.isDeleted)
            childSharesByAccount[{association.cluster,
                                  association.user.isEmpty() ? association.parent : association.account}] +=
                association.mayBeDeleted ? unknown<double> : valueOr(association.shares, 0);
    }
    ResultColumn column{"fair_share", "Fair share", Unit::Ratio};
    for (const AccountEntry& entry : entries) {
        const QString parent =
            entry.user ? entry.account : data.accounts.getAncestry(entry.cluster, entry.account).value(1);
        column.numbers.push_back(parent.isEmpty()
                                     ? unknown<double>
                                     : divideOrUnknown(entry.shares, childSharesByAccount[{entry.cluster, parent}]));
    }
    return column;
}

/// The key and the title of a column of hours, with `%1` for the unit.
struct HourColumnFormat {
    QString key;
    QString title;
};

/// Returns nullopt if the measure `key` is not in hours.
std::optional<HourColumnFormat> findHourColumnFormat(const QString& key)
{
    static const std::map<QString, HourColumnFormat> formats = {
        {"cpu_hours", {"cpu_%1", "CPU %1"}},
        {"cpu_charged_hours", {"cpu_charged_%1", "CPU %1 charged"}},
        {"gpu_hours", {"gpu_%1", "GPU %1"}},
        {"mem_gb_hours", {"mem_gb_%1", "Memory GiB-%1"}},
        {"billing_hours", {"billing_%1", "Billing %1"}},
        {"node_hours", {"node_%1", "Node %1"}},
    };
    const auto found = formats.find(key);
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

ResultColumn makeHourColumn(const HourColumnFormat& format, std::vector<double> hours,
                            const std::vector<AccountEntry>& entries, AccountReportOptions::Scale scale)
{
    if (scale == AccountReportOptions::Scale::Hours)
        return {format.key.arg("hours"), format.title.arg("hours"), Unit::Hours, std::move(hours)};
    const bool isPercent = scale == AccountReportOptions::Scale::Percent;
    const double total = sumRootEntries(entries, hours);
    for (double& number : hours)
        number = isPercent ? divideOrUnknown(number, total) : number * 60;
    return {format.key.arg(isPercent ? "share" : "minutes"), format.title.arg(isPercent ? "hours, %" : "minutes"),
            isPercent ? Unit::Ratio : Unit::Count, std::move(hours)};
}

/// Returns a column such as `gpu_hours:TYPE` for each GPU type, or none if all GPUs are untyped.
std::vector<ResultColumn> makeGpuTypeColumns(const QueryContext& context, const std::vector<AccountEntry>& entries,
                                             AccountReportOptions::Scale scale)
{
    const std::map<QString, std::vector<double>> hoursByType = computeGpuHoursByType(context, entries);
    std::vector<ResultColumn> columns;
    if (hoursByType.size() == 1 && hoursByType.contains(untypedGpuLabel))
        return columns;
    for (const auto& [type, hours] : hoursByType) {
        ResultColumn& column = columns.emplace_back(makeHourColumn({"gpu_%1:", " %1"}, hours, entries, scale));
        column.key.append(type);
        column.title.prepend(type == untypedGpuLabel ? "Untyped GPU" : type);
    }
    return columns;
}

} // namespace

AccountTable buildAccountReport(const QueryContext& context, const AccountReportOptions& options)
{
    AccountTable table = buildAccountTable(context, listSupportedAccountMeasures(context.engine, options.shareMeasure));
    const auto hasShares = [](const AccountEntry& entry) { return isKnown(entry.shares); };
    std::vector<ResultColumn> columns;
    for (const ResultColumn& column : table.metrics.columns) {
        const std::optional<HourColumnFormat> format = findHourColumnFormat(column.key);
        columns.push_back(format ? makeHourColumn(*format, column.numbers, table.entries, options.scale) : column);
        if (column.key == options.shareMeasure) {
            columns.push_back(makeShareOfParentColumn(context, table, column.key));
            if (std::any_of(table.entries.begin(), table.entries.end(), hasShares))
                columns.push_back(makeFairShareColumn(context.data(), table.entries));
        }
        if (column.key == "gpu_hours")
            columns.append_range(makeGpuTypeColumns(context, table.entries, options.scale));
    }
    table.metrics.columns = std::move(columns);
    return table;
}

} // namespace corehours
