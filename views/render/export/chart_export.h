// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/spec/chart_spec.h"
#include "views/render/plots/chart_layout.h"
#include "views/render/theme.h"

#include <QImage>
#include <QRectF>

class QPainter;

// These functions require the QApplication. On other threads, call them within a PaintCancellationScope.
namespace corehours {

struct ChartPreset {
    QString id; ///< `16:9`, `4:3` or `column`
    QString title;
    QSize size;
    double scale = 1;
};

/// The first is the default.
const std::vector<ChartPreset>& getChartPresets();

struct ChartExportOptions {
    static constexpr int minSide = 200;
    static constexpr int maxSide = 16384; ///< also applies to a PNG after scaling

    QSize size = {1280, 720}; ///< in logical pixels at 96 dpi
    double scale = 2;         ///< PNG pixels per logical pixel
    Theme theme = Theme::light();
};

/// Selects the caption texts to paint. A slide with its own title omits the title and the summary.
struct ChartCaptionOptions {
    bool hasTitle = true;
    bool hasSummary = true;
    int textSize = 0; ///< in painter units; zero to derive it from the rectangle
};

/// Paints the background, title, subtitle, summary, plot, legend, caveats and context labels in `rect`. Font sizes are
/// integers, so scale `painter` such that `rect` is several hundred units wide.
ChartLayout paintCaptionedChart(QPainter& painter, const QRectF& rect, const ChartSpec& spec, const Theme& theme,
                                const ChartCaptionOptions& caption = {});

/// These throw UsageError if `options.size` is outside the limits.
QImage renderChartImage(const ChartSpec& spec, const ChartExportOptions& options = {},
                        const ChartCaptionOptions& caption = {});
QByteArray renderChartPng(const ChartSpec& spec, const ChartExportOptions& options = {},
                          const ChartCaptionOptions& caption = {});
QByteArray renderChartSvg(const ChartSpec& spec, const ChartExportOptions& options = {},
                          const ChartCaptionOptions& caption = {});
QByteArray renderChartPdf(const ChartSpec& spec, const ChartExportOptions& options = {});

/// Returns true if `path` ends in .png, .svg or .pdf.
bool hasChartFileSuffix(const QString& path);

/// Throws UsageError unless the path ends in .png, .svg or .pdf and the size is within the limits.
void validateChartExport(const QString& path, const ChartExportOptions& options);

/// Writes the format given by the suffix of `path`. On failure, throws InputError and leaves an existing file intact.
void exportChart(const ChartSpec& spec, const QString& path, const ChartExportOptions& options = {});

/// Copies the chart to the clipboard as both an image and SVG.
void copyChart(const ChartSpec& spec, const ChartExportOptions& options = {});

} // namespace corehours
