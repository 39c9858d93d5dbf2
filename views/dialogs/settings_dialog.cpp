// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/settings_dialog.h"

#include "model/data/thresholds.h"
#include "model/support/errors.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/number_input.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/table_style.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QStyledItemDelegate>
#include <QTabWidget>
#include <QTableWidget>

namespace corehours {
namespace {

enum RateColumn { RatePartition, RateGpuType, RateFirstPrice };
enum RuleColumn { RuleSubject, RulePattern, RuleApplication };

constexpr double Rate::* ratePriceMembers[] = {&Rate::cpu, &Rate::gpu, &Rate::gibibyte, &Rate::billing};

struct EnergySetting {
    const char* label;
    const char* unit;
    double EnergyConstants::* member;
    double minValue;
    int decimals;
};

constexpr EnergySetting energySettings[] = {
    {"Power usage effectiveness (PUE)", "", &EnergyConstants::pue, 1, 3},
    {"A busy CPU core", " W", &EnergyConstants::wattsPerCore, 0, 2},
    {"A GPU", " W", &EnergyConstants::wattsPerGpu, 0, 1},
    {"A GiB of memory", " W", &EnergyConstants::wattsPerGibibyte, 0, 4},
    {"CO₂ from the grid", " g/kWh", &EnergyConstants::gramsCo2PerKwh, 0, 1},
};

/// Paints placeholder text in the empty cells of the rate table.
class RatePlaceholderDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (!index.data().toString().isEmpty())
            return;
        painter->setPen(getCurrentTheme().faintText);
        painter->drawText(option.rect.adjusted(gridStep, 0, 0, 0), Qt::AlignVCenter,
                          index.column() < RateFirstPrice ? SettingsDialog::tr("any") : SettingsDialog::tr("not set"));
    }
};

QLabel* makeExplanationLabel(const QString& text)
{
    return makeParagraph(text, TextRole::Muted);
}

QVBoxLayout* makeSettingsTabLayout(QWidget* tab, QLabel* explanationLabel)
{
    QVBoxLayout* column = makeColumnLayout(tab, 0, 1);
    column->addSpacing(2 * gridStep);
    column->addWidget(explanationLabel);
    column->addSpacing(gridStep / 2);
    return column;
}

/// Adds a table to `column`, with buttons that add and remove rows.
QTableWidget* addSettingsTable(QVBoxLayout& column, const QString& accessibleName, const QStringList& headerLabels,
                               const std::function<void()>& addRow)
{
    auto* table = new QTableWidget(0, int(headerLabels.size()));
    applyTableStyle(*table);
    table->setAccessibleName(accessibleName);
    table->setShowGrid(true);
    table->setAlternatingRowColors(false);
    table->setHorizontalHeaderLabels(headerLabels);
    table->setSelectionBehavior(QAbstractItemView::SelectItems);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);

    auto* addButton = new QPushButton(SettingsDialog::tr("&Add row"));
    auto* removeButton = new QPushButton(SettingsDialog::tr("&Remove row"));
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {addButton, removeButton}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    QObject::connect(addButton, &QPushButton::clicked, table, addRow);
    QObject::connect(removeButton, &QPushButton::clicked, table, [table] {
        table->removeRow(table->currentRow() < 0 ? table->rowCount() - 1 : table->currentRow());
    });
    column.addWidget(table, 1);
    column.addLayout(buttons);
    return table;
}

int appendSettingsRow(QTableWidget& table, const QStringList& cells)
{
    const int row = table.rowCount();
    table.insertRow(row);
    for (int column = 0; column < cells.size(); ++column)
        table.setItem(row, column, new QTableWidgetItem(cells[column]));
    return row;
}

QString getSettingsCellText(const QTableWidget& table, int row, int column)
{
    return table.item(row, column)->text().trimmed();
}

} // namespace

