// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/policy/policy_cells.h"

#include "model/slurm/values.h"
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/node_values.h"

#include <QRegularExpression>

namespace corehours {

bool hasLimitColumn(const QStringList& columnNames)
{
    static const QRegularExpression limitPattern(QStringLiteral("(GRP|MAX)(TRES|JOBS|SUBMIT|WALL)[A-Z]*"));
    return columnNames.indexOf(limitPattern) >= 0;
}

void RepeatedAssociationCheck::addRow(const TextTable::Row& row, const QStringList& names, SourceInfo& source)
{
    if (!m_names.insert(names).second)
        source.addNote(ImportNote::Severity::Warning,
                       "the row replaces an earlier one for the same account and user. If they differ by partition, "
                       "export the Partition column too",
                       formatLineLocation(row.lineIndex));
}

void PolicyCellParser::reportCell(const QString& cell, ColumnNames columnNames) const
{
    const QString reason = cell.endsWith('+') ? QStringLiteral("a value of %1 is truncated with +. Export it with -P")
                                              : QStringLiteral("a value of %1 is malformed and was ignored");
    m_source.addNote(ImportNote::Severity::Warning, reason.arg(*columnNames.begin()),
                     formatLineLocation(m_row.lineIndex));
}

Count PolicyCellParser::parseCount(ColumnNames columnNames) const
{
    const QString cell = m_row[columnNames];
    const Count count = parseNodeNumber(cell);
    if (!isKnown(count) && !cell.isEmpty())
        reportCell(cell, columnNames);
    return count;
}

double PolicyCellParser::parseDouble(ColumnNames columnNames) const
{
    QString cell = m_row[columnNames];
    bool isNumber = false;
    const double value = cell.replace(',', '.').toDouble(&isNumber); // a spreadsheet may write a decimal comma
    if (isNumber && value >= 0)
        return value;
    if (!cell.isEmpty())
        reportCell(cell, columnNames);
    return unknown<double>;
}

double PolicyCellParser::parseLargeCount(ColumnNames columnNames) const
{
    const QString ungrouped = removeDigitGrouping(m_row[columnNames]);
    bool isInteger = false;
    const qulonglong count = ungrouped.toULongLong(&isInteger);
    return isInteger ? double(count) : parseDouble(columnNames);
}

Seconds PolicyCellParser::parseWallTime(ColumnNames columnNames) const
{
    const QString cell = m_row[columnNames];
    if (cell.isEmpty())
        return unknown<Seconds>;
    // Zero is a limit here, whereas parseTimeLimit() treats it as unknown.
    const std::string text = cell.toStdString();
    const Seconds seconds = parseDuration(text) == 0 ? 0 : parseTimeLimit(text).value_or(unknown<Seconds>);
    if (!isKnown(seconds))
        reportCell(cell, columnNames);
    return seconds < partitionTimeLimit ? seconds : unknown<Seconds>;
}

QStringList PolicyCellParser::parseList(ColumnNames columnNames) const
{
    const QString cell = m_row[columnNames];
    QStringList items = QString(cell).remove(' ').split(',', Qt::SkipEmptyParts);
    if (cell.endsWith('+')) {
        reportCell(cell, columnNames);
        items.removeLast();
    }
    return items;
}

QString PolicyCellParser::parseTresList(ColumnNames columnNames) const
{
    static const QRegularExpression itemPattern(QStringLiteral(R"(\A([^=]++)=(\d++(?:\.\d++)?+[KMGTPkmgtp]?+)\z)"));
    QStringList items;
    for (const QString& item : parseList(columnNames)) {
        if (const QRegularExpressionMatch match = itemPattern.match(item); match.hasMatch())
            items << match.captured(1).toLower() + '=' + match.captured(2).toUpper();
        else
            reportCell(item, columnNames);
    }
    return items.join(',');
}

Limits PolicyCellParser::parseLimits() const
{
    // A fixed-width header is cut to its column's width, as in GrpTRESRunMin.
    return {
        .grpTres = parseTresList({"GRPTRES"}),
        .grpTresMinutes = parseTresList({"GRPTRESMINS"}),
        .grpTresRunMinutes = parseTresList({"GRPTRESRUNMINS", "GRPTRESRUNMIN"}),
        .grpJobs = parseCount({"GRPJOBS"}),
        .grpSubmitJobs = parseCount({"GRPSUBMIT"}),
        .grpWall = parseWallTime({"GRPWALL"}),
        .maxTresPerJob = parseTresList({"MAXTRES"}),
        .maxTresPerNode = parseTresList({"MAXTRESPERNODE"}),
        .maxTresMinutesPerJob = parseTresList({"MAXTRESMINS"}),
        .maxWallPerJob = parseWallTime({"MAXWALL"}),
        .maxTresPerUser = parseTresList({"MAXTRESPU"}),
        .maxTresRunMinutesPerUser = parseTresList({"MAXTRESRUNMINSPU"}),
        .maxJobsPerUser = parseCount({"MAXJOBSPU", "MAXJOBS"}),
        .maxSubmitJobsPerUser = parseCount({"MAXSUBMITPU", "MAXSUBMIT"}),
        .maxTresPerAccount = parseTresList({"MAXTRESPA"}),
        .maxTresRunMinutesPerAccount = parseTresList({"MAXTRESRUNMINSPA"}),
        .maxJobsPerAccount = parseCount({"MAXJOBSPA"}),
        .maxSubmitJobsPerAccount = parseCount({"MAXSUBMITPA"}),
    };
}

} // namespace corehours
