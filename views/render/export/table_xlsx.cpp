// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/table_xlsx.h"

#include "model/data/utc_offset_cache.h"
#include "model/presentation/tables/table_text_writer.h"
#include "model/support/errors.h"
#include "model/support/unlinked_file.h"
#include "views/render/export/xml_text.h"

#include <QDir>
#include <QFile>

#include <xlsxwriter.h>

#include <cerrno>
#include <cmath>

namespace corehours {
namespace {

[[noreturn]] void throwWorkbookError(const QString& cause)
{
    throw InputError("The XLSX workbook could not be created: " + cause);
}

/// libxlsxwriter does not check the writes to its temporary files, so errno is the only sign of a full disk.
template <class Call>
void callXlsxWriter(Call call)
{
    errno = 0;
    const lxw_error error = call();
    if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT)
        throwWorkbookError("no disk space is left for its temporary files");
    if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        throwWorkbookError("a string exceeds the cell limit of 32,767 characters. Save as CSV instead");
    if (error != LXW_NO_ERROR)
        throwWorkbookError(QString::fromUtf8(lxw_strerror(error)));
}

const char* getXlsxNumberFormat(Unit unit)
{
    switch (unit) {
    case Unit::Text:
        return "@";
    case Unit::Identifier:
        return "0";
    case Unit::Count:
    case Unit::Seconds:
    case Unit::Bytes:
        return "#,##0";
    case Unit::Ratio:
        return "0.0%";
    case Unit::Time:
        return "yyyy-mm-dd hh:mm:ss";
    default:
        return "#,##0.00";
    }
}

class XlsxWorkbook {
public:
    XlsxWorkbook(const QString& path, const TableSource& table)
        : m_table(table), m_schema(table.read(0, 0)), m_offsets(table.zone)
    {
        QByteArray encodedDirectory = QFile::encodeName(QDir::tempPath());
        lxw_workbook_options options = {};
        options.constant_memory = LXW_TRUE;
        options.tmpdir = encodedDirectory.data();
        m_workbook.reset(workbook_new_opt(QFile::encodeName(path).constData(), &options));
        if (!m_workbook)
            throw std::bad_alloc();
        m_headerFormat = workbook_add_format(m_workbook.get());
        format_set_bold(m_headerFormat);
        format_set_bottom(m_headerFormat, LXW_BORDER_THIN);
        for (const ResultColumn& column : m_schema.columns) {
            m_formats.push_back(workbook_add_format(m_workbook.get()));
            format_set_num_format(m_formats.back(), getXlsxNumberFormat(column.unit));
        }
    }

    void addSheet(const QString& name, std::size_t firstRow, std::size_t rowCount, const std::stop_token& stop)
    {
        constexpr std::size_t chunkRowCount = 4096;
        m_sheet = workbook_add_worksheet(m_workbook.get(), name.toUtf8().constData());
        if (!m_sheet)
            throwWorkbookError("its temporary files could not be opened");
        writeHeader(rowCount);
        for (std::size_t rowOffset = 0; rowOffset < rowCount; rowOffset += chunkRowCount) {
            throwIfStopped(stop);
            const ResultTable chunk = m_table.read(firstRow + rowOffset, std::min(chunkRowCount, rowCount - rowOffset));
            for (std::size_t row = 0; row < chunk.rowCount(); ++row) {
                for (std::size_t column = 0; column < chunk.columns.size(); ++column)
                    callXlsxWriter([&] { return writeCell(1 + rowOffset + row, column, chunk.columns[column], row); });
            }
        }
    }

    void close()
    {
        callXlsxWriter([&] { return workbook_close(m_workbook.release()); });
    }

private:
    void writeHeader(std::size_t rowCount)
    {
        for (std::size_t i = 0; i < m_schema.columns.size(); ++i) {
            const QString title = encodeSpreadsheetString(formatTitleWithUnit(m_schema.columns[i], m_table.zone));
            const double width =
                std::clamp(double(title.size()) + 4, m_schema.columns[i].unit == Unit::Time ? 20.0 : 16.0, 60.0);
            worksheet_set_column(m_sheet, i, i, width, nullptr);
            callXlsxWriter(
                [&] { return worksheet_write_string(m_sheet, 0, i, qUtf8Printable(title), m_headerFormat); });
        }
        worksheet_freeze_panes(m_sheet, 1, 0);
        if (!m_schema.columns.empty())
            worksheet_autofilter(m_sheet, 0, 0, rowCount, m_schema.columns.size() - 1);
    }

    lxw_error writeCell(lxw_row_t sheetRow, lxw_col_t sheetColumn, const ResultColumn& column, std::size_t row)
    {
        constexpr double daysFrom1900To1970 = 25569;
        lxw_format* format = m_formats[sheetColumn];
        if (const QString* text = findCellText(column, row))
            return worksheet_write_string(m_sheet, sheetRow, sheetColumn,
                                          qUtf8Printable(encodeSpreadsheetString(*text)), format);
        if (column.unit == Unit::Text || !std::isfinite(column.numbers[row]))
            return LXW_NO_ERROR;
        double number = column.numbers[row];
        if (column.unit == Unit::Time)
            number = (number + m_offsets.getOffset(Time(number))) / secondsPerDay + daysFrom1900To1970;
        return worksheet_write_number(m_sheet, sheetRow, sheetColumn, number, format);
    }

    const TableSource& m_table;
    ResultTable m_schema;
    UtcOffsetCache m_offsets;
    // workbook_close is the only way to release the library's temporary files.
    std::unique_ptr<lxw_workbook, decltype(&workbook_close)> m_workbook{nullptr, workbook_close};
    lxw_worksheet* m_sheet = nullptr;
    lxw_format* m_headerFormat = nullptr;
    std::vector<lxw_format*> m_formats;
};

} // namespace

void writeXlsx(const TableSource& table, QIODevice& device, const std::stop_token& stop, std::size_t rowsPerSheet)
{
    // The library writes only to a path. It unlinks its own temporary files as it creates them.
    UnlinkedFile file;
    XlsxWorkbook workbook(file.descriptorPath(), table);
    const std::size_t sheetCount = std::max<std::size_t>(1, (table.rowCount + rowsPerSheet - 1) / rowsPerSheet);
    for (std::size_t sheetIndex = 0; sheetIndex < sheetCount; ++sheetIndex) {
        const std::size_t firstRow = sheetIndex * rowsPerSheet;
        const QString name =
            sheetCount == 1 ? QString("Table") : QString("Part %1 of %2").arg(sheetIndex + 1).arg(sheetCount);
        workbook.addSheet(name, firstRow, std::min(rowsPerSheet, table.rowCount - firstRow), stop);
    }
    workbook.close();

    throwIfStopped(stop);
    const uchar* bytes = file.map(0, file.size());
    if (!bytes)
        throwWorkbookError(file.errorString());
    device.write(reinterpret_cast<const char*>(bytes), file.size());
}

} // namespace corehours
