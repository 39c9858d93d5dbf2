// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace corehours {

class DateLineEdit;

/// Generates the shell command that exports a cluster's accounting data, for users with only a login shell.
class ExportAssistant : public QDialog {
public:
    explicit ExportAssistant(QWidget* parent = nullptr);

private:
    QLayout* makeForm();
    void updateCommand();

    DateLineEdit* m_firstDayEdit;
    DateLineEdit* m_lastDayEdit;
    QLineEdit* m_accountEdit;
    QPlainTextEdit* m_commandEdit;
    QLabel* m_errorLabel;
    QLabel* m_nextStepLabel;
    QPushButton* m_copyButton;
};

} // namespace corehours
