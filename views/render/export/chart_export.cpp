// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/chart_export.h"

#include "model/support/errors.h"
#include "model/support/logging.h"
#include "model/support/memory_headroom.h"
#include "model/support/save_file.h"
#include "views/render/export/xml_text.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace corehours {
namespace {

constexpr int exportDotsPerInch = 96;

void validateExportSize(const ChartExportOptions& options, double scale)
{
    const auto [shorterSide, longerSide] = std::minmax({options.size.width(), options.size.height()});
    if (shorterSide < ChartExportOptions::minSide || longerSide > ChartExportOptions::maxSide)
        throw UsageError(QStringLiteral("Chart size %1x%2 is out of range: width and height must be %3 to %4 pixels.")
                             .arg(options.size.width())
                             .arg(options.size.height())
                             .arg(ChartExportOptions::minSide)
                             .arg(ChartExportOptions::maxSide));
    if (!(shorterSide * scale >= 1 && longerSide * scale <= ChartExportOptions::maxSide))
        throw UsageError(QStringLiteral("Scale %1 is out of range: the scaled width and height must be 1 to %2 pixels.")
                             .arg(scale)
                             .arg(ChartExportOptions::maxSide));
}

void paintChartOnDevice(QPaintDevice& device, const ChartSpec& spec, const ChartExportOptions& options,
                        const ChartCaptionOptions& caption, double scale = 1)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    paintCaptionedChart(painter, QRectF({}, options.size), spec, options.theme, caption);
}

QString getChartFileFormat(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

} // namespace

const std::vector<ChartPreset>& getChartPresets()
{
    static const std::vector<ChartPreset> presets{
        {"16:9", "Slide, 16:9", {1280, 720}, 2},
        {"4:3", "Slide, 4:3", {960, 720}, 2},
        {"column", "Paper column, 89 mm", {336, 288}, 6.25},
    };
    return presets;
}

QImage renderChartImage(const ChartSpec& spec, const ChartExportOptions& options, const ChartCaptionOptions& caption)
{
    validateExportSize(options, options.scale);
    QImage image(options.size * options.scale, QImage::Format_RGB32);
    if (image.isNull())
        throw InputError(QStringLiteral("There is not enough memory for an image of %1x%2 pixels at scale %3.")
                             .arg(options.size.width())
                             .arg(options.size.height())
                             .arg(options.scale));
    image.fill(options.theme.surface);
    paintChartOnDevice(image, spec, options, caption, options.scale);

    // The resolution makes a document display the image at its layout size.
    const int dotsPerMeter = qRound(exportDotsPerInch * options.scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    return image;
}

QByteArray renderChartPng(const ChartSpec& spec, const ChartExportOptions& options, const ChartCaptionOptions& caption)
{
    QBuffer buffer;
    if (!renderChartImage(spec, options, caption).save(&buffer, "PNG"))
        throw InputError(QStringLiteral("The image could not be encoded as PNG."));
    return buffer.data();
}

QByteArray renderChartSvg(const ChartSpec& spec, const ChartExportOptions& options, const ChartCaptionOptions& caption)
{
    validateExportSize(options, 1);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(exportDotsPerInch);
    generator.setSize(options.size);
    generator.setViewBox(QRect({}, options.size));
    generator.setTitle(QStringLiteral("Corehours chart")); // constant, since only some Qt releases escape the title
    generator.setDescription({});
    paintChartOnDevice(generator, spec, options, caption);
    return replaceInvalidXmlCharacters(QString::fromUtf8(buffer.data()))
        .toUtf8()
        .replace(R"(font-family="Inter")", R"(font-family="Inter, Helvetica, Arial, sans-serif")");
}

QByteArray renderChartPdf(const ChartSpec& spec, const ChartExportOptions& options)
{
    validateExportSize(options, 1);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    requireMemoryHeadroom();
    QPdfWriter writer(&buffer);
    writer.setTitle(spec.title);
    writer.setCreator(QStringLiteral("Corehours"));
    writer.setResolution(exportDotsPerInch);
    writer.setPageSize(QPageSize(QSizeF(options.size) / exportDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintChartOnDevice(writer, spec, options, {});
    return buffer.data();
}

bool hasChartFileSuffix(const QString& path)
{
    return QStringList{"png", "svg", "pdf"}.contains(getChartFileFormat(path));
}

void validateChartExport(const QString& path, const ChartExportOptions& options)
{
    if (!hasChartFileSuffix(path))
        throw UsageError(QStringLiteral("%1: unsupported chart file suffix; expected .png, .svg or .pdf.").arg(path));
    validateExportSize(options, getChartFileFormat(path) == u"png" ? options.scale : 1);
}

void exportChart(const ChartSpec& spec, const QString& path, const ChartExportOptions& options)
{
    validateChartExport(path, options);
    const QString format = getChartFileFormat(path);
    const ScopedLogTimer logTimer(logRender(), [&] { return "exported a chart as " + format; });
    const QByteArray bytes = format == u"png"   ? renderChartPng(spec, options)
                             : format == u"svg" ? renderChartSvg(spec, options)
                                                : renderChartPdf(spec, options);
    saveFile(path, [&](QIODevice& file) { file.write(bytes); });
}

void copyChart(const ChartSpec& spec, const ChartExportOptions& options)
{
    auto mimeData = std::make_unique<QMimeData>();
    mimeData->setImageData(renderChartImage(spec, options));
    mimeData->setData(QStringLiteral("image/svg+xml"), renderChartSvg(spec, options));
    QGuiApplication::clipboard()->setMimeData(mimeData.release());
}

} // namespace corehours
