// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/paragraph.h"

#include "views/widgets/style/grid_step.h"

namespace corehours {

Paragraph::Paragraph(QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
}

int Paragraph::heightForWidth(int width) const
{
    ensurePolished();
    // Layouts also query the minimum width, which is never assigned and is the slowest to compute.
    if (width <= 2 * gridStep)
        return fontMetrics().height();
    if (text() != m_measuredText || font() != m_measuredFont) {
        m_measuredText = text();
        m_measuredFont = font();
        m_heightByWidth.clear();
    }
    int& height = m_heightByWidth[width];
    if (height == 0)
        height = QLabel::heightForWidth(width);
    return height;
}

} // namespace corehours
