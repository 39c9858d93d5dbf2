// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/render/plots/chart_layout.h"
#include "views/render/theme.h"

#include <QFontMetricsF>
#include <QPainter>

namespace corehours {

/// A font and a colour.
class TextStyle {
public:
    TextStyle(double pixelSize, const QColor& color, QFont::Weight weight = QFont::Normal);

    const QFont& font() const { return m_font; }
    const QColor& color() const { return m_color; }
    double lineHeight() const { return m_font.pixelSize() * 1.3; }
    double measureWidth(const QString& text) const;
    QStringList wrapText(const QString& text, double width) const;
    double measureHeight(const QString& text, double width) const;

    TextStyle copyWithColor(const QColor& color) const;

    /// Returns the largest style, no larger than this one, in which the wrapped `text` fits in `availableSize`.
    TextStyle fitToSize(const QString& text, QSizeF availableSize) const;

private:
    TextStyle copyWithPixelSize(int pixelSize) const;

    QFont m_font;
    QColor m_color;
    QFontMetricsF m_metrics;
};

/// A painter with a theme and a base font size. Text is always plain and never elided; `layout` records its bounds.
class Canvas {
public:
    Canvas(QPainter& targetPainter, const Theme& colorTheme, double textSize);
    ~Canvas();
    Q_DISABLE_COPY_MOVE(Canvas)

    QPainter& painter;
    const Theme& theme;
    const double em;
    ChartLayout layout;

    TextStyle normalStyle(double scale = 1) const { return {em * scale, theme.text}; }
    TextStyle mutedStyle(double scale = 0.92) const { return {em * scale, theme.mutedText}; }
    TextStyle boldStyle(double scale = 1) const { return {em * scale, theme.text, QFont::DemiBold}; }

    /// Draws one line, with the side given by `alignment` at `anchor`. Returns its bounds.
    QRectF drawText(QPointF anchor, Qt::Alignment alignment, const QString& text, const TextStyle& textStyle);

    /// Draws `text` wrapped, reducing the font size until it fits in `rect`.
    void drawTextInRect(const QRectF& rect, Qt::Alignment alignment, const QString& text, const TextStyle& textStyle);

    /// Draws one line that runs from bottom to top and ends at `anchor`.
    void drawVerticalText(QPointF anchor, const QString& text, const TextStyle& textStyle);

    void fillRect(const QRectF& rect, const QColor& color, double radius = 0);
    void drawDot(QPointF center, double radius, const QColor& color);
    void drawLine(QPointF from, QPointF to, const QColor& color, double weight = 1);

    /// Overlays `rect` with the surface colour at `opacity`.
    void fadeRect(const QRectF& rect, double opacity);

    /// Draws individual lines, since brush patterns become bitmaps in PDF and Qt 6.4 does not clip in SVG.
    void hatchRect(const QRectF& rect);

    /// The hairline width, which scales with the font size.
    double hairlineWidth() const { return std::max(1.0, em / 14); }

private:
    void drawTextLine(const QRectF& box, const QString& text, const TextStyle& textStyle);
};

/// Returns a rectangle of `size`, with the side given by `alignment` at `anchor`.
QRectF makeAnchoredRect(QPointF anchor, Qt::Alignment alignment, QSizeF size);

} // namespace corehours
