// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/subset_export_dialog.h"

#include "model/document/workspace_save.h"
#include "model/query/value_format.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>

namespace corehours {

QStringList describeConditions(const ViewState& view)
{
    QStringList lines;
    for (const Filter& filter : view.filters)
        lines << describeFilter(filter);
    for (const Brush& brush : view.brushes)
        lines << describeBrush(brush, view.zone);
    return lines;
}

SubsetExportDialog::SubsetExportDialog(const Document& document, const ViewState& displayedView,
                                       bool selectFilteredByDefault, QWidget* parent)
    : QDialog(parent), m_document(document),
      m_initialExport{document.toPersistentView(displayedView), document.anonymizationLevel()},
      m_filteredRunsButton(new QRadioButton(tr("&Only the runs on show"))), m_anonymizationComboBox(new QComboBox),
      m_anonymizationLabel(makeParagraph({}, TextRole::Caption)), m_summaryLabel(makeParagraph({}))
{
    setWindowTitle(tr("What to save"));
    setMinimumWidth(60 * gridStep);
    auto* allRunsButton = new QRadioButton(tr("&All runs"));
    m_filteredRunsButton->setEnabled(m_initialExport.isFiltered());
    QStringList conditionLabels = describeConditions(displayedView);
    if (!m_initialExport.selection.range.isUnbounded())
        conditionLabels.prepend(formatRange(displayedView.range, displayedView.zone));
    m_anonymizationComboBox->setAccessibleName(tr("Names"));
    for (const AnonymizationChoice& choice : getAnonymizationChoices())
        m_anonymizationComboBox->addItem(choice.label, int(choice.level));
    m_anonymizationComboBox->setCurrentIndex(
        m_anonymizationComboBox->findData(int(m_initialExport.anonymizationLevel)));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makePrimaryButton(tr("&Save…")), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addWidget(makeLabel(tr("Runs"), TextRole::Heading));
    column->addWidget(allRunsButton);
    column->addWidget(m_filteredRunsButton);
    QLabel* conditionsLabel =
        makeParagraph(m_initialExport.isFiltered() ? conditionLabels.join("  ·  ")
                                                   : tr("Filter first, for example by account, to hand over a part."),
                      TextRole::Caption);
    conditionsLabel->setIndent(3 * gridStep);
    column->addWidget(conditionsLabel);
    column->addSpacing(gridStep);
    column->addWidget(makeLabel(tr("Names"), TextRole::Heading));
    column->addWidget(m_anonymizationComboBox);
    column->addWidget(m_anonymizationLabel);
    column->addSpacing(gridStep);
    column->addWidget(m_summaryLabel);
    column->addWidget(buttons);
    QRadioButton* defaultButton =
        selectFilteredByDefault && m_initialExport.isFiltered() ? m_filteredRunsButton : allRunsButton;
    defaultButton->setChecked(true);
    defaultButton->setFocus();
    m_summaryLabel->setAccessibleName(tr("What the file will hold"));
    connect(m_filteredRunsButton, &QRadioButton::toggled, this, &SubsetExportDialog::updateSummary);
    connect(m_anonymizationComboBox, &QComboBox::currentIndexChanged, this, &SubsetExportDialog::updateSummary);
    connect(&m_task, &LatestTaskRunner::failed, this, &SubsetExportDialog::setSummaryText);
    updateSummary();
}

void SubsetExportDialog::updateSummary()
{
    m_anonymizationLabel->setText(describeAnonymization(subsetExport().anonymizationLevel));
    setSummaryText(tr("Counting…"));
    m_task.run([document = m_document,
                subset = subsetExport()](const std::stop_token& stop) { return summarizeSave(document, subset, stop); },
               [this](const SubsetSummary& summary) {
                   setSummaryText(tr("The file will hold %1, %2 and %3.")
                                      .arg(formatCountWithNoun(summary.runCount, "run"),
                                           formatCountWithNoun(summary.userCount, "user"),
                                           formatCountWithNoun(summary.accountCount, "account")));
               });
}

void SubsetExportDialog::setSummaryText(const QString& text)
{
    m_summaryLabel->setText(text);
    // A window does not grow by itself when wrapped text needs more lines.
    if (isVisible())
        resize(width(), layout()->totalHeightForWidth(width()));
}

SubsetExport SubsetExportDialog::subsetExport() const
{
    return {m_filteredRunsButton->isChecked() ? m_initialExport.selection : ViewState(),
            AnonymizationLevel(m_anonymizationComboBox->currentData().toInt())};
}

} // namespace corehours
