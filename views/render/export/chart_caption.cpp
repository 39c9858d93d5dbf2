// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/chart_export.h"
#include "views/render/plots/chart_renderer.h"

#include <cmath>

namespace corehours {
namespace {

struct CaptionBlock {
    QString text;
    TextStyle textStyle;
    double gapAfter = 0;
};

struct CaptionLayout {
    std::vector<CaptionBlock> above, below;

    double computeHeight(double width) const
    {
        double height = 0;
        for (const auto* blocks : {&above, &below}) {
            for (const CaptionBlock& block : *blocks)
                height += block.textStyle.measureHeight(block.text, width) + block.gapAfter;
        }
        return height;
    }
};

CaptionLayout makeCaptionLayout(const ChartSpec& spec, const Theme& theme, const ChartCaptionOptions& caption,
                                double em)
{
    const QString separator = QStringLiteral("  ·  ");
    CaptionLayout layout{
        {{caption.hasTitle ? spec.title : QString(), {em * 1.7, theme.text, QFont::DemiBold}, em * 0.1},
         {caption.hasSummary ? spec.summary : QString(), {em * 1.05, theme.text}, em * 0.7},
         {spec.subtitle, {em * 0.92, theme.mutedText}, em * 0.45}},
        {{spec.contextLabels.join(separator), {em * 0.78, theme.mutedText}, 0},
         {spec.getCaveatTexts().join(separator), {em * 0.78, theme.warning}, em * 0.1}},
    };
    for (auto* blocks : {&layout.above, &layout.below})
        std::erase_if(*blocks, [](const CaptionBlock& block) { return block.text.isEmpty(); });
    return layout;
}

/// Returns about 22 points for a slide and 7 for a paper column.
double computeDefaultTextSize(QSizeF size)
{
    return std::max(9.0,
                    std::min({std::sqrt(size.width() * size.height()) / 44, size.width() / 32, size.height() / 24}));
}

} // namespace

ChartLayout paintCaptionedChart(QPainter& painter, const QRectF& rect, const ChartSpec& spec, const Theme& theme,
                                const ChartCaptionOptions& caption)
{
    Canvas canvas(painter, theme, caption.textSize > 0 ? caption.textSize : computeDefaultTextSize(rect.size()));
    canvas.fillRect(rect, theme.surface);
    const double margin = std::min(canvas.em * 1.8, std::min(rect.width(), rect.height()) * 0.05);
    QRectF availableRect = rect.adjusted(margin, margin * 0.8, -margin, -margin * 0.7);

    // Shrink the caption until the plot keeps at least half of the height, regardless of the filter count.
    CaptionLayout layout = makeCaptionLayout(spec, theme, caption, canvas.em);
    for (int size = int(canvas.em);
         size > 1 && layout.computeHeight(availableRect.width()) > availableRect.height() * 0.45; --size)
        layout = makeCaptionLayout(spec, theme, caption, size);

    for (const CaptionBlock& block : layout.above) {
        const double height = block.textStyle.measureHeight(block.text, availableRect.width());
        canvas.drawTextInRect({availableRect.topLeft(), QSizeF(availableRect.width(), height)}, Qt::AlignTop,
                              block.text, block.textStyle);
        availableRect.setTop(availableRect.top() + height + block.gapAfter);
    }
    for (const CaptionBlock& block : layout.below) {
        const double height = block.textStyle.measureHeight(block.text, availableRect.width());
        availableRect.setBottom(availableRect.bottom() - height - block.gapAfter);
        canvas.drawTextInRect({availableRect.bottomLeft(), QSizeF(availableRect.width(), height)}, Qt::AlignTop,
                              block.text, block.textStyle);
    }
    paintChart(canvas, availableRect.adjusted(0, 0, 0, -canvas.em * 0.7), spec);
    return std::move(canvas.layout);
}

} // namespace corehours
