// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report_redaction.h"

#include "model/query/filter_matcher.h"
#include "model/query/selection.h"

#include <QSet>

#include <algorithm>

namespace corehours {
namespace {

bool isPersonalDataKey(const QString& key)
{
    const Field* const field = findField(key);
    const PrivacyClass privacyClass =
        field && field->storedColumn ? field->storedColumn->privacyClass : PrivacyClass::Public;
    return privacyClass == PrivacyClass::Person || privacyClass == PrivacyClass::Private;
}

/// Returns true if `account` is `ancestor` or one of its subaccounts, on any cluster.
bool isWithinAccount(const Dataset& data, const QString& account, const QString& ancestor)
{
    return account == ancestor || std::ranges::any_of(data.clusters, [&](const QString& cluster) {
               return data.accounts.getAncestry(cluster, account).contains(ancestor);
           });
}

/// Returns the user names other than `root`, also qualified with each cluster as a partition's name is.
QSet<QString> collectUserNames(const Dataset& data)
{
    const Dictionary& users = data.dictionaries->user;
    QSet<QString> names;
    for (std::size_t code = 0; code < users.size(); ++code) {
        const QString name = users.text(Code(code));
        if (name.isEmpty() || name == u"root")
            continue;
        names.insert(name);
        for (const QString& cluster : data.clusters)
            names.insert(FilterMatcher::qualifyName(cluster, name));
    }
    return names;
}

} // namespace

Filter redactPersonalValues(const Filter& filter)
{
    if (!isPersonalDataKey(filter.key))
        return filter;
    return {filter.key, {QString("%1 chosen").arg(filter.values.size())}, filter.exclude};
}

std::vector<Filter> redactOtherAccounts(std::vector<Filter> filters, const Dataset& data, const QString& account)
{
    const auto containsAccount = [&](const QString& value) { return isWithinAccount(data, account, value); };
    for (Filter& filter : filters) {
        if (filter.key != u"account")
            continue;
        if (!filter.exclude && std::ranges::any_of(filter.values, containsAccount))
            filter.values.clear();
        filter.values.removeIf([&](const QString& value) { return !isWithinAccount(data, value, account); });
    }
    std::erase_if(filters, [](const Filter& filter) { return filter.values.isEmpty(); });
    filters.push_back({"account", {account}});
    return filters;
}

bool removeOutOfScopeValues(std::vector<Filter>& filters, const QueryContext& reportContext)
{
    for (Filter& filter : filters) {
        if (filter.key != u"account" && !isPersonalDataKey(filter.key))
            continue;
        filter.values.removeIf([&](const QString& value) {
            // Unbounded, because a chart may also show the period before the range.
            ViewState view = reportContext.view;
            view.range = {};
            view.filters.push_back({filter.key, {value}});
            return selectRuns(reportContext.withView(view)).empty();
        });
        if (filter.values.isEmpty() && !filter.exclude)
            return false;
    }
    std::erase_if(filters, [](const Filter& filter) { return filter.values.isEmpty(); });
    return true;
}

bool containsUserName(const ChartSpec& spec, const Dataset& data)
{
    const QSet<QString> userNames = collectUserNames(data);
    const auto hasUserName = [&](const Filter& filter) {
        return std::ranges::any_of(filter.values, [&](const QString& value) { return userNames.contains(value); });
    };
    const auto selectsUserName = [&](const auto& element) {
        return std::ranges::any_of(element.drillDown.filters, hasUserName);
    };
    return std::ranges::any_of(spec.categories, selectsUserName) || std::ranges::any_of(spec.series, selectsUserName);
}

} // namespace corehours
