// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/option_values.h"

#include "model/query/field.h"
#include "model/query/numeric_condition.h"
#include "model/slurm/host_list.h"
#include "model/support/errors.h"
#include "model/support/time_zone_names.h"

#include <QRegularExpression>

namespace corehours {
namespace {

QStringList parseFilterValues(const QString& key, const QString& text)
{
    if (key == "node" && text.contains(u'[')) {
        const auto hosts = expandHosts(text.toStdString());
        if (!hosts)
            throw UsageError("invalid host list '" + text + "' in --where");
        QStringList values;
        for (const std::string& host : *hosts)
            values.append(QString::fromStdString(host));
        return values;
    }
    // A comma between brackets belongs to a host list or a task list.
    static const QRegularExpression comma(R"(,(?![^\[]*\]))");
    return text.split(comma);
}

} // namespace

QTimeZone parseZoneName(const QString& name)
{
    const QTimeZone zone = findTimeZone(name);
    if (!zone.isValid())
        throw UsageError(describeInvalidTimeZone(name));
    return zone;
}

DatabaseLogin::Tls parseTlsOption(const QString& name)
{
    return name == "verify"    ? DatabaseLogin::Tls::Verify
           : name == "require" ? DatabaseLogin::Tls::Require
                               : DatabaseLogin::Tls::Off;
}

void validateGroupKey(const QString& option, const QString& key)
{
    getFieldWithRole(
        key, [](const Field& field) { return field.isDimension() && field.dimensionSource != DimensionSource::Time; },
        "a dimension other than a period, such as user or partition, which --" + option + " requires");
}

void addCondition(ViewState& view, const QString& text)
{
    static const QRegularExpression pattern(R"(^(\w+)\s*(!=|<=|>=|=|<|>)\s*(.*)$)",
                                            QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        throw UsageError("invalid --where value '" + text + "': expected KEY=VALUE,VALUE or KEY!=VALUE");
    const Field& field = getFieldWithRole(
        match.captured(1), [](const Field& candidate) { return candidate.isColumn() || candidate.isDimension(); },
        "a valid --where key: an aggregate measure cannot filter runs");
    const QString relation = match.captured(2);
    if (field.unit != Unit::Text)
        view.brushes.push_back(parseNumericCondition(field, relation, match.captured(3), view.zone));
    else if (relation == "=" || relation == "!=")
        view.filters.push_back({field.key, parseFilterValues(field.key, match.captured(3)), relation == "!="});
    else
        throw UsageError("invalid --where operator '" + relation + "' for the text field " + field.key +
                         ": expected = or !=");
}

} // namespace corehours
