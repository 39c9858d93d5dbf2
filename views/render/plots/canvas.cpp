// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/canvas.h"

#include <QTextLayout>

#include <cmath>

namespace corehours {
namespace {

/// Control characters have no glyph and are invalid in XML.
QString sanitizeCanvasText(QString text)
{
    for (QChar& character : text) {
        if (character.category() == QChar::Other_Control || character.unicode() >= 0xfffe)
            character = u' ';
    }
    return text;
}

} // namespace

TextStyle::TextStyle(double pixelSize, const QColor& color, QFont::Weight weight)
    : m_font(makeThemeFont(std::max(1, qRound(pixelSize)), weight)), m_color(color), m_metrics(m_font)
{
}

double TextStyle::measureWidth(const QString& text) const
{
    return m_metrics.horizontalAdvance(sanitizeCanvasText(text));
}

QStringList TextStyle::wrapText(const QString& text, double width) const
{
    if (measureWidth(text) <= width + 0.01)
        return {text};
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    QTextLayout textLayout(sanitizeCanvasText(text), m_font);
    textLayout.setTextOption(option);
    textLayout.beginLayout();
    QStringList lines;
    for (QTextLine line = textLayout.createLine(); line.isValid(); line = textLayout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    textLayout.endLayout();
    return lines;
}

double TextStyle::measureHeight(const QString& text, double width) const
{
    return text.isEmpty() ? 0 : double(wrapText(text, width).size()) * lineHeight();
}

TextStyle TextStyle::copyWithColor(const QColor& color) const
{
    return {double(m_font.pixelSize()), color, m_font.weight()};
}

TextStyle TextStyle::copyWithPixelSize(int pixelSize) const
{
    return {double(pixelSize), m_color, m_font.weight()};
}

TextStyle TextStyle::fitToSize(const QString& text, QSizeF availableSize) const
{
    int size = m_font.pixelSize();
    while (size > 1 &&
           copyWithPixelSize(size).measureHeight(text, availableSize.width()) > availableSize.height() + 0.01)
        --size;
    return copyWithPixelSize(size);
}

QRectF makeAnchoredRect(QPointF anchor, Qt::Alignment alignment, QSizeF size)
{
    const double dx = alignment.testFlag(Qt::AlignRight) ? 1 : alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0;
    const double dy = alignment.testFlag(Qt::AlignBottom) ? 1 : alignment.testFlag(Qt::AlignTop) ? 0 : 0.5;
    return {anchor - QPointF(size.width() * dx, size.height() * dy), size};
}

Canvas::Canvas(QPainter& targetPainter, const Theme& colorTheme, double textSize)
    : painter(targetPainter), theme(colorTheme), em(textSize)
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

Canvas::~Canvas()
{
    painter.restore();
}

void Canvas::drawTextLine(const QRectF& box, const QString& text, const TextStyle& textStyle)
{
    constexpr double halfCapHeight = 0.364; // of Inter, in ems
    painter.setFont(textStyle.font());
    painter.setPen(textStyle.color());
    painter.drawText(QPointF(box.left(), box.center().y() + halfCapHeight * textStyle.font().pixelSize()),
                     sanitizeCanvasText(text));
}

QRectF Canvas::drawText(QPointF anchor, Qt::Alignment alignment, const QString& text, const TextStyle& textStyle)
{
    const QRectF box = makeAnchoredRect(anchor, alignment, {textStyle.measureWidth(text), textStyle.lineHeight()});
    if (!text.isEmpty()) {
        drawTextLine(box, text, textStyle);
        layout.textBoxes.push_back({box, text});
    }
    return box;
}

void Canvas::drawTextInRect(const QRectF& rect, Qt::Alignment alignment, const QString& text,
                            const TextStyle& textStyle)
{
    const TextStyle fittedStyle = textStyle.fitToSize(text, rect.size());
    const QStringList lines = fittedStyle.wrapText(text, rect.width());
    const QSizeF freeSize(rect.width(), rect.height() - double(lines.size()) * fittedStyle.lineHeight());
    QPointF anchor = rect.topLeft() - makeAnchoredRect({}, alignment, freeSize).topLeft();
    for (const QString& line : lines) {
        drawText(anchor, (alignment & Qt::AlignHorizontal_Mask) | Qt::AlignTop, line, fittedStyle);
        anchor.ry() += fittedStyle.lineHeight();
    }
}

void Canvas::drawVerticalText(QPointF anchor, const QString& text, const TextStyle& textStyle)
{
    const QSizeF size(textStyle.measureWidth(text), textStyle.lineHeight());
    painter.save();
    painter.translate(anchor);
    painter.rotate(-90);
    drawTextLine(makeAnchoredRect({}, Qt::AlignRight, size), text, textStyle);
    painter.restore();
    layout.textBoxes.push_back({makeAnchoredRect(anchor, Qt::AlignHCenter | Qt::AlignTop, size.transposed()), text});
}

void Canvas::fillRect(const QRectF& rect, const QColor& color, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    if (radius > 0)
        painter.drawRoundedRect(rect, radius, radius);
    else
        painter.drawRect(rect);
}

void Canvas::drawDot(QPointF center, double radius, const QColor& color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(center, radius, radius);
}

void Canvas::drawLine(QPointF from, QPointF to, const QColor& color, double weight)
{
    // A horizontal or vertical hairline is sharp only if it passes through pixel centres.
    if (from.y() == to.y())
        from.ry() = to.ry() = std::floor(to.y()) + 0.5;
    else if (from.x() == to.x())
        from.rx() = to.rx() = std::floor(to.x()) + 0.5;
    painter.setPen(QPen(color, hairlineWidth() * weight, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(from, to);
}

void Canvas::fadeRect(const QRectF& rect, double opacity)
{
    QColor color = theme.surface;
    color.setAlphaF(float(opacity));
    fillRect(rect, color);
}

void Canvas::hatchRect(const QRectF& rect)
{
    const double gap = em * 0.55;
    QColor color = theme.mutedText;
    color.setAlphaF(0.28F);
    painter.setPen(QPen(color, hairlineWidth(), Qt::SolidLine, Qt::FlatCap));
    const int lineCount = int((rect.width() + rect.height()) / gap);
    for (int i = 1; i <= lineCount; ++i) {
        const double distance = i * gap;
        const double dy = std::min(distance, rect.height());
        const double dx = std::min(distance, rect.width());
        painter.drawLine(rect.topLeft() + QPointF(distance - dy, dy), rect.topLeft() + QPointF(dx, distance - dx));
    }
}

} // namespace corehours
