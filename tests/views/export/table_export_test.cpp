// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/scalars.h"
#include "model/support/errors.h"
#include "tests/support/suite.h"
#include "views/render/export/table_export.h"
#include "views/render/export/table_xlsx.h"
#include "views/widgets/table_actions.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

#include <archive.h>
#include <archive_entry.h>

#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/resource.h>
#endif

namespace corehours::test {

class TableExportTest : public QObject {
    Q_OBJECT

    static QByteArray readZipEntry(const QByteArray& zip, const QByteArray& name)
    {
        const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
        archive_read_support_format_zip(reader.get());
        archive_read_open_memory(reader.get(), zip.data(), zip.size());
        for (archive_entry* entry = nullptr; archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK;) {
            if (name == archive_entry_pathname(entry)) {
                QByteArray content(archive_entry_size(entry), '\0');
                archive_read_data(reader.get(), content.data(), content.size());
                return content;
            }
        }
        return {};
    }

    /// Returns the cells of `sheet` by cell reference, each as `t:` and a string, `v:` and a number, or `f:` and a
    /// formula.
    static QMap<QString, QString> readSheetCells(const QByteArray& workbook, int sheet)
    {
        QMap<QString, QString> cells;
        QString reference;
        QXmlStreamReader xml(readZipEntry(workbook, "xl/worksheets/sheet" + QByteArray::number(sheet) + ".xml"));
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            const QString tag = xml.name().toString();
            if (tag == "c")
                reference = xml.attributes().value("r").toString();
            else if (tag == "t" || tag == "v" || tag == "f")
                cells[reference] += tag + ':' + xml.readElementText();
        }
        return xml.hasError() ? QMap<QString, QString>() : cells;
    }

    static QByteArray makeWorkbook(const TableSource& table, std::size_t rowsPerSheet = maxRowsPerSheet)
    {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        writeXlsx(table, buffer, {}, rowsPerSheet);
        return buffer.data();
    }

    static TableSource makeSampleTable()
    {
        const double noonUtc = 1'714'651'200; // 2 May 2024
        return TableSource::fromTable(
            {{{"job_name", "Name", Unit::Text, {}, {"=SUM(A1)", "<b>R&D</b>\x01名", "007"}},
              {"start", "Start", Unit::Time, {noonUtc, unknown<double>, noonUtc}},
              {"timelimit", "Limit", Unit::Seconds, {60.5, unknown<double>, 1}, {"", "UNLIMITED", ""}}}},
            QTimeZone("Asia/Dhaka"));
    }

    static TableSource makeConstantTable(std::size_t rowCount)
    {
        return TableSource::fromTable({{{"n", "N", Unit::Count, std::vector<double>(rowCount, 1)}}}, {});
    }

    static QByteArray readFileOrEmpty(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void exportSampleTable(QWidget& parent, const QString& path)
    {
        exportTable(&parent, makeSampleTable(), "jobs");
        auto* dialog = parent.findChildren<QFileDialog*>().back();
        emit dialog->fileSelected(path);
        dialog->close();
    }

    QTemporaryDir m_directory;

private slots:
    void writesTypedCellsToWorkbook()
    {
        const QMap<QString, QString> expected = {{"A1", "t:Name"},
                                                 {"B1", "t:Start (Asia/Dhaka)"},
                                                 {"C1", "t:Limit (seconds)"},
                                                 {"A2", "t:=SUM(A1)"},
                                                 {"B2", "v:45414.75"},
                                                 {"C2", "v:60.5"},
                                                 {"A3", "t:<b>R&D</b>_x0001_名"},
                                                 {"C3", "t:UNLIMITED"},
                                                 {"A4", "t:007"},
                                                 {"B4", "v:45414.75"},
                                                 {"C4", "v:1"}};
        const QByteArray workbook = makeWorkbook(makeSampleTable());
        QCOMPARE(readSheetCells(workbook, 1), expected);
        QVERIFY(readZipEntry(workbook, "xl/styles.xml").contains("yyyy-mm-dd hh:mm:ss"));
    }

    void splitsLongTableAcrossSheets()
    {
        const QByteArray workbook = makeWorkbook(makeSampleTable(), 2);
        QVERIFY(!readSheetCells(workbook, 1).contains("A4"));
        QCOMPARE(readSheetCells(workbook, 2)["A1"], "t:Name");
        QCOMPARE(readSheetCells(workbook, 2)["A2"], "t:007");
        QVERIFY(readZipEntry(workbook, "xl/workbook.xml").contains("Part 2 of 2"));
    }

    void rejectsStringAboveCellLimit()
    {
        const ResultTable table{{{"t", "T", Unit::Text, {}, {QString(40'000, 'x')}}}};
        QVERIFY_THROWS_EXCEPTION(InputError, makeWorkbook(TableSource::fromTable(table, {})));
    }

    void preservesExistingFileOnCancelOrWriteError_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("csv") << "kept.csv";
        QTest::newRow("xlsx") << "kept.xlsx";
    }

    void preservesExistingFileOnCancelOrWriteError()
    {
        QFETCH(QString, name);
        const QString path = m_directory.filePath(name);
        saveTable(makeSampleTable(), path);
        const QByteArray originalContent = readFileOrEmpty(path);
        QVERIFY(!originalContent.isEmpty());

        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveTable(makeConstantTable(10), path, stop.get_token()));
#ifdef Q_OS_LINUX
        // The limit is above the size of the compressed workbook, and below that of its temporary files.
        rlimit originalLimit = {};
        getrlimit(RLIMIT_FSIZE, &originalLimit);
        const rlimit reducedLimit = {30'000, originalLimit.rlim_max};
        const auto originalHandler = std::signal(SIGXFSZ, SIG_IGN);
        bool hasFailed = false;
        setrlimit(RLIMIT_FSIZE, &reducedLimit);
        try {
            saveTable(makeConstantTable(name.endsWith("csv") ? 15'100 : 2000), path);
        } catch (const InputError&) {
            hasFailed = true;
        }
        setrlimit(RLIMIT_FSIZE, &originalLimit);
        std::signal(SIGXFSZ, originalHandler);
        QVERIFY(hasFailed);
#endif
        QCOMPARE(readFileOrEmpty(path), originalContent);
    }

    void savesInBackgroundAndReportsFailure()
    {
        QWidget window;
        const QString path = m_directory.filePath("chosen.csv");
        exportSampleTable(window, path);
        QTRY_VERIFY(readFileOrEmpty(path).contains("'=SUM(A1),2024-05-02T18:00:00+06:00,60.5\n"));

        exportSampleTable(window, m_directory.filePath("no/such.csv"));
        QTRY_VERIFY(window.findChild<QMessageBox*>());
        QVERIFY(window.findChild<QMessageBox*>()->text().contains("such.csv could not be written"));
    }

    void copiesTableOrReportsRowLimit()
    {
        QWidget window;
        copyTable(&window, makeSampleTable());
        QTRY_VERIFY(QApplication::clipboard()->text().contains("\n'=SUM(A1)\t2024-05-02 18:00:00\t60.5\n"));
        copyTable(&window, makeConstantTable(100'001));
        QVERIFY(window.findChild<QMessageBox*>()->text().contains("Nothing was copied"));
    }
};

COREHOURS_TEST(TableExportTest)

} // namespace corehours::test

#include "table_export_test.moc"
