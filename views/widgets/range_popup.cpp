// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/range_popup.h"

#include "model/query/calendar.h"
#include "views/widgets/controls.h"
#include "views/widgets/date_line_edit.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace corehours {
namespace {

QString formatRangePresetName(Time start, Period period, const QTimeZone& zone)
{
    const QDate day = toDateTime(start, zone).date();
    if (period == Period::Quarter)
        return QStringLiteral("Q%1 %2").arg((day.month() + 2) / 3).arg(day.year());
    return QLocale::c().toString(day, period == Period::Month ? u"MMMM yyyy" : u"yyyy");
}

} // namespace

std::vector<RangePreset> makeRangePresets(const Dataset& data, const QTimeZone& zone)
{
    const TimeRange coveredRange = data.computeTotalCoverage().bounds();
    if (coveredRange.isUnbounded())
        return {{RangePopup::tr("All"), {}}};

    std::vector<RangePreset> presets{{RangePopup::tr("Covered period"), coveredRange}, {RangePopup::tr("All"), {}}};
    const QDate nextDay = toDateTime(coveredRange.to - 1, zone).date().addDays(1);
    for (const int dayCount : {7, 30, 90, 365}) {
        presets.push_back({RangePopup::tr("Last %1 days").arg(dayCount),
                           {getStartOfDay(nextDay.addDays(-dayCount), zone), getStartOfDay(nextDay, zone)}});
    }
    for (const Period period : {Period::Month, Period::Quarter, Period::Year}) {
        const TimeRange lastPeriod = getEnclosingPeriod(coveredRange.to - 1, period, zone);
        presets.push_back({formatRangePresetName(lastPeriod.from, period, zone), lastPeriod});
        if (lastPeriod.from > coveredRange.from) {
            const TimeRange previousPeriod = getEnclosingPeriod(lastPeriod.from - 1, period, zone);
            presets.push_back({formatRangePresetName(previousPeriod.from, period, zone), previousPeriod});
        }
    }
    return presets;
}

RangePopup::RangePopup(QWidget* anchor, const Dataset& data, const ViewState& view) : Popup(anchor), m_zone(view.zone)
{
    setAccessibleName(tr("Date range"));
    const TimeRange initialRange{view.range.from == 0 ? data.extent.from : view.range.from,
                                 view.range.to == TimeRange::maxTime ? data.extent.to : view.range.to};
    QVBoxLayout* column = makeColumnLayout(this, 1, 1);
    column->addLayout(makePresetButtons(makeRangePresets(data, m_zone), view.range));
    column->addLayout(makeDateEdits(initialRange));
    m_firstDayEdit->setFocus();
    m_firstDayEdit->selectAll();
}

QLayout* RangePopup::makePresetButtons(const std::vector<RangePreset>& presets, TimeRange currentRange)
{
    constexpr int rowsPerColumn = 6;
    auto* grid = new QGridLayout;
    grid->setSpacing(0);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    const auto selectedIndex = std::ranges::find(presets, currentRange, &RangePreset::range) - presets.begin();
    for (int i = 0; i < int(presets.size()); ++i) {
        QPushButton* button = makeFlatButton(presets[i].name, "row");
        button->setCheckable(true);
        button->setChecked(i == selectedIndex);
        grid->addWidget(button, i % rowsPerColumn, i / rowsPerColumn);
        connect(button, &QPushButton::clicked, this, [this, range = presets[i].range] { selectRange(range); });
    }
    return grid;
}

QLayout* RangePopup::makeDateEdits(TimeRange initialRange)
{
    m_firstDayEdit = new DateLineEdit(tr("First day"), toDateTime(initialRange.from, m_zone).date());
    m_lastDayEdit = new DateLineEdit(tr("Last day"), toDateTime(initialRange.to - 1, m_zone).date());
    m_errorLabel = makeLabel({}, TextRole::Error);
    m_errorLabel->hide();
    QPushButton* applyButton = makePrimaryButton(tr("Apply"));
    connect(applyButton, &QPushButton::clicked, this, &RangePopup::applyEnteredDates);

    auto* grid = new QGridLayout;
    grid->setContentsMargins(QMargins() + gridStep);
    grid->setHorizontalSpacing(gridStep);
    grid->setVerticalSpacing(gridStep / 2);
    grid->addWidget(makeLabel(tr("First day"), TextRole::Caption), 0, 0);
    grid->addWidget(makeLabel(tr("Last day"), TextRole::Caption), 0, 1);
    grid->addWidget(m_firstDayEdit, 1, 0);
    grid->addWidget(m_lastDayEdit, 1, 1);
    grid->addWidget(applyButton, 1, 2);
    grid->addWidget(m_errorLabel, 2, 0, 1, 3);
    return grid;
}

void RangePopup::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        Popup::keyPressEvent(event);
    else if (auto* button = qobject_cast<QPushButton*>(focusWidget()))
        button->click();
    else
        applyEnteredDates();
}

void RangePopup::applyEnteredDates()
{
    const QDate first = m_firstDayEdit->date();
    const QDate last = m_lastDayEdit->date();
    if (first.isValid() && last.isValid() && first <= last)
        return selectRange({getStartOfDay(first, m_zone), getStartOfDay(last.addDays(1), m_zone)});
    m_errorLabel->setText(first.isValid() && last.isValid()
                              ? tr("The first day is after the last.")
                              : tr("Write each day as year-month-day, such as 2026-10-31."));
    m_errorLabel->show();
}

void RangePopup::selectRange(TimeRange range)
{
    close();
    emit rangeSelected(range);
}

} // namespace corehours