SettingsDialog::SettingsDialog(Site site, QWidget* parent)
    : QDialog(parent), m_site(std::move(site)), m_tabs(new QTabWidget), m_errorLabel(makeParagraph({}, TextRole::Error))
{
    setWindowTitle(tr("Settings"));
    m_tabs->addTab(makeRatesTab(), tr("Rates"));
    m_tabs->addTab(makeEnergyTab(), tr("Energy"));
    m_tabs->addTab(m_applicationsTab = makeApplicationsTab(), tr("Applications"));
    m_tabs->addTab(m_findingsTab = makeFindingsTab(), tr("Findings"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makePrimaryButton(tr("&Save")), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_errorLabel);
    column->addWidget(buttons);
    resize(92 * gridStep, 60 * gridStep);
}

QWidget* SettingsDialog::makeRatesTab()
{
    auto* tab = new QWidget;
    QVBoxLayout* column = makeSettingsTabLayout(
        tab,
        makeExplanationLabel(
            tr("Prices for an hour. An empty partition or GPU type stands for any, and each price comes from the most "
               "specific row that sets it. The command line uses the same settings.")));
    m_currencyEdit = new QLineEdit(m_site.currency);
    m_currencyEdit->setPlaceholderText(tr("such as EUR"));
    m_currencyEdit->setMaximumWidth(16 * gridStep);
    auto* form = new QFormLayout;
    form->addRow(tr("C&urrency"), m_currencyEdit);
    column->addLayout(form);

    m_rateTable = addSettingsTable(
        *column, tr("Rates"),
        {tr("Partition"), tr("GPU type"), tr("CPU hour"), tr("GPU hour"), tr("GiB hour"), tr("Billing hour")},
        [this] { addRate({}); });
    m_rateTable->setItemDelegate(new RatePlaceholderDelegate(m_rateTable));
    for (const Rate& rate : m_site.rates)
        addRate(rate);
    if (m_site.rates.empty())
        addRate({});
    return tab;
}

QWidget* SettingsDialog::makeEnergyTab()
{
    auto* tab = new QWidget;
    QVBoxLayout* column = makeSettingsTabLayout(
        tab,
        makeExplanationLabel(
            tr("Where Slurm measured no energy, it is estimated from these constants. They start at Green Algorithms' "
               "placeholders, so enter your site's own before you quote a result.")));
    auto* form = new QFormLayout;
    form->setSpacing(gridStep);
    for (const EnergySetting& setting : energySettings) {
        auto* spinBox = m_energySpinBoxes.emplace_back(new DecimalSpinBox);
        spinBox->setDecimals(setting.decimals);
        spinBox->setRange(setting.minValue, 100'000);
        spinBox->setSuffix(setting.unit);
        spinBox->setValue(m_site.energy.*setting.member);
        spinBox->setButtonSymbols(QAbstractSpinBox::NoButtons);
        spinBox->setFixedWidth(18 * gridStep);
        spinBox->setAccessibleName(setting.label);
        form->addRow(setting.label, spinBox);
    }
    column->addLayout(form);
    column->addStretch();
    return tab;
}

QWidget* SettingsDialog::makeApplicationsTab()
{
    auto* tab = new QWidget;
    m_ruleExplanationLabel = makeExplanationLabel(
        tr("A run's application is its job name without the numbers at its end, unless a rule names it. A pattern "
           "is a regular expression, found anywhere and in any letter case. The first rule that matches wins."));
    QVBoxLayout* column = makeSettingsTabLayout(tab, m_ruleExplanationLabel);
    m_ruleTable = addSettingsTable(*column, tr("Application rules"), {tr("Look in"), tr("Pattern"), tr("Application")},
                                   [this] { addRule({}); });
    for (const ApplicationRule& rule : m_site.applicationRules)
        addRule(rule);
    if (m_site.applicationRules.empty())
        addRule({});
    return tab;
}

QWidget* SettingsDialog::makeFindingsTab()
{
    auto* tab = new QWidget;
    QVBoxLayout* column = makeSettingsTabLayout(
        tab, makeExplanationLabel(
                 tr("What it takes to raise a finding. Each finding's Rule button shows how these are applied.")));
    auto* formsLayout = new QHBoxLayout;
    formsLayout->setSpacing(3 * gridStep);
    const std::array forms{new QFormLayout, new QFormLayout};
    for (QFormLayout* form : forms) {
        form->setSpacing(gridStep);
        formsLayout->addLayout(form, 1);
    }
    const Thresholds thresholds = Thresholds::fromSite(m_site);
    for (const ThresholdSetting& setting : getThresholdSettings()) {
        QFormLayout* form = forms[m_thresholdSpinBoxes.size() * 2 / getThresholdSettings().size()];
        auto* spinBox = m_thresholdSpinBoxes.emplace_back(new DecimalSpinBox);
        spinBox->setDecimals(setting.value == &Thresholds::gibibytesPerCpu ? 2 : 0);
        spinBox->setRange(setting.minValue, setting.maxValue);
        spinBox->setSuffix(setting.unit);
        spinBox->setValue(thresholds.*setting.value);
        spinBox->setButtonSymbols(QAbstractSpinBox::NoButtons);
        spinBox->setFixedWidth(12 * gridStep);
        spinBox->setAccessibleName(setting.label);
        form->addRow(setting.label, spinBox);
    }
    column->addLayout(formsLayout);
    column->addStretch();
    return tab;
}

void SettingsDialog::selectTabForPage(const QString& pageId)
{
    if (pageId == u"findings")
        m_tabs->setCurrentWidget(m_findingsTab);
}

void SettingsDialog::disableApplicationRules()
{
    m_ruleTable->setRowCount(0);
    m_ruleExplanationLabel->setText(tr("Rules may name people and projects. Switch to the real names to see them."));
    m_applicationsTab->setEnabled(false);
}

void SettingsDialog::addRate(const Rate& rate)
{
    QStringList cells{rate.partition, rate.gpuType};
    for (const auto price : ratePriceMembers)
        cells += isKnown(rate.*price) ? QString::number(rate.*price, 'f', QLocale::FloatingPointShortest) : QString();
    appendSettingsRow(*m_rateTable, cells);
}

void SettingsDialog::addRule(const ApplicationRule& rule)
{
    auto* subjectComboBox = new QComboBox;
    subjectComboBox->addItem(tr("Job name"), int(ApplicationRule::Subject::JobName));
    subjectComboBox->addItem(tr("Working directory"), int(ApplicationRule::Subject::WorkDir));
    subjectComboBox->addItem(tr("Submit line"), int(ApplicationRule::Subject::SubmitLine));
    subjectComboBox->setCurrentIndex(subjectComboBox->findData(int(rule.subject)));
    subjectComboBox->setAccessibleName(tr("Look in"));
    m_ruleTable->setCellWidget(appendSettingsRow(*m_ruleTable, {{}, rule.pattern, rule.application}), RuleSubject,
                               subjectComboBox);
}

std::vector<Rate> SettingsDialog::readRates()
{
    std::vector<Rate> rates;
    for (int row = 0; row < m_rateTable->rowCount(); ++row) {
        Rate rate{getSettingsCellText(*m_rateTable, row, RatePartition),
                  getSettingsCellText(*m_rateTable, row, RateGpuType)};
        bool hasPrice = false;
        for (int i = 0; i < int(std::size(ratePriceMembers)); ++i) {
            const QString text = getSettingsCellText(*m_rateTable, row, RateFirstPrice + i);
            const std::optional<double> price = parseNonNegativeInput(text);
            if (!price)
                throwCellError(
                    *m_rateTable, row, RateFirstPrice + i,
                    tr("“%1” is not a price. Write only a number, without a currency or thousands separators.")
                        .arg(text));
            rate.*ratePriceMembers[i] = *price;
            hasPrice |= isKnown(*price);
        }
        if (hasPrice)
            rates.push_back(rate);
        else if (!rate.partition.isEmpty() || !rate.gpuType.isEmpty())
            throwCellError(
                *m_rateTable, row, RateFirstPrice,
                tr("no price is set for partition “%1” and GPU type “%2”.").arg(rate.partition, rate.gpuType));
    }
    return rates;
}

std::vector<ApplicationRule> SettingsDialog::readRules()
{
    std::vector<ApplicationRule> rules;
    for (int row = 0; row < m_ruleTable->rowCount(); ++row) {
        const auto* subjectComboBox = static_cast<QComboBox*>(m_ruleTable->cellWidget(row, RuleSubject));
        const ApplicationRule rule{ApplicationRule::Subject(subjectComboBox->currentData().toInt()),
                                   m_ruleTable->item(row, RulePattern)->text(),
                                   getSettingsCellText(*m_ruleTable, row, RuleApplication)};
        if (rule.pattern.isEmpty() && rule.application.isEmpty())
            continue;
        if (rule.pattern.isEmpty())
            throwCellError(*m_ruleTable, row, RulePattern,
                           tr("the pattern for application “%1” is empty.").arg(rule.application));
        if (const QRegularExpression pattern(rule.pattern); !pattern.isValid())
            throwCellError(*m_ruleTable, row, RulePattern,
                           tr("the pattern is not valid: “%1” (%2).").arg(rule.pattern, pattern.errorString()));
        if (rule.application.isEmpty())
            throwCellError(*m_ruleTable, row, RuleApplication,
                           tr("the application for pattern “%1” is empty.").arg(rule.pattern));
        rules.push_back(rule);
    }
    return rules;
}

void SettingsDialog::throwCellError(QTableWidget& table, int row, int column, const QString& reason)
{
    m_tabs->setCurrentWidget(table.parentWidget());
    table.setCurrentCell(row, column);
    throw InputError(tr("Row %1: ").arg(row + 1) + reason);
}

void SettingsDialog::accept()
try {
    // Moving the focus commits an open cell editor.
    m_tabs->setFocus();
    m_site.rates = readRates();
    m_site.applicationRules = readRules();
    m_site.currency = m_currencyEdit->text().trimmed();
    for (std::size_t i = 0; i < m_energySpinBoxes.size(); ++i)
        m_site.energy.*energySettings[i].member = m_energySpinBoxes[i]->value();
    m_site.thresholds.clear();
    for (std::size_t i = 0; i < m_thresholdSpinBoxes.size(); ++i) {
        if (const ThresholdSetting& setting = getThresholdSettings()[i];
            m_thresholdSpinBoxes[i]->value() != Thresholds().*setting.value)
            m_site.thresholds[setting.key] = m_thresholdSpinBoxes[i]->value();
    }
    QDialog::accept();
} catch (const InputError& error) {
    m_errorLabel->setText(error.message());
}

} // namespace corehours
