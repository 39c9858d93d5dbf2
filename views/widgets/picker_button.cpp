// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/picker_button.h"

#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"

#include <QKeyEvent>
#include <QPainter>

namespace corehours {

PickerButton::PickerButton(const QString& name, QWidget* parent) : QAbstractButton(parent)
{
    setText(name);
    setAccessibleName(name);
    setIcon(loadThemedIcon("down"));
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void PickerButton::setValue(const QString& value, const QString& shortValue, bool isActive)
{
    m_value = value;
    m_shortValue = shortValue;
    m_isActive = isActive;
    setAccessibleDescription(value);
    update();
}

QSize PickerButton::sizeHint() const
{
    return {20 * gridStep, 7 * gridStep / 2};
}

void PickerButton::paintEvent(QPaintEvent*)
{
    const Theme& theme = getCurrentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(theme.accent) : QPen(Qt::NoPen));
    painter.setBrush(underMouse() && isEnabled() ? theme.raised : theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    if (isEnabled())
        icon().paint(&painter, width() - 5 * gridStep / 2, (height() - 14) / 2, 14, 14);

    const QRect textRect = rect().adjusted(gridStep, 0, -3 * gridStep, 0);
    painter.setPen(isEnabled() ? theme.mutedText : theme.faintText);
    painter.drawText(textRect, Qt::AlignVCenter, text());

    const int availableWidth = textRect.width() - fontMetrics().horizontalAdvance(text()) - gridStep;
    const bool canShowFullValue = m_shortValue.isEmpty() || fontMetrics().horizontalAdvance(m_value) <= availableWidth;
    painter.setPen(!isEnabled() ? theme.faintText : m_isActive ? theme.accent : theme.text);
    painter.drawText(
        textRect, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine,
        fontMetrics().elidedText(canShowFullValue ? m_value : m_shortValue, Qt::ElideRight, availableWidth));
}

void PickerButton::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace corehours
