// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/date_line_edit.h"

#include "views/widgets/layouts.h"
#include "views/widgets/popup.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QCalendarWidget>
#include <QTextCharFormat>

namespace corehours {

DateLineEdit::DateLineEdit(const QString& accessibleName, QDate date, QWidget* parent)
    : QLineEdit(date.toString(Qt::ISODate), parent)
{
    setAccessibleName(accessibleName);
    setPlaceholderText(tr("YYYY-MM-DD"));
    setFixedWidth(17 * gridStep);
    QAction* calendarAction = addAction(loadThemedIcon("calendar"), TrailingPosition);
    calendarAction->setText(tr("Calendar"));
    connect(calendarAction, &QAction::triggered, this, &DateLineEdit::showCalendarPopup);
}

QDate DateLineEdit::date() const
{
    const QDate parsedDate = QDate::fromString(text().trimmed(), u"yyyy-M-d");
    return parsedDate.year() >= 1970 && parsedDate.year() <= 2105 ? parsedDate : QDate();
}

void DateLineEdit::showCalendarPopup()
{
    auto* popup = new Popup(this);
    auto* calendar = new QCalendarWidget;
    calendar->setFirstDayOfWeek(Qt::Monday);
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setWeekdayTextFormat(Qt::Saturday, {});
    calendar->setWeekdayTextFormat(Qt::Sunday, {});
    calendar->setSelectedDate(date());
    makeColumnLayout(popup, 1, 0)->addWidget(calendar);
    for (const auto dateSignal : {&QCalendarWidget::clicked, &QCalendarWidget::activated}) {
        connect(calendar, dateSignal, this, [this, popup](QDate selectedDate) {
            setText(selectedDate.toString(Qt::ISODate));
            popup->close();
        });
    }
    calendar->setFocus();
    popup->showAtAnchor();
}

} // namespace corehours
