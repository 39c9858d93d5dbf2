// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/help.h"

#include "app/invocation.h"

namespace corehours {
namespace {

/// Returns `prefix` followed by `text`, wrapped at 80 columns and indented by the width of `prefix`.
QString formatHangingParagraph(const QString& prefix, const QString& text)
{
    constexpr qsizetype lineWidth = 80;
    QString lines;
    QString line = prefix;
    for (const QString& token : text.split(u' ')) {
        if (line.size() > prefix.size() && line.size() + token.size() >= lineWidth)
            lines += std::exchange(line, QString(prefix.size(), u' ')) + u'\n';
        line += u' ' + token;
    }
    return lines + line + u'\n';
}

QString formatOptionList(const QString& heading, const QList<QCommandLineOption>& options)
{
    constexpr qsizetype nameWidth = 24;
    QString text = options.isEmpty() ? QString() : u'\n' + heading + ":\n";
    for (const QCommandLineOption& option : options) {
        QString prefix = "  " + formatOptionSyntax(option);
        if (prefix.size() >= nameWidth)
            text += std::exchange(prefix, {}) + u'\n';
        text += formatHangingParagraph(prefix.leftJustified(nameWidth), option.description());
    }
    return text;
}

} // namespace

QString formatOptionSyntax(const QCommandLineOption& option)
{
    QStringList names;
    for (const QString& name : option.names())
        names.append((name.size() == 1 ? "-" : "--") + name);
    return (names.join(", ") + (option.valueName().startsWith(u'[') ? "" : " ") + option.valueName()).trimmed();
}

QString formatCommandHelp(const Command& command)
{
    QString text = QStringList{"Usage: corehours", command.name, command.usage}.join(u' ').replace("  ", " ");
    text += "\n\n" + command.summary + "\n\n" + sourceHelp;
    text += formatOptionList("Options", command.options) + formatOptionList("Common options", getCommonOptions());
    if (command.formatDetails)
        text += u'\n' + command.formatDetails();
    return text + "\nExit status: " + exitStatusHelp;
}

QString formatCommandList()
{
    QString text;
    for (const Command& command : getCommands())
        text += formatHangingParagraph(("  " + command.name).leftJustified(11), command.summary);
    return text;
}

QString formatKeyList(const QString& heading, bool (Field::*predicate)() const)
{
    return heading + ":\n" + formatHangingParagraph(" ", listFieldKeys(predicate).join(u' ')) + u'\n';
}

} // namespace corehours
