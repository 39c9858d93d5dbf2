// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/loader.h"
#include "model/support/latest_task_runner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace corehours {

class DateLineEdit;

/// Prompts for the connection parameters of slurmdbd's database. On accept, saves all fields except the password to
/// QSettings.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(QWidget* parent = nullptr);

    DatabaseLogin login() const;

    void accept() override;

private:
    struct PersistentField {
        QString key;
        QWidget* widget;
        const char* property;
    };

    QLineEdit* addField(const QString& label, const char* objectName, const QString& placeholder = {});
    void addServerRows();
    void addTlsRows();
    void addAccountRows();
    void addFilterRows();
    QLayout* makeButtons();
    void restoreSettings();
    void saveSettings() const;
    std::vector<PersistentField> getPersistentFields() const;

    /// Returns the first validation error, or an empty string if the form is valid.
    QString getValidationError() const;
    bool hasValidDates() const;
    void updateForm();
    void testConnection();
    void showStatus(const QString& text, bool isError);

    QFormLayout* m_form = nullptr;
    QComboBox* m_transportComboBox = nullptr;
    QWidget* m_addressRow = nullptr;
    QLineEdit* m_hostEdit = nullptr;
    QSpinBox* m_portSpinBox = nullptr;
    QLineEdit* m_socketEdit = nullptr;
    QComboBox* m_tlsComboBox = nullptr;
    QLineEdit* m_caFileEdit = nullptr;
    QLineEdit* m_userEdit = nullptr;
    QLineEdit* m_passwordEdit = nullptr;
    QLineEdit* m_databaseEdit = nullptr;
    QLineEdit* m_clustersEdit = nullptr;
    QCheckBox* m_rangeCheckBox = nullptr;
    DateLineEdit* m_firstDayEdit = nullptr;
    DateLineEdit* m_lastDayEdit = nullptr;
    QLabel* m_statusLabel = nullptr;
    QLabel* m_errorLabel = nullptr;
    QPushButton* m_testButton = nullptr;
    QPushButton* m_connectButton = nullptr;
    LatestTaskRunner m_connectionTestTask;
};

} // namespace corehours
