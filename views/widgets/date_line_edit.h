// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDate>
#include <QLineEdit>

namespace corehours {

/// A date input that accepts typing, pasting or a calendar selection. QDateEdit would corrupt a date that is typed with
/// its dashes.
class DateLineEdit : public QLineEdit {
    Q_OBJECT

public:
    DateLineEdit(const QString& accessibleName, QDate date, QWidget* parent = nullptr);

    /// Returns an invalid date unless the text is year-month-day, within the years that Time can represent.
    QDate date() const;

private:
    void showCalendarPopup();
};

} // namespace corehours
