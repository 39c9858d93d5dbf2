// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/sacctmgr_cells.h"
#include "model/sources/formats/policy/policy_cells.h"
#include "model/sources/formats/policy/policy_files.h"

#include <algorithm>
#include <array>

namespace corehours {
namespace {

bool isShareHeader(const QStringList& columnNames)
{
    return columnNames.contains("ACCOUNT") && !columnNames.contains("JOBID") &&
           std::ranges::any_of(std::array{"RAWSHARES", "RAWUSAGE", "LEVELFS", "EFFECTVUSAGE", "GRPTRESRAW"},
                               [&](const char* name) { return columnNames.contains(name); });
}

ShareSample parseShareSample(const TextTable::Row& row, const QString& cluster, SourceInfo& source)
{
    const PolicyCellParser parser(row, source);
    const bool usesParentShares = row[{"RAWSHARES"}].compare("parent", Qt::CaseInsensitive) == 0;
    return {.cluster = row[{"CLUSTER"}].isEmpty() ? cluster : row[{"CLUSTER"}],
            .account = row[{"ACCOUNT"}],
            .user = row[{"USER"}],
            .partition = row[{"PARTITION"}],
            .shares = usesParentShares ? unknown<Count> : parser.parseCount({"RAWSHARES"}),
            .rawUsage = parser.parseLargeCount({"RAWUSAGE"}),
            .levelFs = parser.parseDouble({"LEVELFS"}),
            .fairShare = parser.parseDouble({"FAIRSHARE"}),
            .usedTresMinutes = parser.parseTresList({"GRPTRESRAW"})};
}

} // namespace

bool isShareList(std::string_view head)
{
    return TextTable::containsHeader(head, isShareHeader);
}

void readShareList(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sshare");
    QString cluster = context.options.cluster;
    RepeatedAssociationCheck repeatCheck;
    const auto addSample = [&](const TextTable::Row& row) {
        ShareSample sample = parseShareSample(row, cluster, source);
        const QStringList names{sample.cluster, sample.account, sample.user, sample.partition};
        repeatCheck.addRow(row, names, source);
        if (sample.account.isEmpty())
            source.addNote(ImportNote::Severity::Skipped, "the Account field is empty",
                           formatLineLocation(row.lineIndex));
        else if (hasTruncatedCell(names))
            source.addNote(ImportNote::Severity::Skipped, "a name is truncated with +. Run sshare with -P",
                           formatLineLocation(row.lineIndex));
        else
            context.builder.metadata().shareSamples.push_back(std::move(sample));
    };
    // `sshare --clusters` prints this line above each cluster's table.
    const auto consumeClusterLine = [&cluster](const QString& line) {
        if (!line.startsWith("CLUSTER: "))
            return false;
        cluster = line.section(' ', 1).trimmed();
        return true;
    };
    TextTable(readClusterLines(bytes, source), isShareHeader).forEachRow(source, addSample, consumeClusterLine);
}

} // namespace corehours
