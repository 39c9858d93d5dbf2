// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/invocation.h"

#include "app/console.h"
#include "app/option_values.h"
#include "model/document/filter_resolution.h"
#include "model/query/caveats.h"
#include "model/query/numeric_condition.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

namespace corehours {

QList<QCommandLineOption> getCommonOptions()
{
    return {
        {"demo", "Use a generated year of a busy cluster."},
        {"from", "Start here: 2026-10-01 or 2026-10-01T14:30.", "DATE"},
        {"to", "End just before this: --to 2026-11-01 ends with October.", "DATE"},
        {"timezone",
         "The zone for reading and showing times, such as Europe/Amsterdam. Default: the zone that the data shows, "
         "else this computer's.",
         "ZONE"},
        {"where",
         "Keep the runs with one of these values, or leave them out with KEY!=V. Numbers and dates also take < <= > "
         ">=, "
         "as in 'timelimit>24h', 'alloc_mem>200G' or 'end>=2026-11-03'. May be repeated.",
         "KEY=V,V"},
        {"anonymize",
         "Replace users, groups, accounts and job ids with pseudonyms, and drop job names, comments and paths. "
         "--anonymize=users keeps the accounts' names. --anonymize=publish also replaces clusters, nodes, partitions "
         "and QoS, and blurs times.",
         "[=users|publish]"},
        {"cluster", "The cluster of files that name none.", "NAME"},
        {"fields",
         "sacct's fields for the columns of a file: in order (JobID,User,-,Elapsed), or by the names in its own header "
         "(job=JobID,run_time=Elapsed:seconds).",
         "NAME,..."},
        {"tls",
         "What the database must offer: TLS with a trusted certificate for its name (verify), TLS with any certificate "
         "(require), or nothing (off). Default: verify, except on loopback and sockets.",
         "verify|require|off"},
        {"tls-ca", "Trust this PEM certificate for the database, instead of the system's authorities.", "FILE"},
        {"verbose", "Log what is read, computed and written, and how long it takes, to standard error."},
        {QStringList{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
    };
}

Invocation::Invocation(const Command& command, const QStringList& arguments)
    : m_options(command.options + getCommonOptions())
{
    m_parser.addOptions(m_options);
    // QCommandLineParser has no optional values.
    QStringList normalizedArguments = QStringList("corehours") + arguments;
    std::ranges::replace(normalizedArguments, QStringLiteral("--anonymize"), QStringLiteral("--anonymize=all"));
    if (m_parser.parse(normalizedArguments))
        return;
    QStringList flags;
    for (const QCommandLineOption& option : m_options)
        flags << "--" + option.names().constLast();
    const QString unknownName = m_parser.unknownOptionNames().value(0);
    const QString suggestion = unknownName.size() > 1 ? suggestNearestName("--" + unknownName, flags) : QString();
    throw UsageError(suggestion.isEmpty() ? m_parser.errorText() : "Unknown option '" + unknownName + "'" + suggestion);
}

QString Invocation::getChoice(const QString& option) const
{
    const auto definition = std::ranges::find_if(
        m_options, [&](const QCommandLineOption& candidate) { return candidate.names().contains(option); });
    Q_ASSERT(definition != m_options.end());
    const QStringList choices = definition->valueName().split(u'|');
    if (!choices.contains(value(option)))
        throw UsageError(QString("invalid --%1 value '%2': expected %3 or %4%5")
                             .arg(option, value(option), choices.first(choices.size() - 1).join(", "), choices.last(),
                                  suggestNearestName(value(option), choices)));
    return value(option);
}

void Invocation::validateOptions() const
{
    for (const QString& argument : m_parser.positionalArguments())
        parseSourceArgument(argument);
    if (hasOption("tls") && parseTlsOption(getChoice("tls")) != DatabaseLogin::Tls::Verify && hasOption("tls-ca"))
        throw UsageError("--tls-ca requires --tls verify, but got --tls " + value("tls"));
    applyViewOptions(makeProvisionalView());
    getAnonymizationLevel();
}

AnonymizationLevel Invocation::getAnonymizationLevel() const
{
    if (!hasOption("anonymize"))
        return AnonymizationLevel::Off;
    for (const AnonymizationChoice& choice : getAnonymizationChoices()) {
        if (choice.level != AnonymizationLevel::Off && choice.optionValue == value("anonymize"))
            return choice.level;
    }
    throw UsageError("invalid --anonymize value '" + value("anonymize") +
                     "': expected --anonymize, --anonymize=users or --anonymize=publish" +
                     suggestNearestName(value("anonymize"), {"users", "publish"}));
}

QStringList Invocation::getListValues(const QString& option) const
{
    QStringList items;
    for (const QString& item : values(option).join(u',').split(u',', Qt::SkipEmptyParts))
        items.append(item.trimmed());
    return items;
}

std::vector<Source> Invocation::resolveSources() const
{
    std::vector<Source> result;
    for (const QString& argument : m_parser.positionalArguments()) {
        result.push_back(parseSourceArgument(argument));
        if (result.back().kind == Source::Kind::Database)
            completeDatabaseSource(result.back());
    }
    if (hasOption("demo"))
        result.push_back({Source::Kind::Demo});
    return result;
}

LoadOptions Invocation::getLoadOptions() const
{
    LoadOptions options;
    if (hasOption("timezone"))
        options.zone = parseZoneName(value("timezone"));
    options.cluster = value("cluster");
    options.fields = getListValues("fields");
    return options;
}

Document Invocation::loadDocument() const
{
    LoadRequest request{LoadRequest::Kind::Open, resolveSources(), getLoadOptions(), getAnonymizationLevel()};
    if (request.sources.empty())
        throw UsageError("missing SOURCE argument: specify a SOURCE or --demo");
    std::optional<ProgressLine> progress(std::in_place);
    request.options.progress = [&](double fraction, const QString& activity) { progress->show(fraction, activity); };
    request.options.requestPassword = [&](const DatabaseLogin& login) {
        progress.emplace(); // erases the line
        return promptForPassword(QString("Password for %1@%2: ").arg(login.user, login.host));
    };
    Document document;
    document.applyLoad(executeLoad(request));
    progress.reset();
    document.restoreSite();
    printImportReport(document.engine()->data().sources);
    return document;
}

ViewState Invocation::makeRequestedView(const Document& document, DefaultRange defaultRange) const
{
    ViewState view = document.defaultView();
    if (defaultRange == DefaultRange::Unbounded)
        view.range = {};
    view = applyViewOptions(view);
    if (const QString note = document.names().describeRemovedFilters(view); !note.isEmpty())
        throw UsageError(note + ": --anonymize drops it, so --where cannot use it");
    if (hasOption("from") || hasOption("to")) {
        if (const QString caveat = getCoverageCaveat({*document.engine(), document.names().toDisplay(view)});
            !caveat.isEmpty())
            printDiagnostic(caveat + u'.');
    }
    return view;
}

ViewState Invocation::makeView(const Document& document, DefaultRange defaultRange) const
{
    const ResolvedView resolved = resolveFilters(document, makeRequestedView(document, defaultRange));
    std::ranges::for_each(resolved.absentValueMessages, printDiagnostic);
    return document.names().toDisplay(resolved.view);
}

ViewState Invocation::applyViewOptions(ViewState view) const
{
    if (hasOption("timezone"))
        view.zone = parseZoneName(value("timezone"));
    TimeRange requestedRange;
    if (hasOption("from"))
        view.range.from = requestedRange.from = parseTypedTimestamp(value("from"), view.zone);
    if (hasOption("to"))
        view.range.to = requestedRange.to = parseTypedTimestamp(value("to"), view.zone);
    if (requestedRange.isEmpty())
        throw UsageError("empty range: --to '" + value("to") + "' is exclusive and must be later than --from '" +
                         value("from") + "'");
    if (view.range.isEmpty())
        view.range = requestedRange;
    for (const QString& condition : values("where"))
        addCondition(view, condition);
    return view;
}

ViewState Invocation::makeProvisionalView()
{
    ViewState view;
    view.zone = QTimeZone::systemTimeZone();
    return view;
}

void Invocation::completeDatabaseSource(Source& source) const
{
    DatabaseLogin& login = source.login;
    if (hasOption("tls"))
        login.tls = parseTlsOption(getChoice("tls"));
    login.tlsCaFile = value("tls-ca");
    login.password = qEnvironmentVariable("MYSQL_PWD");
    source.needsPassword = !qEnvironmentVariableIsSet("MYSQL_PWD");
}

} // namespace corehours
