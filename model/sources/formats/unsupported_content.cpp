// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/unsupported_content.h"

#include "model/data/dictionary.h"

#include <QRegularExpression>

namespace corehours {

UnsupportedContent describeUnsupportedContent(std::string_view head)
{
    if (head.contains('\0'))
        return {.description = "binary data"};
    const QString text = toQString(head);
    if (text.trimmed().isEmpty())
        return {.description = "empty"};

    static const QRegularExpression disabledPattern(
        "Slurm accounting storage is disabled|You are not running a supported accounting_storage plugin");
    if (disabledPattern.match(text).hasMatch())
        return {.description = "Slurm's message that the cluster keeps no accounting",
                .advice = "There are no jobs to export until its administrators set up slurmdbd. If slurm.conf has "
                          "JobCompType=jobcomp/filetxt, open the log at JobCompLoc instead."};

    static const std::pair<const char*, QRegularExpression> reports[] = {
        {"sreport", QRegularExpression(R"((Usage|Time) reported in |\bLogin[ |]+Proper Name\b|\bPLND Dow)")},
        {"sshare", QRegularExpression(R"(\b(RawShares|NormShares|RawUsage|EffectvUsage)\b)")},
        {"seff", QRegularExpression(R"((?m)^ *(CPU Efficiency|Job Wall-clock time): |^Job ID: \d+\s+Cluster: )")},
        {"squeue", QRegularExpression(R"(\bJOBID\b.{0,200}\bNODELIST\(REASON\))")},
    };
    for (const auto& [tool, pattern] : reports) {
        if (pattern.match(text).hasMatch())
            return {.description = QStringLiteral("a report from %1").arg(tool), .tool = tool};
    }
    static const QRegularExpression errorPattern(
        R"(\A\s*((sacct(mgr)?: (error|fatal): |\S+: sacct: command not found).{0,200}).*(\s+sacct(mgr)?: .*)*+\s*\z)");
    if (const QRegularExpressionMatch match = errorPattern.match(text); match.hasMatch())
        return {.description = "an error message", .advice = "The export failed with: " + match.captured(1).trimmed()};
    return {.description = "text of another kind", .isUnrecognizedText = true};
}

} // namespace corehours
