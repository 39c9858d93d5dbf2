// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/account_tree_view.h"

#include "model/presentation/tables/cell_data.h"
#include "views/widgets/column_fitter.h"
#include "views/widgets/labels.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/table_actions.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <map>

namespace corehours {
namespace {

constexpr int accountSampleRowCount = 300;
constexpr int shareBarWidth = 7 * gridStep;

/// Paints accounts in bold and zeros in the faint color. The share-of-parent column has a bar with a tick at the fair
/// share.
class AccountCellDelegate : public QStyledItemDelegate {
public:
    AccountCellDelegate(const AccountModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) +
               QSize(isShareColumn(index) ? shareBarWidth + gridStep : 0, 0);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (!isShareColumn(index) || !isKnown(index.data(numberRole).toDouble()))
            return;
        const Theme& theme = getCurrentTheme();
        const QRectF track(option.rect.left() + gridStep, option.rect.center().y() - 2, shareBarWidth, 6);
        const auto shareToWidth = [&](const QVariant& share) {
            return track.width() * std::clamp(share.toDouble(), 0.0, 1.0);
        };
        painter->fillRect(track, theme.border);
        painter->fillRect(QRectF(track.topLeft(), QSizeF(shareToWidth(index.data(numberRole)), track.height())),
                          theme.accent);
        const QVariant fairShare = index.siblingAtColumn(m_model.findColumnIndex("fair_share")).data(numberRole);
        if (fairShare.isValid() && isKnown(fairShare.toDouble()))
            painter->fillRect(
                QRectF(track.left() + shareToWidth(fairShare) - 1, track.top() - 3, 2, track.height() + 6), theme.text);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (!m_model.entryAt(index).user) {
            option->font.setWeight(QFont::DemiBold);
            option->fontMetrics = QFontMetrics(option->font);
        }
        if (index.column() > 0 && !(index.data(numberRole).toDouble() > 0))
            option->palette.setColor(QPalette::Text, getCurrentTheme().faintText);
    }

private:
    bool isShareColumn(const QModelIndex& index) const
    {
        return index.column() == m_model.findColumnIndex("share_of_parent");
    }

    const AccountModel& m_model;
};

} // namespace

AccountTreeView::AccountTreeView(QWidget* parent)
    : QTreeView(parent), m_columnFitter(new ColumnFitter(*this, *header())),
      m_frozenHeaderLabel(makeLabel({}, TextRole::Caption, header()))
{
    m_frozenHeaderLabel->setStyleSheet("background: palette(base); font-weight: 600");
    m_frozenHeaderLabel->setIndent(gridStep);
    m_frozenHeaderLabel->setAttribute(Qt::WA_NoMousePropagation);
    m_frozenHeaderLabel->hide();
    setAccessibleName(tr("Accounts and their members"));
    setModel(&m_model);
    setItemDelegate(new AccountCellDelegate(m_model, this));
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setExpandsOnDoubleClick(false);
    setIndentation(2 * gridStep);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setResizeContentsPrecision(accountSampleRowCount);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { emit entryActivated(m_model.entryAt(index)); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_collapsedAccountKeys.insert(m_model.entryAt(index).key()); });
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_collapsedAccountKeys.erase(m_model.entryAt(index).key()); });
}

void AccountTreeView::setTable(AccountTable table)
{
    m_entryCount = int(table.entries.size());
    m_model.setTable(std::move(table));
    {
        const QSignalBlocker signalBlocker(this);
        expandAll();
        fitColumns();
        // While a layout is pending, collapse() does not lay out the items again.
        scheduleDelayedItemsLayout();
        restoreCollapsedState({});
    }
    updateGeometry();
}

void AccountTreeView::fitColumns()
{
    ensurePolished();
    // Rows of one depth and kind have the same indent and font.
    std::map<std::pair<int, bool>, QModelIndexList> rowsByStyle;
    QModelIndex row = m_model.index(0, 0);
    for (int sampledCount = 0; row.isValid() && sampledCount < accountSampleRowCount;
         ++sampledCount, row = indexBelow(row)) {
        int depth = 1;
        for (QModelIndex ancestor = row.parent(); ancestor.isValid(); ancestor = ancestor.parent())
            ++depth;
        rowsByStyle[{depth, m_model.entryAt(row).user.has_value()}].append(row);
    }
    std::vector<int> widths(m_model.columnCount());
    for (int column = 0; column < m_model.columnCount(); ++column) {
        for (const auto& [styleKey, rows] : rowsByStyle) {
            const int indent = column == 0 ? styleKey.first * indentation() : 0;
            widths[column] = std::max(widths[column], indent + m_columnFitter->measureCellWidth(rows, column));
        }
    }
    m_columnFitter->fitColumns(widths, true);
}

QSize AccountTreeView::sizeHint() const
{
    constexpr int maxVisibleRowCount = 16;
    const int rowsHeight = std::min(m_entryCount, maxVisibleRowCount) * std::max(0, sizeHintForRow(0));
    return {40 * gridStep,
            2 * frameWidth() + header()->sizeHint().height() + rowsHeight + horizontalScrollBar()->sizeHint().height()};
}

void AccountTreeView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyTable(this, TableSource::fromTable(m_model.getSortedTable(), {}));
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit entryActivated(m_model.entryAt(currentIndex()));
    else
        QTreeView::keyPressEvent(event);
}

void AccountTreeView::scrollContentsBy(int dx, int dy)
{
    QTreeView::scrollContentsBy(dx, dy);
    if (dx == 0)
        return;
    m_frozenHeaderLabel->setText(m_model.headerData(0, Qt::Horizontal).toString());
    m_frozenHeaderLabel->resize(columnWidth(0), header()->height() - 1);
    m_frozenHeaderLabel->setVisible(horizontalOffset() > 0);
    viewport()->update();
}

void AccountTreeView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QTreeView::drawRow(painter, option, index);
    if (horizontalOffset() == 0)
        return;
    QStyleOptionViewItem nameOption = option;
    nameOption.rect = visualRect(index.siblingAtColumn(0)).translated(horizontalOffset(), 0);
    const QRect frozenRect(0, nameOption.rect.top(), columnWidth(0), nameOption.rect.height());
    painter->fillRect(frozenRect,
                      selectionModel()->isSelected(index) ? getCurrentTheme().softAccent : getCurrentTheme().surface);
    painter->fillRect(frozenRect.adjusted(frozenRect.width() - 1, 0, 0, 0), getCurrentTheme().border);
    nameOption.features.setFlag(QStyleOptionViewItem::Alternate, false);
    itemDelegate()->paint(painter, nameOption, index.siblingAtColumn(0));
}

void AccountTreeView::restoreCollapsedState(const QModelIndex& parent)
{
    for (int row = 0; row < m_model.rowCount(parent) && !m_collapsedAccountKeys.empty(); ++row) {
        const QModelIndex child = m_model.index(row, 0, parent);
        // Top-level accounts stay expanded, because they are the ones that the user requested.
        if (parent.isValid() && m_model.hasChildren(child) &&
            m_collapsedAccountKeys.contains(m_model.entryAt(child).key()))
            collapse(child);
        restoreCollapsedState(child);
    }
}

} // namespace corehours
