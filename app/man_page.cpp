// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/man_page.h"

#include "app/help.h"
#include "app/invocation.h"
#include "model/presentation/charts/chart_catalogue.h"

namespace corehours {
namespace {

/// Returns `text` as complete lines, escaped so that roff interprets none as a request.
QString escapeRoffText(QString text)
{
    text.replace(u'\\', "\\e").replace(u'-', "\\-").replace(u'\'', "\\(aq").replace(u'`', "\\(ga");
    return "\\&" + text.trimmed().replace(u'\n', "\n\\&") + u'\n';
}

QString formatRoffTerm(const QString& term, const QString& description)
{
    return ".TP\n.B " + escapeRoffText(term) + escapeRoffText(description);
}

QString formatRoffOptions(const QList<QCommandLineOption>& options)
{
    QString text;
    for (const QCommandLineOption& option : options)
        text += formatRoffTerm(formatOptionSyntax(option), option.description());
    return text;
}

QString formatRoffCommand(const Command& command)
{
    QString text = ".SS " + command.name + u'\n' + escapeRoffText(command.summary) + formatRoffOptions(command.options);
    if (command.formatDetails)
        text += ".PP\n.nf\n" + escapeRoffText(command.formatDetails()) + ".fi\n";
    return text;
}

} // namespace

QString generateManPage()
{
    const Command window = makeWindowCommand();
    QString synopsis = ".SY corehours\n" + escapeRoffText(window.usage);
    QString commands;
    for (const Command& command : getCommands()) {
        synopsis += ".SY \"corehours " + command.name + "\"\n" + escapeRoffText(command.usage);
        commands += formatRoffCommand(command);
    }
    QString charts;
    for (const ChartDefinition& chart : getChartDefinitions())
        charts += formatRoffTerm(chart.id, chart.description);

    QString page = ".TH COREHOURS 1 \"\" \"corehours " COREHOURS_VERSION "\" \"User Commands\"\n"
                   ".SH NAME\ncorehours \\- Slurm accounting on the desktop\n";
    const auto addSection = [&page](const QString& title, const QString& body) {
        page += ".SH " + title + u'\n' + body;
    };
    addSection("SYNOPSIS", synopsis + ".YS\n.ad l\n.nh\n");
    addSection("DESCRIPTION", escapeRoffText(window.summary) + ".PP\n" + escapeRoffText(sourceHelp));
    addSection("OPTIONS", formatRoffOptions(getCommonOptions()));
    addSection("COMMANDS", escapeRoffText("The commands need no display, and take the options above too.") + commands);
    addSection("CHARTS", charts);
    addSection("EXIT STATUS", escapeRoffText(exitStatusHelp));
    addSection("SEE ALSO", escapeRoffText("sacct(1), sreport(1), and the manual, which F1 opens in the window."));
    return page;
}

} // namespace corehours
