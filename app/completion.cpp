// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/completion.h"

#include "app/help.h"
#include "app/invocation.h"
#include "model/presentation/charts/chart_catalogue.h"

namespace corehours {
namespace {

QStringList listConditionPrefixes()
{
    QStringList prefixes = listFieldKeys(&Field::isDimension) + listFieldKeys(&Field::isColumn);
    for (QString& prefix : prefixes)
        prefix += u'=';
    return prefixes;
}

/// Returns every `KEY=VALUE` option setting of the charts named in `arguments`.
QStringList listSettingsOfNamedCharts(const QStringList& arguments)
{
    QStringList settings;
    for (const ChartDefinition& chart : getChartDefinitions()) {
        if (arguments.contains(chart.id) || arguments.contains("--chart=" + chart.id))
            settings << listChartSettings(chart);
    }
    return settings;
}

QStringList listOptionValues(const QCommandLineOption& option, const QStringList& arguments)
{
    const QString name = option.names().constLast();
    if (option.valueName().contains(u'|'))
        return option.valueName().remove("[=").remove(u']').split(u'|');
    if (name == "by" || name == "color-by")
        return listFieldKeys(&Field::isDimension);
    if (name == "measures" || name == "changed")
        return listFieldKeys(&Field::isMeasure);
    if (name == "columns")
        return listFieldKeys(&Field::isColumn);
    if (name == "where")
        return listConditionPrefixes();
    if (name == "chart")
        return listChartIds();
    if (name == "option")
        return listSettingsOfNamedCharts(arguments);
    if (name == "timezone")
        return QString::fromUtf8(QTimeZone::availableTimeZoneIds().join(' ')).split(u' ');
    return {};
}

/// `prefix` is the part of the argument before the value.
QStringList completeOptionValue(const QCommandLineOption& option, const QStringList& arguments, QString prefix,
                                const QString& partialArgument)
{
    if (option.valueName().endsWith(",...") && partialArgument.contains(u','))
        prefix = partialArgument.left(partialArgument.lastIndexOf(u',') + 1);
    QStringList values = listOptionValues(option, arguments);
    for (QString& value : values)
        value.prepend(prefix);
    return values;
}

QStringList listCompletionCandidates(const QStringList& precedingArguments, const QString& partialArgument)
{
    const auto it = std::ranges::find(getCommands(), precedingArguments.value(0), &Command::name);
    const Command command = it == getCommands().end() ? makeWindowCommand() : *it;

    QStringList flags;
    for (const QCommandLineOption& option : command.options + getCommonOptions()) {
        const QString flag = "--" + option.names().constLast();
        const bool needsValue = !option.valueName().isEmpty() && !option.valueName().startsWith(u'[');
        if (needsValue && precedingArguments.endsWith(flag))
            return completeOptionValue(option, precedingArguments, {}, partialArgument);
        if (partialArgument.startsWith(flag + u'='))
            return completeOptionValue(option, precedingArguments, flag + u'=', partialArgument);
        flags.append(flag);
    }
    if (partialArgument.startsWith(u'-'))
        return flags;

    QStringList names;
    if (precedingArguments.isEmpty() || precedingArguments == QStringList("help")) {
        for (const Command& subcommand : getCommands())
            names.append(subcommand.name);
    }
    return names;
}

} // namespace

QStringList getCompletions(QStringList arguments)
{
    const QString partialArgument = arguments.isEmpty() ? QString() : arguments.takeLast();
    QStringList candidates = listCompletionCandidates(arguments, partialArgument);
    candidates.removeIf([&](const QString& candidate) { return !candidate.startsWith(partialArgument); });
    candidates.removeDuplicates();
    return candidates;
}

} // namespace corehours
