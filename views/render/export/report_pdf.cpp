// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report.h"
#include "model/presentation/tables/cell_data.h"
#include "model/support/memory_headroom.h"
#include "views/render/export/chart_export.h"
#include "views/render/export/report_export.h"
#include "views/render/plots/canvas.h"

#include <QBuffer>
#include <QPdfWriter>

namespace corehours {
namespace {

/// Returns the preferred height in page units. Three standard plots fill a page.
double computePdfChartHeight(const ChartSpec& spec)
{
    using Kind = ChartSpec::Kind;
    if (!spec.unavailableReason.isEmpty())
        return 200;
    if (spec.kind == Kind::Bars || spec.kind == Kind::Table)
        return std::max(240.0, 150 + 28 * double(std::min(spec.categories.size(), spec.rowLimit)));
    return spec.kind == Kind::Metrics ? 440 : spec.kind == Kind::HeatMap || spec.kind == Kind::Scatter ? 500 : 333;
}

/// Fills A4 pages from top to bottom, at 96 units per inch.
class ReportPageWriter {
public:
    ReportPageWriter(QPdfWriter& writer, const Report& report) : m_writer(writer), m_report(report), m_painter(&writer)
    {
        startPage();
    }

    void addTitle()
    {
        Canvas canvas(m_painter, m_theme, textSize);
        canvas.fillRect({left, m_cursorY, 44, 5}, m_theme.accent);
        m_cursorY += 16;
        addText(m_report.title, canvas.boldStyle(2.6), 2);
        addText(m_report.contextLabels.join(separator), canvas.mutedStyle(1.15), 10);
    }

    void addChart(ChartSpec spec)
    {
        double height = computePdfChartHeight(spec);
        breakPageIfNeeded(height);
        // Extend the chart to the bottom of the page if nothing else would fit below it.
        if (bottom - m_cursorY - height < 10 * rowHeight)
            height = bottom - m_cursorY;
        // The page footer already shows the report's context labels.
        if (spec.contextLabels == m_report.contextLabels)
            spec.contextLabels.clear();
        // The chart has its own margin, which must lie outside the page's text column.
        const double margin = std::min(textSize * 1.8, height * 0.05);
        paintCaptionedChart(m_painter, {left - margin, m_cursorY, width + 2 * margin, height}, spec, m_theme,
                            {.textSize = textSize});
        m_cursorY += height;
    }

    void addFindings()
    {
        addHeading(QStringLiteral("Findings"), m_report.findingsNote);
        for (const QString& finding : m_report.findings)
            addText(finding, {textSize * 0.95, m_theme.text}, 8);
    }

    void addUserTable()
    {
        const ResultTable& table = m_report.users;
        addHeading(QStringLiteral("Usage per user"), m_report.userCaveats.join(separator));
        QHash<QString, std::optional<int>> decimalsByKey;
        for (const ResultColumn& column : table.columns)
            decimalsByKey[column.key] = chooseDecimalCount(column);
        Canvas canvas(m_painter, m_theme, textSize);
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (breakPageIfNeeded(rowHeight) || row == 0) {
                addRow(canvas, 2 * rowHeight, canvas.boldStyle(0.92),
                       [](const ResultColumn& column) { return column.title; });
                canvas.drawLine({left, m_cursorY}, {left + width, m_cursorY}, m_theme.mutedText);
            }
            if (row % 2 == 1)
                canvas.fillRect({left, m_cursorY + 1, width, rowHeight - 1}, m_theme.window);
            addRow(canvas, rowHeight, canvas.normalStyle(0.92), [&](const ResultColumn& column) {
                return getCellData(column, row, Qt::DisplayRole, QTimeZone::utc(), decimalsByKey[column.key])
                    .toString();
            });
        }
    }

private:
    static constexpr int textSize = 12;
    static constexpr double left = 60, width = 674, top = 52, bottom = 1052;
    static constexpr double rowHeight = 21;
    static inline const QString separator = QStringLiteral("  ·  ");

    void startPage()
    {
        m_cursorY = top;
        Canvas canvas(m_painter, m_theme, textSize);
        canvas.drawLine({left, bottom + 10}, {left + width, bottom + 10}, m_theme.border);
        canvas.drawTextInRect({left, bottom + 16, width - 40, 30}, Qt::AlignTop,
                              (QStringList(m_report.title) + m_report.contextLabels).join(separator),
                              canvas.mutedStyle(0.8));
        canvas.drawText({left + width, bottom + 16}, Qt::AlignTop | Qt::AlignRight, QString::number(++m_pageNumber),
                        canvas.mutedStyle(0.8));
    }

    /// Starts a new page if `height` does not fit on the current one. Returns whether it did.
    bool breakPageIfNeeded(double height)
    {
        if (m_cursorY + height <= bottom)
            return false;
        m_writer.newPage();
        startPage();
        return true;
    }

    void addHeading(const QString& title, const QString& note)
    {
        breakPageIfNeeded(10 * rowHeight);
        m_cursorY += textSize;
        addText(title, {textSize * 1.7, m_theme.text, QFont::DemiBold}, 2);
        addText(note, {textSize * 0.92, m_theme.mutedText}, 8);
    }

    void addText(const QString& text, const TextStyle& textStyle, double gapAfter)
    {
        const double height = std::min(textStyle.measureHeight(text, width), 120.0);
        breakPageIfNeeded(height);
        Canvas(m_painter, m_theme, textSize)
            .drawTextInRect({left, m_cursorY, width, height}, Qt::AlignTop, text, textStyle);
        m_cursorY += height + gapAfter;
    }

    void addRow(Canvas& canvas, double height, const TextStyle& textStyle,
                const std::function<QString(const ResultColumn&)>& getText)
    {
        constexpr double padding = 5;
        const std::vector<ResultColumn>& columns = m_report.users.columns;
        const double numberWidth = std::min(110.0, (width - 120) / double(columns.size() - 1));
        double x = left;
        for (const ResultColumn& column : columns) {
            const bool isName = column.unit == Unit::Text;
            const double cellWidth = isName ? width - numberWidth * double(columns.size() - 1) : numberWidth;
            canvas.drawTextInRect({x + padding, m_cursorY, cellWidth - 2 * padding, height},
                                  Qt::AlignVCenter | (isName ? Qt::AlignLeft : Qt::AlignRight), getText(column),
                                  textStyle);
            x += cellWidth;
        }
        m_cursorY += height;
    }

    QPdfWriter& m_writer;
    const Report& m_report;
    const Theme& m_theme = Theme::light();
    QPainter m_painter;
    double m_cursorY = top;
    int m_pageNumber = 0;
};

} // namespace

QByteArray renderReportPdf(const Report& report)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    requireMemoryHeadroom();
    QPdfWriter writer(&buffer);
    writer.setTitle(report.title);
    writer.setCreator(QStringLiteral("Corehours"));
    writer.setResolution(96);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({});
    {
        ReportPageWriter pageWriter(writer, report);
        pageWriter.addTitle();
        for (const ChartSpec& chart : report.charts)
            pageWriter.addChart(chart);
        if (!report.findingsNote.isEmpty())
            pageWriter.addFindings();
        if (report.users.rowCount() > 0)
            pageWriter.addUserTable();
    }
    return buffer.data();
}

} // namespace corehours
