// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/sacctmgr_cells.h"
#include "model/sources/formats/policy/policy_cells.h"
#include "model/sources/formats/policy/policy_files.h"

namespace corehours {
namespace {

bool isAssociationHeader(const QStringList& columnNames)
{
    return columnNames.contains("ACCOUNT") && !columnNames.contains("JOBID") &&
           (columnNames.contains("PARENTNAME") || columnNames.contains("PARNAME") || columnNames.contains("SHARE") ||
            hasLimitColumn(columnNames));
}

/// Version 0.1.0's export assistant and manual asked for exactly these columns with `WithDeleted`.
bool hasUnmarkedDeletions(const TextTable& table)
{
    return table.columnNames() == QStringList{"CLUSTER", "ACCOUNT", "USER", "PARTITION", "PARENTNAME", "SHARE"};
}

/// Deletion resets an association's shares to 1, and `root` cannot be deleted.
bool isIndistinguishableFromDeleted(const Association& association)
{
    return association.shares == 1 &&
           (association.account != "root" || (!association.user.isEmpty() && association.user != "root"));
}

Association parseAssociation(const TextTable::Row& row, const ReadContext& context)
{
    const PolicyCellParser parser(row, context.builder.currentSource());
    const QString user = row[{"USER"}];
    const bool usesParentShares = row[{"SHARE"}].compare("parent", Qt::CaseInsensitive) == 0;
    return {.cluster = getRowCluster(row, context),
            .account = row[{"ACCOUNT"}],
            .user = user,
            .parent = user.isEmpty() ? row[{"PARENTNAME", "PARNAME"}] : QString(),
            .shares = usesParentShares ? unknown<Count> : parser.parseCount({"SHARE"}),
            .isDeleted = row[{"FLAGS"}].contains("Deleted", Qt::CaseInsensitive),
            .id = parser.parseCount({"ID"}),
            .partition = row[{"PARTITION"}],
            .limits = parser.parseLimits(),
            .qosNames = parser.parseList({"QOS"}),
            .usesParentShares = usesParentShares};
}

} // namespace

bool isAssociationList(std::string_view head)
{
    return TextTable::containsHeader(head, isAssociationHeader);
}

void readAssociationList(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacctmgr show assoc");
    const TextTable table(readClusterLines(bytes, source), isAssociationHeader);
    const bool mayHaveDeletedRows = hasUnmarkedDeletions(table);
    if (mayHaveDeletedRows)
        source.addNote(ImportNote::Severity::Notice,
                       "the list does not tell former members from current ones, so members without jobs and fair "
                       "shares may not be shown. Run the export assistant's command again");
    bool needsParentNote = false, hasAnyParent = false;
    RepeatedAssociationCheck repeatCheck;
    table.forEachRow(source, [&](const TextTable::Row& row) {
        Association association = parseAssociation(row, context);
        association.mayBeDeleted = mayHaveDeletedRows && isIndistinguishableFromDeleted(association);
        hasAnyParent = hasAnyParent || !association.parent.isEmpty();
        needsParentNote = needsParentNote || !association.isDeleted;
        const QStringList names{association.cluster, association.account, association.user, association.partition};
        repeatCheck.addRow(row, names, source);
        if (association.account.isEmpty())
            source.addNote(ImportNote::Severity::Skipped, "the Account field is empty",
                           formatLineLocation(row.lineIndex));
        else if (hasTruncatedCell(names) || hasTruncatedCell({association.parent}))
            source.addNote(ImportNote::Severity::Skipped, truncatedNameReason, formatLineLocation(row.lineIndex));
        else
            context.builder.metadata().associations.push_back(std::move(association));
    });
    if (needsParentNote && !hasAnyParent)
        source.addNote(ImportNote::Severity::Notice,
                       "no account has a parent. The account tree requires the ParentName column");
}

} // namespace corehours
