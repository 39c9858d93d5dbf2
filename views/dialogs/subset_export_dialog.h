// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/sharing/subset_export.h"
#include "model/support/latest_task_runner.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QRadioButton;

namespace corehours {

/// Returns one line for each filter and brush of `view`.
QStringList describeConditions(const ViewState& view);

/// Prompts for the runs and the anonymization level with which a workspace is saved.
class SubsetExportDialog : public QDialog {
    Q_OBJECT

public:
    SubsetExportDialog(const Document& document, const ViewState& displayedView, bool selectFilteredByDefault,
                       QWidget* parent = nullptr);

    SubsetExport subsetExport() const;

private:
    void updateSummary();
    void setSummaryText(const QString& text);

    Document m_document;
    SubsetExport m_initialExport;
    QRadioButton* m_filteredRunsButton;
    QComboBox* m_anonymizationComboBox;
    QLabel* m_anonymizationLabel;
    QLabel* m_summaryLabel;
    LatestTaskRunner m_task;
};

} // namespace corehours
