// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/report_plan.h"
#include "model/support/latest_task_runner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace corehours {

class DocumentController;

/// Edits the order of the pinned cards, and exports the report.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(DocumentController& controller, ViewState view, QWidget* parent = nullptr);

    void reject() override;

signals:
    void reportWritten(const QString& message);

private:
    QLayout* makeCardList();
    QLayout* makeForm();
    void populateCardList(int currentRow);
    void moveCard(int offset);
    void removeCard();
    void promptForPath();
    void startExport(const QString& path);
    void confirmOverwrite(const ReportPlan& plan);
    void writeReports(const std::shared_ptr<const ReportPlan>& plan, std::size_t fileIndex);
    void showStatus(const QString& text, bool isBusy);

    DocumentController& m_controller;
    ViewState m_view;
    QListWidget* m_cardList;
    QLabel* m_hintLabel;
    QLineEdit* m_titleEdit;
    QComboBox* m_formatComboBox;
    QCheckBox* m_findingsCheckBox;
    QCheckBox* m_perAccountCheckBox;
    QLabel* m_statusLabel;
    QPushButton* m_saveButton;
    QPushButton* m_closeButton = nullptr;
    QString m_cancelMessage; ///< emitted if the export is cancelled at its current file
    LatestTaskRunner m_task;
};

} // namespace corehours
