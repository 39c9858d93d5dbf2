// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/site.h"

#include <QDialog>

class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QTabWidget;
class QTableWidget;

namespace corehours {

/// Edits a site's rates, energy constants, application rules and thresholds. accept() fails on invalid input.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    explicit SettingsDialog(Site site, QWidget* parent = nullptr);

    /// Includes the edits once the dialog is accepted.
    const Site& site() const { return m_site; }

    /// Selects the tab related to the page `pageId`, if there is one.
    void selectTabForPage(const QString& pageId);

    /// Disables the Applications tab, for an anonymized site: its rules are omitted because they may contain user
    /// names.
    void disableApplicationRules();

    void accept() override;

private:
    QWidget* makeRatesTab();
    QWidget* makeEnergyTab();
    QWidget* makeApplicationsTab();
    QWidget* makeFindingsTab();
    void addRate(const Rate& rate);
    void addRule(const ApplicationRule& rule);

    // Both throw InputError on an invalid cell, after making that cell current.
    std::vector<Rate> readRates();
    std::vector<ApplicationRule> readRules();
    [[noreturn]] void throwCellError(QTableWidget& table, int row, int column, const QString& reason);

    Site m_site;
    QTabWidget* m_tabs;
    QWidget* m_applicationsTab = nullptr;
    QWidget* m_findingsTab = nullptr;
    QLabel* m_ruleExplanationLabel = nullptr;
    QLineEdit* m_currencyEdit = nullptr;
    QTableWidget* m_rateTable = nullptr;
    QTableWidget* m_ruleTable = nullptr;
    std::vector<QDoubleSpinBox*> m_energySpinBoxes;
    std::vector<QDoubleSpinBox*> m_thresholdSpinBoxes;
    QLabel* m_errorLabel;
};

} // namespace corehours
