// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/condition_popup.h"

#include "model/query/numeric_condition.h"
#include "model/support/errors.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace corehours {
namespace {

struct RelationChoice {
    const char* relation;
    const char* numberLabel;
    const char* dateLabel;
};

constexpr RelationChoice relationChoices[] = {{">", "over", "after"},
                                              {">=", "at least", "on or after"},
                                              {"<", "under", "before"},
                                              {"<=", "at most", "on or before"},
                                              {"=", "exactly", "on"}};

} // namespace

ConditionPopup::ConditionPopup(QWidget* anchor, const QueryEngine& engine, ViewState view)
    : Popup(anchor), m_view(std::move(view)), m_fieldComboBox(new QComboBox), m_relationComboBox(new QComboBox),
      m_valueEdit(new QLineEdit), m_errorLabel(makeParagraph({}, TextRole::Error))
{
    setAccessibleName(tr("Filter by a number or date"));
    m_fieldComboBox->setAccessibleName(tr("Column"));
    m_relationComboBox->setAccessibleName(tr("Comparison"));
    m_valueEdit->setAccessibleName(tr("Value"));
    m_valueEdit->setMinimumWidth(32 * gridStep);
    m_relationComboBox->setMinimumWidth(16 * gridStep);
    m_errorLabel->hide();
    for (const Field& field : getAllFields()) {
        if (field.readNumbers && field.unit != Unit::Text && findMissingInputs(engine, field).isEmpty())
            m_fieldComboBox->addItem(field.title, field.key);
    }
    m_fieldComboBox->model()->sort(0);
    m_fieldComboBox->setCurrentIndex(std::max(0, m_fieldComboBox->findData("elapsed")));
    for (const RelationChoice& choice : relationChoices)
        m_relationComboBox->addItem(QString(), choice.relation);
    updateForField();

    QPushButton* applyButton = makePrimaryButton(tr("Apply"));
    auto* row = new QHBoxLayout;
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_fieldComboBox, m_relationComboBox, m_valueEdit, applyButton})
        row->addWidget(widget);
    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addWidget(makeLabel(tr("Keep the jobs with"), TextRole::Caption));
    column->addLayout(row);
    column->addWidget(m_errorLabel);
    m_valueEdit->setFocus();

    connect(m_fieldComboBox, &QComboBox::currentIndexChanged, this, &ConditionPopup::updateForField);
    connect(m_valueEdit, &QLineEdit::returnPressed, this, &ConditionPopup::applyCondition);
    connect(applyButton, &QPushButton::clicked, this, &ConditionPopup::applyCondition);
}

void ConditionPopup::updateForField()
{
    const Unit unit = getField(m_fieldComboBox->currentData().toString()).unit;
    for (int index = 0; const RelationChoice& choice : relationChoices)
        m_relationComboBox->setItemText(index++, tr(unit == Unit::Time ? choice.dateLabel : choice.numberLabel));
    m_valueEdit->setPlaceholderText(getValueExamples(unit));
}

void ConditionPopup::applyCondition()
{
    const Field& field = getField(m_fieldComboBox->currentData().toString());
    try {
        const Brush brush = parseNumericCondition(field, m_relationComboBox->currentData().toString(),
                                                  m_valueEdit->text(), m_view.zone);
        if (!std::ranges::contains(m_view.brushes, brush))
            m_view.brushes.push_back(brush);
    } catch (const UsageError& error) {
        m_errorLabel->setText(field.unit == Unit::Time
                                  ? error.message()
                                  : tr("Write one value, such as %1.").arg(getValueExamples(field.unit)));
        m_errorLabel->show();
        return;
    }
    close();
    emit viewRequested(m_view);
}

} // namespace corehours
