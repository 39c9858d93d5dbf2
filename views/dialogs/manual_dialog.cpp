// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/manual_dialog.h"

#include "views/render/resource_data.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace corehours {
namespace {

constexpr char manualDirectory[] = ":/docs/";

QString readManualPage(const QString& fileName)
{
    return QString::fromUtf8(readResourceData(manualDirectory + fileName));
}

/// Sets the spacing on each block of `document`, because style sheets do not apply to Markdown.
void applyParagraphSpacing(QTextDocument& document)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        format.setLineHeight(120, QTextBlockFormat::ProportionalHeight);
        format.setNonBreakableLines(false);
        if (format.headingLevel() > 0) {
            format.setTopMargin(block == document.begin() ? 0 : 3 * gridStep);
            format.setBottomMargin(gridStep);
        }
        cursor.setBlockFormat(format);
    }
}

void applyTableBorders(QTextDocument& document)
{
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(getCurrentTheme().border);
            format.setCellPadding(6);
            format.setTopMargin(gridStep);
            format.setBottomMargin(gridStep);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualDialog::ManualDialog(QWidget* parent) : QDialog(parent), m_pageList(new QListWidget), m_browser(new QTextBrowser)
{
    setWindowTitle(tr("Manual"));
    setStyleRole(*m_pageList, "navigation");
    m_pageList->setAccessibleName(tr("Contents"));
    m_pageList->setFixedWidth(28 * gridStep);
    m_pageList->setWordWrap(true);
    m_browser->setAccessibleName(tr("Manual"));
    m_browser->setOpenLinks(false);
    m_browser->document()->setDocumentMargin(3 * gridStep);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(QMargins() + 2 * gridStep);
    row->setSpacing(2 * gridStep);
    row->addWidget(m_pageList);
    row->addWidget(m_browser, 1);

    connect(m_browser, &QTextBrowser::anchorClicked, this, &ManualDialog::openLink);
    connect(m_pageList, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { showPage(item->data(Qt::UserRole).toString()); });
    populatePageList();
    resize(132 * gridStep, 82 * gridStep);
}

void ManualDialog::populatePageList()
{
    QStringList files = {"window.md",       "getting-data.md", "importing.md", "database.md",   "jobs-and-users.md",
                         "charts.md",       "findings.md",     "exports.md",   "figures.md",    "utilization.md",
                         "command-line.md", "settings.md",     "reference.md", "installing.md", "performance.md"};
    files += QDir(manualDirectory).entryList(QDir::Files);
    files.removeDuplicates();
    for (const QString& file : std::as_const(files)) {
        const QString title = readManualPage(file).section(u'\n', 0, 0).remove(u'#').trimmed();
        auto* item = new QListWidgetItem(title, m_pageList);
        item->setData(Qt::UserRole, file);
        item->setSizeHint({0, 4 * gridStep});
    }
    m_pageList->setCurrentRow(0);
}

void ManualDialog::openLink(const QUrl& link)
{
    if (link.scheme() == "https") {
        QDesktopServices::openUrl(link);
        return;
    }
    for (int row = 0; row < m_pageList->count(); ++row) {
        if (m_pageList->item(row)->data(Qt::UserRole) == link.fileName())
            m_pageList->setCurrentRow(row);
    }
    for (QTextBlock block = m_browser->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && block.text().toLower().replace(u' ', u'-') == link.fragment()) {
            // Scrolling backward from the end positions the heading at the top of the viewport.
            m_browser->moveCursor(QTextCursor::End);
            m_browser->setTextCursor(QTextCursor(block));
        }
    }
}

void ManualDialog::showPage(const QString& fileName)
{
    m_browser->setMarkdown(readManualPage(fileName));
    QTextCursor cursor(m_browser->document());
    cursor.beginEditBlock();
    applyParagraphSpacing(*m_browser->document());
    applyTableBorders(*m_browser->document());
    cursor.endEditBlock();
}

} // namespace corehours
