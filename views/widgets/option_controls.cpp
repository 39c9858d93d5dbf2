// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/option_controls.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "views/widgets/controls.h"
#include "views/widgets/flow_layout.h"
#include "views/widgets/segmented_control.h"
#include "views/widgets/style/style_role.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>

namespace corehours {
namespace {

QStringList getOptionChoiceLabels(const ChartOption& option)
{
    QStringList labels;
    for (const ChartOption::Choice& choice : option.choices)
        labels += choice.label;
    return labels;
}

bool isBooleanOption(const ChartOption& option)
{
    return option.choices.size() == 2 && std::ranges::all_of(option.choices, [](const ChartOption::Choice& choice) {
               return choice.value == "on" || choice.value == "off";
           });
}

} // namespace

OptionControls::OptionControls(const std::vector<ChartOption>& options, QWidget* parent)
    : QWidget(parent), m_options(options)
{
    constexpr int maxSegmentedTextLength = 30;
    auto* flowLayout = new FlowLayout(this);
    for (const ChartOption& option : options) {
        const bool isShort = getOptionChoiceLabels(option).join(u' ').size() <= maxSegmentedTextLength;
        m_controls.push_back(isBooleanOption(option) ? makeCheckBox(option)
                             : isShort               ? makeSegmentedControl(option)
                                                     : makeMenu(option));
        QWidget* widget = m_controls.back().widget;
        widget->setAccessibleName(option.title);
        widget->setToolTip(makePlainToolTip(option.title));
        flowLayout->addWidget(widget);
    }
}

void OptionControls::displayView(const ViewState& view)
{
    for (std::size_t i = 0; i < m_options.size(); ++i) {
        const auto& choices = m_options[i].choices;
        const auto selectedChoice =
            std::ranges::find(choices, m_options[i].getValue(view), &ChartOption::Choice::value);
        m_controls[i].setCurrentIndex(selectedChoice == choices.end() ? 0 : int(selectedChoice - choices.begin()));
    }
}

OptionControls::Control OptionControls::makeCheckBox(const ChartOption& option)
{
    auto* checkBox = new QCheckBox(escapeMnemonics(option.title));
    setStyleRole(*checkBox, "option");
    checkBox->setFocusPolicy(Qt::TabFocus);
    connect(checkBox, &QCheckBox::clicked, this,
            [this, &option](bool isChecked) { emit optionChanged(option.key, isChecked ? "on" : "off"); });
    return {checkBox,
            [checkBox, &option](int choiceIndex) { checkBox->setChecked(option.choices[choiceIndex].value == "on"); }};
}

OptionControls::Control OptionControls::makeSegmentedControl(const ChartOption& option)
{
    auto* segmentedControl = new SegmentedControl(getOptionChoiceLabels(option));
    connect(segmentedControl, &SegmentedControl::activated, this,
            [this, &option](int choiceIndex) { emit optionChanged(option.key, option.choices[choiceIndex].value); });
    return {segmentedControl, [segmentedControl](int choiceIndex) { segmentedControl->setCurrentIndex(choiceIndex); }};
}

OptionControls::Control OptionControls::makeMenu(const ChartOption& option)
{
    QPushButton* button = makeFlatButton(option.choices.front().label, "option");
    auto* menu = new QMenu(button);
    for (const ChartOption::Choice& choice : option.choices) {
        menu->addAction(escapeMnemonics(choice.label), this,
                        [this, &option, &choice] { emit optionChanged(option.key, choice.value); });
    }
    button->setMenu(menu);
    return {button, [button, &option](int choiceIndex) {
                button->setText(escapeMnemonics(option.choices[choiceIndex].label));
            }};
}

} // namespace corehours
