// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QIcon>
#include <QPainter>
#include <QWidget>

namespace corehours {

/// Displays an icon. Unlike a QLabel pixmap, it follows changes of the theme and the device pixel ratio.
class IconLabel : public QWidget {
public:
    explicit IconLabel(int sideLength, QIcon icon = {}) : m_icon(std::move(icon))
    {
        setFixedSize(sideLength, sideLength);
    }

    void setIcon(QIcon icon)
    {
        m_icon = std::move(icon);
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

} // namespace corehours
