// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QAbstractButton>

namespace corehours {

/// A sidebar row with a setting's name and value. A click opens the list of its values.
class PickerButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit PickerButton(const QString& name, QWidget* parent = nullptr);

    /// `shortValue` is shown if `value` does not fit. If `isActive`, the value is drawn in the accent color.
    void setValue(const QString& value, const QString& shortValue = {}, bool isActive = false);
    const QString& value() const { return m_value; }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_value;
    QString m_shortValue;
    bool m_isActive = false;
};

} // namespace corehours
