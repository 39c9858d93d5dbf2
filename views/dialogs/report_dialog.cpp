// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/report_dialog.h"

#include "model/document/document_controller.h"
#include "model/query/value_format.h"
#include "views/dialogs/subset_export_dialog.h"
#include "views/render/export/report_export.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/save_prompt.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/transient_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>

namespace corehours {
namespace {

QString describePinnedCard(const QString& chartId, const ViewState& view)
{
    const auto chart = std::ranges::find(getChartDefinitions(), chartId, &ChartDefinition::id);
    if (chart == getChartDefinitions().end())
        return chartId;
    QStringList parts = {chart->title};
    for (const ChartOption& option : chart->options) {
        const auto choice = std::ranges::find(option.choices, option.getValue(view), &ChartOption::Choice::value);
        if (choice != option.choices.begin())
            parts << (choice->value == u"on" ? option.title : choice->label);
    }
    if (!view.colorBy.isEmpty())
        parts << ReportDialog::tr("by %1").arg(view.colorBy);
    return (parts + describeConditions(view)).join("  ·  ");
}

} // namespace

ReportDialog::ReportDialog(DocumentController& controller, ViewState view, QWidget* parent)
    : QDialog(parent), m_controller(controller), m_view(std::move(view)), m_cardList(new QListWidget),
      m_hintLabel(makeParagraph({}, TextRole::Caption)), m_titleEdit(new QLineEdit), m_formatComboBox(new QComboBox),
      m_findingsCheckBox(new QCheckBox(tr("Add the f&indings"))),
      m_perAccountCheckBox(new QCheckBox(tr("One report for each &account"))), m_statusLabel(makeParagraph({})),
      m_saveButton(makePrimaryButton(tr("&Save…")))
{
    setWindowTitle(tr("Report"));
    setMinimumWidth(72 * gridStep);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_closeButton = buttons->button(QDialogButtonBox::Close);
    buttons->addButton(m_saveButton, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ReportDialog::promptForPath);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&controller, &DocumentController::loaded, this, &QDialog::reject);
    connect(&controller, &DocumentController::closed, this, &QDialog::reject);
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) { showStatus(message, false); });

    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addWidget(makeLabel(tr("Pinned cards"), TextRole::Heading));
    column->addWidget(m_hintLabel);
    column->addLayout(makeCardList(), 1);
    column->addLayout(makeForm());
    column->addWidget(m_statusLabel);
    column->addWidget(buttons);
    m_saveButton->setDefault(true);
    populateCardList(0);
}

void ReportDialog::reject()
{
    if (m_task.isBusy() && !m_cancelMessage.isEmpty())
        emit reportWritten(m_cancelMessage);
    m_task.cancel();
    QDialog::reject();
}

QLayout* ReportDialog::makeCardList()
{
    m_cardList->setAccessibleName(tr("Pinned cards"));
    m_cardList->setWordWrap(true);
    auto* buttonLayout = new QVBoxLayout;
    const auto addButton = [&](const QString& label, const std::function<void()>& callback) {
        auto* button = new QPushButton(label);
        button->setEnabled(false);
        connect(button, &QPushButton::clicked, this, callback);
        connect(m_cardList, &QListWidget::currentRowChanged, button,
                [button](int row) { button->setEnabled(row >= 0); });
        buttonLayout->addWidget(button);
    };
    addButton(tr("Move &up"), [this] { moveCard(-1); });
    addButton(tr("Move &down"), [this] { moveCard(1); });
    addButton(tr("&Remove"), [this] { removeCard(); });
    buttonLayout->addStretch();
    auto* row = new QHBoxLayout;
    row->addWidget(m_cardList, 1);
    row->addLayout(buttonLayout);
    return row;
}

QLayout* ReportDialog::makeForm()
{
    m_titleEdit->setPlaceholderText(tr("Cluster usage"));
    m_formatComboBox->addItem(tr("PDF document"), "pdf");
    m_formatComboBox->addItem(tr("PowerPoint deck"), "pptx");
    const QStringList conditions = describeConditions(m_view);

    auto* form = new QFormLayout;
    form->setSpacing(gridStep);
    form->addRow(tr("Range"),
                 makeLabel(m_view.range.isUnbounded() ? tr("All") : formatRange(m_view.range, m_view.zone)));
    form->addRow(tr("Filters"), makeParagraph(conditions.isEmpty() ? tr("None") : conditions.join("  ·  ")));
    form->addRow(tr("&Title"), m_titleEdit);
    form->addRow(tr("&Format"), m_formatComboBox);
    for (QCheckBox* checkBox : {m_findingsCheckBox, m_perAccountCheckBox})
        form->addRow(QString(), checkBox);
    return form;
}

