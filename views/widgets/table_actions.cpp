// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/table_actions.h"

#include "model/presentation/tables/table_text_writer.h"
#include "model/support/latest_task_runner.h"
#include "views/render/export/table_export.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLocale>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>

#include <atomic>

namespace corehours {
namespace {

constexpr std::size_t maxRowsToCopy = 100'000;

void showTableMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text)
{
    auto* box = new QMessageBox(icon, QObject::tr("Table"), text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

/// Runs `work(table, stop)` on a worker thread. After 400 ms, a dialog shows the fraction of rows read.
template <class Work, class Callback>
void runTableTask(QWidget* parent, const QString& progressLabel, TableSource table, const Work& work,
                  const Callback& onFinished)
{
    constexpr int progressStepCount = 1000;
    const auto readRowCount = std::make_shared<std::atomic<std::size_t>>(0);
    table.read = [read = table.read, readRowCount](std::size_t first, std::size_t count) {
        *readRowCount += count;
        return read(first, count);
    };

    // The dialog is modeless, and is parented to the top-level window so that it outlives `parent`.
    QWidget* window = parent;
    while (window && window->parentWidget())
        window = window->parentWidget();
    auto* dialog = new QProgressDialog(progressLabel, QObject::tr("Cancel"), 0, progressStepCount + 1, window);
    dialog->setMinimumDuration(400);
    dialog->setValue(0);
    auto* timer = new QTimer(dialog);
    QObject::connect(timer, &QTimer::timeout, dialog, [dialog, readRowCount, total = table.rowCount] {
        dialog->setValue(int(progressStepCount * *readRowCount / std::max<std::size_t>(total, 1)));
    });
    timer->start(100);

    auto* task = new LatestTaskRunner(dialog);
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
    QObject::connect(task, &LatestTaskRunner::failed, dialog, [dialog, window](const QString& message) {
        dialog->deleteLater();
        showTableMessage(window, QMessageBox::Warning, message);
    });
    task->run([table, work](const std::stop_token& stop) { return work(table, stop); },
              [dialog, window, onFinished](const auto& result) {
                  dialog->deleteLater();
                  onFinished(window, result);
              });
}

} // namespace

void exportTable(QWidget* parent, const TableSource& table, const QString& defaultName)
{
    auto* dialog = new QFileDialog(parent, QObject::tr("Export table"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const QString xlsxFilter = QObject::tr("Excel workbook") + " (*.xlsx)";
    const QString csvFilter = QObject::tr("CSV") + " (*.csv)";
    dialog->setNameFilters({xlsxFilter, csvFilter});
    dialog->setDefaultSuffix("xlsx");
    dialog->selectFile(defaultName);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, csvFilter](const QString& filter) {
        dialog->setDefaultSuffix(filter == csvFilter ? "csv" : "xlsx");
    });
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [parent, table](const QString& path) {
        runTableTask(
            parent, QObject::tr("Saving the table…"), table,
            [path](const TableSource& rows, const std::stop_token& stop) { return saveTable(rows, path, stop); },
            [](QWidget* window, const QString& notice) {
                if (!notice.isEmpty())
                    showTableMessage(window, QMessageBox::Information, notice);
            });
    });
    dialog->open();
}

void copyTable(QWidget* parent, const TableSource& table)
{
    if (table.rowCount > maxRowsToCopy) {
        showTableMessage(parent, QMessageBox::Information,
                         QObject::tr("Nothing was copied: the limit is %1 rows. Export the table instead.")
                             .arg(QLocale(QLocale::English).toString(qulonglong(maxRowsToCopy))));
        return;
    }
    const auto formatTable = [](const TableSource& rows, const std::stop_token& stop) {
        QByteArray text;
        writeTable(rows, TextFormat::Clipboard, [&](QByteArrayView chunk) { text += chunk; }, stop);
        return QString::fromUtf8(text);
    };
    runTableTask(parent, QObject::tr("Copying the table…"), table, formatTable,
                 [](QWidget*, const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

} // namespace corehours
