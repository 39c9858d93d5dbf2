// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QComboBox>

namespace corehours {

/// Offers the sacct fields and units that a column can hold, under plain labels.
class FieldComboBox : public QComboBox {
    Q_OBJECT

public:
    explicit FieldComboBox(QWidget* parent = nullptr);

    /// Returns text such as `User`, `Elapsed:seconds` or `ignoredField`.
    QString field() const { return currentData().toString(); }

    /// Adds an item if `field` has none.
    void setField(const QString& field);

protected:
    /// Leaves the event to the table, so that scrolling changes no choice.
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace corehours