void ReportDialog::populateCardList(int currentRow)
{
    m_cardList->clear();
    for (const PinnedCard& card : m_controller.document().state().cards) {
        const QString note = m_controller.document().names().describeRemovedFilters(card.view);
        m_cardList->addItem(note.isEmpty()
                                ? describePinnedCard(card.chartId, m_controller.document().names().toDisplay(card.view))
                                : tr("%1 is left out. %2.").arg(describePinnedCard(card.chartId, {}), note));
    }
    m_cardList->setCurrentRow(std::min(currentRow, m_cardList->count() - 1));
    m_hintLabel->setText(
        m_cardList->count() > 0
            ? tr("They follow the headline figures, in this order, each with its own filters and those below.")
            : tr("None yet, so the report has the usual cards. Pin your own from any card's menu."));
}

void ReportDialog::moveCard(int offset)
{
    const int sourceRow = m_cardList->currentRow();
    if (sourceRow + offset < 0 || sourceRow + offset >= m_cardList->count())
        return;
    std::vector<PinnedCard> cards = m_controller.document().state().cards;
    std::iter_swap(cards.begin() + sourceRow, cards.begin() + sourceRow + offset);
    m_controller.setPinnedCards(std::move(cards));
    populateCardList(sourceRow + offset);
}

void ReportDialog::removeCard()
{
    std::vector<PinnedCard> cards = m_controller.document().state().cards;
    cards.erase(cards.begin() + m_cardList->currentRow());
    m_controller.setPinnedCards(std::move(cards));
    populateCardList(m_cardList->currentRow());
}

void ReportDialog::promptForPath()
{
    promptForSavePath(this, windowTitle(), "report." + m_formatComboBox->currentData().toString(),
                      m_formatComboBox->currentText(), std::bind_front(&ReportDialog::startExport, this));
}

void ReportDialog::startExport(const QString& path)
{
    m_cancelMessage.clear();
    showStatus(tr("Preparing…"), true);
    const ReportRequest request{.title = m_titleEdit->text().trimmed(), .hasFindings = m_findingsCheckBox->isChecked()};
    m_task.run(
        [document = m_controller.document(), view = m_view, request, path,
         isPerAccount = m_perAccountCheckBox->isChecked()](const std::stop_token& stopToken) {
            return planReports(document, view, request, path, isPerAccount, stopToken);
        },
        [this](const ReportPlan& plan) { confirmOverwrite(plan); });
}

void ReportDialog::confirmOverwrite(const ReportPlan& plan)
{
    const auto sharedPlan = std::make_shared<const ReportPlan>(plan);
    // The file dialog has already asked about the path that the user chose.
    const auto existingFileCount = std::ranges::count_if(
        plan.files, [](const AccountReportFile& file) { return !file.account.isEmpty() && QFile::exists(file.path); });
    if (existingFileCount == 0)
        return writeReports(sharedPlan, 0);
    showStatus({}, false);
    auto* messageBox =
        new QMessageBox(QMessageBox::Warning, windowTitle(),
                        tr("Replace %1 of the same name?").arg(formatCountWithNoun(existingFileCount, "older report")),
                        QMessageBox::Yes | QMessageBox::No, this);
    connect(messageBox, &QDialog::finished, this, [this, sharedPlan](int result) {
        if (result == QMessageBox::Yes)
            writeReports(sharedPlan, 0);
    });
    openTransientDialog(messageBox);
}

void ReportDialog::writeReports(const std::shared_ptr<const ReportPlan>& plan, std::size_t fileIndex)
{
    const std::vector<AccountReportFile>& files = plan->files;
    if (fileIndex == files.size()) {
        const QFileInfo firstFile(files.front().path);
        emit reportWritten(tr("Wrote %1 in %2.")
                               .arg(fileIndex == 1 ? firstFile.fileName() : formatCountWithNoun(fileIndex, "report"),
                                    m_controller.document().anonymizationLevel() == AnonymizationLevel::Off
                                        ? QDir::toNativeSeparators(firstFile.absolutePath())
                                        : tr("the chosen folder")));
        return accept();
    }
    const AccountReportFile& file = files[fileIndex];
    m_cancelMessage =
        fileIndex == 0 ? QString()
                       : tr("Stopped after %1 of %2.").arg(fileIndex).arg(formatCountWithNoun(files.size(), "report"));
    showStatus(tr("Writing %1…").arg(QFileInfo(file.path).fileName()), true);
    m_task.run(
        [plan, file](const std::stop_token& stopToken) {
            exportReport(plan->composeReport(file, stopToken), file.path, stopToken);
            return true;
        },
        [this, plan, fileIndex](bool) { writeReports(plan, fileIndex + 1); });
}

void ReportDialog::showStatus(const QString& text, bool isBusy)
{
    m_statusLabel->setText(text);
    m_saveButton->setEnabled(!isBusy);
    m_closeButton->setText(isBusy ? tr("Stop") : tr("Close"));
}

} // namespace corehours
