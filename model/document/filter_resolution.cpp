// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/filter_resolution.h"

#include "model/document/sharing/pseudonyms.h"
#include "model/query/filter_matcher.h"
#include "model/query/filterable_names.h"
#include "model/query/selection.h"
#include "model/slurm/job_state.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

#include <QMultiHash>

#include <algorithm>

namespace corehours {
namespace {

bool hasNamedValues(const Field& field)
{
    return field.isDimension() && field.dimensionSource != DimensionSource::Time;
}

QString describeAbsentValue(const QString& key, const QString& value, const QStringList& candidates)
{
    const QString message = QStringLiteral("No run has the %1 \"%2\".").arg(key, value);
    const QString nearestName = findNearestName(value, candidates);
    return nearestName.isEmpty() ? message : message + QStringLiteral(" There is \"%1\".").arg(nearestName);
}

/// Returns the anonymized form of each of `values` of the field `key`.
QStringList anonymizeFilterValues(const Anonymizer* anonymizer, const QString& key, const QStringList& values)
{
    if (!anonymizer || Anonymizer::isFieldRemoved(key))
        return values;
    return anonymizer->anonymize(ViewState{.filters = {{key, values}}}).filters.front().values;
}

/// Replaces each value of `filter` with the `names` that have the same anonymized form. There are two where an
/// anonymized workspace and a real export have one user in common. Returns a message for each value without any.
QStringList resolveDimensionFilter(Filter& filter, const QSet<QString>& names, const Anonymizer* anonymizer)
{
    const QStringList originalNames = names.values();
    const QStringList anonymizedNames = anonymizeFilterValues(anonymizer, filter.key, originalNames);
    QMultiHash<QString, QString> originalsByAnonymizedName;
    for (qsizetype i = 0; i < originalNames.size(); ++i)
        originalsByAnonymizedName.insert(anonymizedNames[i], originalNames[i]);

    QStringList messages;
    const QStringList values = std::exchange(filter.values, {});
    const QStringList anonymizedValues = anonymizeFilterValues(anonymizer, filter.key, values);
    for (qsizetype i = 0; i < values.size(); ++i) {
        const QString name = FilterMatcher::normalizeValue(filter.key, anonymizedValues[i]);
        QStringList matches = originalsByAnonymizedName.values(name);
        matches.sort();
        // One of Slurm's states is no typing error, even if no run is in it.
        const bool isState = filter.key == u"state" && isRecognizedState(name.toStdString());
        filter.values << (matches.isEmpty() || isState ? QStringList(values[i]) : matches);
        if (matches.isEmpty() && !isState && !values[i].isEmpty())
            messages << describeAbsentValue(filter.key, values[i],
                                            isPseudonym(values[i]) ? anonymizedNames : originalNames);
    }
    return messages;
}

QStringList listDictionaryValues(const Dataset& data, const Field& field)
{
    QStringList values;
    if (field.dictionary) {
        const Dictionary& dictionary = (*data.dictionaries).*field.dictionary;
        for (std::size_t code = 1; code < dictionary.size(); ++code)
            values << dictionary.text(Code(code));
    }
    return values;
}

/// Returns a message for each value that excludes no run. The field has no index, so each value takes a scan.
QStringList resolveColumnExclusion(Filter& filter, const Document& document, const QTimeZone& zone)
{
    const QueryEngine& engine = *document.originalEngine();
    QStringList messages;
    for (QString& value : filter.values) {
        const ViewState inclusion{.zone = zone, .filters = {{filter.key, {value}}}};
        if (value.isEmpty() || !selectRuns({engine, inclusion}).empty())
            continue;
        if (const ViewState original = document.names().toOriginal(inclusion);
            original != inclusion && !selectRuns({engine, original}).empty())
            value = original.filters.front().values.front();
        else
            messages << describeAbsentValue(filter.key, value,
                                            listDictionaryValues(engine.data(), getField(filter.key)));
    }
    return messages;
}

} // namespace

ResolvedView resolveFilters(const Document& document, ViewState view)
{
    const QueryEngine& engine = *document.originalEngine();
    QStringList messages;
    for (Filter& filter : view.filters) {
        const Field& field = getField(filter.key);
        if (!hasNamedValues(field))
            continue;
        const QSet<QString> names = collectFilterableNames(engine, field);
        const auto isAbsentPseudonym = [&](const QString& value) {
            return isPseudonym(value) && !names.contains(value);
        };
        std::optional<Anonymizer> lookupAnonymizer;
        const Anonymizer* anonymizer = document.names().anonymizer();
        if (!anonymizer && std::ranges::any_of(filter.values, isAbsentPseudonym))
            anonymizer = &lookupAnonymizer.emplace(engine.data(), AnonymizationLevel::All);
        messages << resolveDimensionFilter(filter, names, anonymizer);
    }
    return {std::move(view), messages};
}

ViewState resolveFiltersStrictly(const Document& document, ViewState view)
{
    ResolvedView resolved = resolveFilters(document, std::move(view));
    for (Filter& filter : resolved.view.filters) {
        const Field& field = getField(filter.key);
        if (filter.exclude && !hasNamedValues(field) &&
            (field.unit == Unit::Text || Anonymizer::isFieldRemoved(filter.key)))
            resolved.absentValueMessages << resolveColumnExclusion(filter, document, resolved.view.zone);
    }
    if (!resolved.absentValueMessages.isEmpty())
        throw InputError(resolved.absentValueMessages.join(u' ') + " Nothing was written.");
    return std::move(resolved.view);
}

} // namespace corehours
