// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/table_output.h"

#include "app/console.h"
#include "model/query/caveats.h"
#include "model/query/usage_sources.h"
#include "model/support/errors.h"
#include "views/render/export/table_export.h"

namespace corehours {

QList<QCommandLineOption> TableOutput::options()
{
    return {
        {"format", "csv (the default) or json, both exact; or text, rounded and aligned.", "csv|json|text", "csv"},
        {QStringList{"o", "output"}, "Save a .csv or .xlsx file for a spreadsheet, instead of printing.", "FILE"},
    };
}

TableOutput::TableOutput(const Invocation& invocation) : m_path(invocation.value("output"))
{
    const QString format = invocation.getChoice("format");
    if (format == "json")
        m_format = TextFormat::Json;
    else if (format == "text")
        m_format = TextFormat::Aligned;

    if (!invocation.hasOption("output"))
        return;
    validateTableFileName(m_path);
    if (m_format != TextFormat::Csv)
        throw UsageError("--format " + format + " cannot be combined with -o: the file suffix determines the format");
}

void TableOutput::write(const TableSource& table, const QString& emptyMessage) const
{
    if (m_path.isEmpty())
        writeTable(table, m_format, writeStdout);
    else if (const QString notice = saveTable(table, m_path); !notice.isEmpty())
        printDiagnostic(notice);
    if (table.rowCount == 0)
        printDiagnostic(emptyMessage);
}

void validateDistinctKeys(const QStringList& keys)
{
    for (const QString& key : keys) {
        if (keys.count(key) > 1)
            throw UsageError("key '" + key + "' is specified twice");
    }
}

void warnAboutFallbacks(const QueryContext& context, const QStringList& keys)
{
    for (const QString& caveat : getFallbackCaveats(context, keys))
        printDiagnostic(caveat + u'.');
}

void warnAboutMissingInputs(const QueryEngine& engine, const Field& field)
{
    if (const QStringList missing = findMissingInputs(engine, field); !missing.isEmpty())
        printDiagnostic(QString("%1 is unknown: it needs %2.").arg(field.key, missing.join(", ")));
}

void printUsageSourceCaveats(const QueryContext& context, const QStringList& keys)
{
    for (const QString& caveat : getUsageSourceCaveats(context, keys))
        printDiagnostic(caveat + u'.');
}

} // namespace corehours
