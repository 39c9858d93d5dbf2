// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/table_export.h"

#include "model/presentation/tables/table_text_writer.h"
#include "model/support/errors.h"
#include "model/support/save_file.h"
#include "views/render/export/table_xlsx.h"

#include <QLocale>

namespace corehours {
namespace {

bool hasXlsxSuffix(const QString& path)
{
    return path.endsWith(".xlsx", Qt::CaseInsensitive);
}

} // namespace

bool hasTableFileSuffix(const QString& path)
{
    return hasXlsxSuffix(path) || path.endsWith(".csv", Qt::CaseInsensitive);
}

void validateTableFileName(const QString& path)
{
    if (!hasTableFileSuffix(path))
        throw UsageError(path + ": unsupported table file suffix; expected .csv or .xlsx");
}

QString saveTable(const TableSource& table, const QString& path, const std::stop_token& stop)
{
    validateTableFileName(path);
    saveFile(path, [&](QIODevice& file) {
        const auto write = [&](QByteArrayView text) { file.write(text.data(), text.size()); };
        if (hasXlsxSuffix(path))
            writeXlsx(table, file, stop);
        else
            writeTable(table, TextFormat::SpreadsheetCsv, write, stop);
    });
    if (!hasXlsxSuffix(path) || table.rowCount <= maxRowsPerSheet)
        return {};
    return QObject::tr("The table's %1 rows are more than a sheet holds, so it goes on in further sheets.")
        .arg(QLocale(QLocale::English).toString(qulonglong(table.rowCount)));
}

} // namespace corehours
