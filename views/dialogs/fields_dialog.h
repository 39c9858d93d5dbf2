// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/table_sample.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTableWidget;

namespace corehours {

class FieldComboBox;
class ResultView;

/// Maps the columns of a table to sacct's fields, and previews the jobs that this gives.
class FieldsDialog : public QDialog {
    Q_OBJECT

public:
    FieldsDialog(const QString& sourceName, TableSample sample, QWidget* parent = nullptr);

    /// In the syntax of --fields.
    QStringList fields() const;

private:
    QTableWidget* makeColumnTable();
    void applyChoice(const FieldComboBox& changedComboBox);
    void applyFieldList();
    void updatePreview();
    void setStatus(const QString& text, bool isProblem);

    TableSample m_sample;
    QList<FieldComboBox*> m_comboBoxes; ///< by column
    QLineEdit* m_formatEdit;
    ResultView* m_previewTable;
    QLabel* m_statusLabel;
    QPushButton* m_openButton;
};

} // namespace corehours
