// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/chart_view.h"

#include "views/render/plots/axes.h"
#include "views/render/plots/chart_renderer.h"
#include "views/widgets/chart_elements.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace corehours {
namespace {

constexpr double screenTextSize = 12.5;

QColor applyOpacity(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

int findCategoryAtX(const ChartSpec& spec, const QRectF& plot, double x)
{
    const int categoryCount = int(spec.categories.size());
    return std::clamp(int((x - plot.left()) / plot.width() * categoryCount), 0, categoryCount - 1);
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent)
{
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

ChartView::~ChartView() = default;

void ChartView::setSpec(ChartSpec spec)
{
    m_spec = std::move(spec);
    setAccessibleName(m_spec.title);
    setAccessibleDescription(m_spec.unavailableReason.isEmpty() ? m_spec.summary : m_spec.unavailableReason);
    m_pressPosition.reset();
    m_selectedRange.reset();
    invalidateChart();
    updateGeometry();
}

void ChartView::setTheme(const Theme& theme)
{
    m_theme = theme;
    invalidateChart();
}

int ChartView::heightForWidth(int width) const
{
    return qCeil(computeChartHeight(m_spec, width, screenTextSize));
}

QSize ChartView::sizeHint() const
{
    constexpr int defaultWidth = 480;
    return {defaultWidth, heightForWidth(defaultWidth)};
}

QSize ChartView::minimumSizeHint() const
{
    return {240, 90};
}

QRectF ChartView::getElementRect(int category, int series)
{
    const int index = getChartLayout().findElementHotspot(category, series);
    return index < 0 ? QRectF() : getChartLayout().hotspots[std::size_t(index)].rect;
}

const ChartLayout& ChartView::getChartLayout()
{
    const QSize pixelSize = size() * devicePixelRatioF();
    if (m_chartLayout && m_pixmap.size() == pixelSize)
        return *m_chartLayout;
    m_pixmap = {};
    // Unlike QPixmap, QImage is null if its allocation fails.
    QImage image(pixelSize, QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatioF());
    m_chartLayout = std::make_unique<ChartLayout>();
    if (!image.isNull()) {
        image.fill(m_theme.surface);
        QPainter painter(&image);
        Canvas canvas(painter, m_theme, screenTextSize);
        paintChart(canvas, QRectF(rect()).adjusted(2, 2, -2, -2), m_spec);
        *m_chartLayout = std::move(canvas.layout);
    }
    m_pixmap = QPixmap::fromImage(std::move(image));
    return *m_chartLayout;
}

const Hotspot* ChartView::getCurrentHotspot()
{
    const std::vector<Hotspot>& hotspots = getChartLayout().hotspots;
    return m_currentHotspotIndex >= 0 && m_currentHotspotIndex < int(hotspots.size())
               ? &hotspots[std::size_t(m_currentHotspotIndex)]
               : nullptr;
}

void ChartView::invalidateChart()
{
    m_chartLayout.reset();
    if (m_currentHotspotIndex >= 0)
        QToolTip::hideText();
    update();
}

void ChartView::setCurrentHotspot(int hotspotIndex, const QPoint& position)
{
    if (std::exchange(m_currentHotspotIndex, hotspotIndex) == hotspotIndex && QToolTip::isVisible())
        return;
    const Hotspot* element = getCurrentHotspot();
    const bool isClickable = element && !getElementDrillDown(m_spec, element->category, element->series).isEmpty();
    setCursor(isClickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(mapToGlobal(position),
                       element ? formatElementTooltip(m_spec, m_theme, element->category, element->series) : QString(),
                       this);
    update();
}

void ChartView::clearSelection()
{
    m_pressPosition.reset();
    m_selectedRange.reset();
    if (m_currentHotspotIndex >= 0)
        setCurrentHotspot(-1, {});
    update();
}

void ChartView::activateSelection(Qt::KeyboardModifiers modifiers)
{
    // Emit last, since a slot may call setSpec().
    if (const auto selectedRange = std::exchange(m_selectedRange, std::nullopt)) {
        update();
        emit brushed(getRangeDrillDown(m_spec, selectedRange->first, selectedRange->second));
    } else if (const Hotspot* element = getCurrentHotspot()) {
        if (const DrillDown drillDown = getElementDrillDown(m_spec, element->category, element->series);
            !drillDown.isEmpty())
            emit activated(drillDown, modifiers);
    }
}

void ChartView::moveKeyboardCursor(int key, bool extendsSelection)
{
    const std::vector<Hotspot>& hotspots = getChartLayout().hotspots;
    if (hotspots.empty())
        return;
    const Hotspot origin = getCurrentHotspot() ? *getCurrentHotspot() : Hotspot();
    const bool hasRows = m_spec.kind == ChartSpec::Kind::Bars || m_spec.kind == ChartSpec::Kind::Table;
    const bool isUpOrDown = key == Qt::Key_Up || key == Qt::Key_Down;
    const int direction = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
    const int lastCategory = hotspots.back().category;

    // Keys along the category axis move between categories; keys across it move through segments and the legend.
    int nextIndex = std::clamp(m_currentHotspotIndex + direction, 0, int(hotspots.size()) - 1);
    if (key == Qt::Key_Home || key == Qt::Key_End || isUpOrDown == hasRows) {
        const int category = key == Qt::Key_Home  ? 0
                             : key == Qt::Key_End ? lastCategory
                                                  : std::clamp(origin.category + direction, 0, lastCategory);
        nextIndex = origin.category < 0 ? -1 : getChartLayout().findElementHotspot(category, origin.series);
        if (nextIndex < 0)
            nextIndex = int(std::ranges::find(hotspots, category, &Hotspot::category) - hotspots.begin());
    }

    const Hotspot& target = hotspots[std::size_t(nextIndex)];
    if (extendsSelection && m_spec.isContinuous && origin.category >= 0 && target.category >= 0)
        m_selectedRange = {m_selectedRange ? m_selectedRange->first : origin.category, target.category};
    else
        m_selectedRange.reset();
    setCurrentHotspot(nextIndex, target.rect.center().toPoint());
}

bool ChartView::event(QEvent* event)
{
    const bool isMenuOpening =
        event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() == Qt::PopupFocusReason;
    if ((event->type() == QEvent::Leave && !m_pressPosition) || (event->type() == QEvent::FocusOut && !isMenuOpening))
        clearSelection();
    if (event->type() == QEvent::FocusIn && !getCurrentHotspot()) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)
            m_currentHotspotIndex = 0;
    }
    // During a range selection, this view handles Esc instead of the window's shortcut.
    if (event->type() == QEvent::ShortcutOverride && m_selectedRange &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void ChartView::paintHighlight(QPainter& painter)
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_selectedRange) {
        const auto getBand = [this](int category) {
            return getColumnBand(getChartLayout().plot, std::size_t(category), m_spec.categories.size());
        };
        painter.setPen(m_theme.accent);
        painter.setBrush(applyOpacity(m_theme.accent, 0.16F));
        painter.drawRect(getBand(m_selectedRange->first) | getBand(m_selectedRange->second));
    } else if (const Hotspot* element = getCurrentHotspot()) {
        const bool isSegment =
            element->category >= 0 && (element->series >= 0 || m_spec.kind == ChartSpec::Kind::Scatter);
        const bool isFromKeyboard = hasFocus() && !underMouse();
        painter.setPen(isFromKeyboard ? QPen(m_theme.accent, 1.5)
                       : isSegment    ? QPen(m_theme.text, 1.2)
                                      : QPen(Qt::NoPen));
        painter.setBrush(applyOpacity(m_theme.text, 0.06F));
        const double radius = m_spec.kind == ChartSpec::Kind::Scatter ? 6 : isSegment ? 1 : 3;
        painter.drawRoundedRect(element->rect, radius, radius);
    }
}

void ChartView::paintEvent(QPaintEvent*)
{
    getChartLayout();
    QPainter painter(this);
    if (m_pixmap.isNull())
        return painter.drawText(rect(), Qt::AlignCenter, tr("There is not enough memory."));
    painter.drawPixmap(0, 0, m_pixmap);
    paintHighlight(painter);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return event->ignore();
    m_selectedRange.reset();
    m_pressPosition = event->pos();
    m_currentHotspotIndex = getChartLayout().findHotspotAt(event->position());
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    const QRectF plot = getChartLayout().plot;
    const bool canDrag = m_pressPosition && m_spec.isContinuous && plot.contains(*m_pressPosition);
    if (!canDrag ||
        (!m_selectedRange && std::abs(event->pos().x() - m_pressPosition->x()) < QApplication::startDragDistance()))
        return setCurrentHotspot(getChartLayout().findHotspotAt(event->position()), event->pos());
    m_selectedRange = {findCategoryAtX(m_spec, plot, m_pressPosition->x()),
                       findCategoryAtX(m_spec, plot, event->position().x())};
    QToolTip::hideText();
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !m_pressPosition)
        return event->ignore();
    const QPoint pressPosition = *std::exchange(m_pressPosition, std::nullopt);
    m_currentHotspotIndex = getChartLayout().findHotspotAt(event->position());
    if (m_selectedRange || m_currentHotspotIndex == getChartLayout().findHotspotAt(pressPosition))
        activateSelection(event->modifiers());
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isNavigationKey =
        (key >= Qt::Key_Left && key <= Qt::Key_Down) || key == Qt::Key_Home || key == Qt::Key_End;
    if (isNavigationKey && !event->modifiers().testFlag(Qt::AltModifier))
        moveKeyboardCursor(key, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        activateSelection(event->modifiers());
    else if (key == Qt::Key_Escape && m_selectedRange)
        clearSelection();
    else
        QWidget::keyPressEvent(event);
}

void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    const bool isFromMouse = event->reason() == QContextMenuEvent::Mouse;
    if (isFromMouse)
        m_currentHotspotIndex = getChartLayout().findHotspotAt(event->pos());
    QToolTip::hideText();
    if (const Hotspot* element = getCurrentHotspot())
        emit contextRequested(getElementDrillDown(m_spec, element->category, element->series),
                              getElementName(m_spec, element->category, element->series),
                              isFromMouse ? event->globalPos() : mapToGlobal(element->rect.center().toPoint()));
    else
        emit contextRequested({}, {}, event->globalPos());
}

} // namespace corehours
