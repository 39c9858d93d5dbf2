// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/theme.h"

#include <QPixmap>
#include <QWidget>

#include <memory>

namespace corehours {

struct ChartLayout;
struct Hotspot;

/// Shows a ChartSpec's plot and legend, or its `unavailableReason`. The enclosing card shows the title, subtitle and
/// caveats. Keyboard: the arrow keys, Home and End move between elements, and with Shift select a range; Enter or Space
/// activates; the Menu key requests the context menu; Esc clears the selection.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// Safe to call from a slot connected to this view's signals.
    void setSpec(ChartSpec spec);
    const ChartSpec& spec() const { return m_spec; }
    void setTheme(const Theme& theme);

    /// Returns the spec's preferred height. The view also fills any other height.
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    /// Returns the bounds of an element: one series' segment of a category, a whole category (`series` -1) or a legend
    /// entry (`category` -1). Empty if the element is not visible.
    QRectF getElementRect(int category, int series = -1);

signals:
    /// Emitted on a click on an element or a legend entry. `drillDown` is never empty.
    void activated(const corehours::DrillDown& drillDown, Qt::KeyboardModifiers modifiers);

    /// Emitted after a drag across periods or bins.
    void brushed(const corehours::DrillDown& drillDown);

    /// Emitted on a right click or the Menu key. Outside any element, `drillDown` and `name` are empty.
    void contextRequested(const corehours::DrillDown& drillDown, const QString& name, const QPoint& globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    const ChartLayout& getChartLayout();
    const Hotspot* getCurrentHotspot();
    void invalidateChart();
    void setCurrentHotspot(int hotspotIndex, const QPoint& position);
    void clearSelection();
    void moveKeyboardCursor(int key, bool extendsSelection);
    void activateSelection(Qt::KeyboardModifiers modifiers);
    void paintHighlight(QPainter& painter);

    ChartSpec m_spec;
    Theme m_theme = Theme::light();
    QPixmap m_pixmap;
    std::unique_ptr<ChartLayout> m_chartLayout; ///< the layout of `m_pixmap`; null while that is stale
    int m_currentHotspotIndex = -1;             ///< the hotspot under the mouse or the keyboard cursor
    std::optional<QPoint> m_pressPosition;
    std::optional<std::pair<int, int>>
        m_selectedRange; ///< the anchor category and the current category of the selection
};

} // namespace corehours
