// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/axes.h"

#include <cmath>

namespace corehours {
namespace {

constexpr double axisLabelOffset = 0.45; // from the baseline to the labels, in ems

template <class Predicate, class Paint>
void forEachMatchingSpan(const ChartSpec& spec, const QRectF& plot, Predicate predicate, Paint paint)
{
    const auto& categories = spec.categories;
    for (auto first = std::ranges::find_if(categories, predicate); first != categories.end();) {
        const auto end = std::find_if_not(first, categories.end(), predicate);
        paint(getColumnBand(plot, std::size_t(first - categories.begin()), categories.size()) |
              getColumnBand(plot, std::size_t(end - categories.begin()) - 1, categories.size()));
        first = std::find_if(end, categories.end(), predicate);
    }
}

} // namespace

QRectF getColumnBand(const QRectF& plot, std::size_t index, std::size_t count)
{
    const double width = plot.width() / double(count);
    return {plot.left() + width * double(index), plot.top(), width, plot.height()};
}

QRectF getRowBand(const QRectF& plot, std::size_t index, std::size_t count)
{
    const double height = plot.height() / double(count);
    return {plot.left(), plot.top() + height * double(index), plot.width(), height};
}

CategoryAxis::CategoryAxis(Canvas& canvas, const ChartSpec& spec, const QRectF& rect)
    : m_canvas(canvas), m_spec(spec), m_rect(rect), m_textStyle(canvas.mutedStyle())
{
    bool hasSecondaryLabel = false;
    for (std::size_t i = 0; i < spec.categories.size(); ++i) {
        if (!spec.categories[i].label.isEmpty())
            m_labelledIndexes.push_back(i);
        hasSecondaryLabel |= !spec.categories[i].secondaryLabel.isEmpty();
    }
    m_height = m_textStyle.lineHeight() * (hasSecondaryLabel ? 2 : 1);

    // Names cannot be inferred from adjacent labels, so rotate them if all of them then fit.
    const double bandWidth = (rect.width() - 4 * canvas.em) / double(spec.categories.size());
    const TextStyle verticalStyle = m_textStyle.fitToSize("X", {rect.width(), bandWidth});
    if (!spec.isContinuous && spec.kind == ChartSpec::Kind::Columns &&
        verticalStyle.font().pixelSize() >= std::max(9.0, canvas.em * 0.6)) {
        double maxLabelWidth = 0;
        for (const ChartCategory& category : spec.categories)
            maxLabelWidth = std::max(maxLabelWidth, verticalStyle.measureWidth(category.label));
        m_hasVerticalLabels = maxLabelWidth + 0.6 * canvas.em > bandWidth && maxLabelWidth < rect.height() * 0.4;
        if (m_hasVerticalLabels) {
            m_textStyle = verticalStyle;
            m_height = maxLabelWidth;
        }
    }
    m_height += axisLabelOffset * canvas.em + (spec.axisTitle.isEmpty() ? 0 : m_textStyle.lineHeight() * 1.2);
}

double CategoryAxis::getTickX(const QRectF& plot, std::size_t category) const
{
    const QRectF band = getColumnBand(plot, category, m_spec.categories.size());
    return m_spec.kind == ChartSpec::Kind::Histogram ? band.left() : band.center().x();
}

std::optional<std::vector<CategoryAxis::Label>> CategoryAxis::tryLayOutLabels(const QRectF& plot,
                                                                              std::size_t step) const
{
    const double gap = m_canvas.em * (step == 1 ? 0.35 : 1.1);
    std::vector<Label> labels;
    double occupiedRight = m_rect.left() - gap;
    for (std::size_t i = 0; i < m_labelledIndexes.size(); i += step) {
        const ChartCategory& category = m_spec.categories[m_labelledIndexes[i]];
        const double halfWidth =
            std::max(m_textStyle.measureWidth(category.label), m_textStyle.measureWidth(category.secondaryLabel)) / 2;
        if (2 * halfWidth > m_rect.width())
            continue;
        const double center =
            std::clamp(getTickX(plot, m_labelledIndexes[i]), m_rect.left() + halfWidth, m_rect.right() - halfWidth);
        if (center - halfWidth < occupiedRight + gap - 0.01) {
            const bool isClamped = center < getTickX(plot, m_labelledIndexes[i]);
            if (isClamped && m_spec.isContinuous)
                break;
            return std::nullopt;
        }
        labels.push_back({m_labelledIndexes[i], center});
        occupiedRight = center + halfWidth;
    }
    return labels;
}

void CategoryAxis::paintHorizontalLabels(const QRectF& plot)
{
    std::size_t step =
        std::max<std::size_t>(1, std::size_t(double(m_labelledIndexes.size()) * m_canvas.em / plot.width()));
    auto labels = tryLayOutLabels(plot, step);
    if (!labels && step == 1 && !m_spec.categories.front().drillDown.range) {
        // Bins have unequal widths, so use a slightly smaller font if all labels then fit.
        const TextStyle defaultStyle = std::exchange(m_textStyle, m_canvas.mutedStyle(0.8));
        labels = tryLayOutLabels(plot, step);
        if (!labels)
            m_textStyle = defaultStyle;
    }
    while (!labels)
        labels = tryLayOutLabels(plot, ++step);

    const bool needsTicks = labels->size() < m_spec.categories.size() || m_spec.kind == ChartSpec::Kind::Histogram;
    QString secondaryLabel;
    for (const Label& label : *labels) {
        const ChartCategory& category = m_spec.categories[label.category];
        const double x = getTickX(plot, label.category);
        if (needsTicks)
            m_canvas.drawLine({x, plot.bottom()}, {x, plot.bottom() + m_canvas.em * 0.33}, m_canvas.theme.neutral);
        const QRectF box = m_canvas.drawText({label.center, plot.bottom() + axisLabelOffset * m_canvas.em},
                                             Qt::AlignHCenter | Qt::AlignTop, category.label, m_textStyle);
        if (std::exchange(secondaryLabel, category.secondaryLabel) != category.secondaryLabel)
            m_canvas.drawText({label.center, box.bottom()}, Qt::AlignHCenter | Qt::AlignTop, secondaryLabel,
                              m_textStyle);
    }
}

void CategoryAxis::paint(const QRectF& plot)
{
    const double bandWidth = plot.width() / double(m_spec.categories.size());
    if (m_hasVerticalLabels && bandWidth >= m_textStyle.lineHeight()) {
        for (const std::size_t i : m_labelledIndexes)
            m_canvas.drawVerticalText({getTickX(plot, i), plot.bottom() + axisLabelOffset * m_canvas.em},
                                      m_spec.categories[i].label, m_textStyle);
    } else {
        paintHorizontalLabels(plot);
    }
    const QRectF titleRect(plot.left(), m_rect.bottom() - m_textStyle.lineHeight(), plot.width(),
                           m_textStyle.lineHeight());
    m_canvas.drawTextInRect(titleRect, Qt::AlignCenter, m_spec.axisTitle, m_textStyle);
}

QRectF paintValueAxis(Canvas& canvas, const QRectF& rect, const ValueScale& scale, double topMargin)
{
    const TextStyle textStyle = canvas.mutedStyle();
    double maxWidth = 0;
    for (const QString& label : scale.labels())
        maxWidth = std::max(maxWidth, textStyle.measureWidth(label));
    QRectF plot =
        rect.adjusted(std::ceil(maxWidth + canvas.em * 0.6), std::max(topMargin, textStyle.lineHeight() / 2), 0, 0);
    plot.setBottom(std::floor(plot.bottom()));
    plot.setSize(plot.size().expandedTo({1, 1}));

    double lastY = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < scale.ticks().size(); ++i) {
        const double y = plot.bottom() - plot.height() * scale.normalizeValue(scale.ticks()[i]);
        if (lastY - y < textStyle.lineHeight())
            continue;
        lastY = y;
        canvas.drawLine({plot.left(), y}, {plot.right(), y}, i == 0 ? canvas.theme.neutral : canvas.theme.grid);
        // Raise the lowest label slightly, so that it does not overlap the category axis.
        canvas.drawText({rect.left() + maxWidth, i == 0 ? y - canvas.em * 0.2 : y}, Qt::AlignRight,
                        scale.labels()[qsizetype(i)], textStyle);
        if (i == 0)
            lastY -= canvas.em * 0.2;
    }
    canvas.layout.plot = plot;
    return plot;
}

int computeValueStepCount(const Canvas& canvas, double height)
{
    return std::clamp(int(height / (canvas.em * 2.3)), 2, 6);
}

void paintColumnOverlays(Canvas& canvas, const ChartSpec& spec, const QRectF& plot)
{
    forEachMatchingSpan(spec, plot, std::mem_fn(&ChartCategory::isDimmed),
                        [&](const QRectF& span) { canvas.fadeRect(span, dimmedOverlayOpacity); });
    forEachMatchingSpan(spec, plot, std::mem_fn(&ChartCategory::isIncomplete), [&](const QRectF& span) {
        canvas.fadeRect(span, 0.45);
        canvas.hatchRect(span);
    });
}

} // namespace corehours
