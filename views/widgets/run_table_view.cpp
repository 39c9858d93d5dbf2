// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/run_table_view.h"

#include "model/presentation/tables/cell_data.h"
#include "model/slurm/job_state.h"
#include "views/widgets/column_fitter.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/table_style.h"
#include "views/widgets/table_actions.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace corehours {
namespace {

constexpr int runSampleRowCount = 60;

/// QHeaderView stores an entry per row, and takes about 10 ms to add this many.
constexpr std::size_t runTableBatchSize = 500'000;

/// Highlights failure states, and CPU or memory efficiencies above 105%.
class RunCellDelegate : public QStyledItemDelegate {
public:
    explicit RunCellDelegate(RunTableView& table) : QStyledItemDelegate(&table), m_table(table) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const QString& key = m_table.columns()[index.column()];
        if (key == "state" && isFailedRun(m_table.runAt(index.row())))
            option->palette.setColor(QPalette::Text, getCurrentTheme().error);
        if ((key == "cpu_efficiency" || key == "mem_efficiency") && index.data(numberRole).toDouble() > 1.05) {
            option->palette.setColor(QPalette::Text, getCurrentTheme().warning);
            option->font.setWeight(QFont::DemiBold);
        }
    }

private:
    bool isFailedRun(Row run) const
    {
        const Dataset& data = m_table.engine()->data();
        return isFailureState(data.dictionaries->state[data.runs.state[run]]);
    }

    const RunTableView& m_table;
};

} // namespace

RunTableView::RunTableView(QWidget* parent)
    : QTableView(parent), m_columnFitter(new ColumnFitter(*this, *horizontalHeader()))
{
    setAccessibleName(tr("Runs"));
    setModel(&m_model);
    setItemDelegate(new RunCellDelegate(*this));
    applyTableStyle(*this);
    // Give the header its own selection model: with the table's, each header repaint iterates over every selected row.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(&m_model, this));
    horizontalHeader()->setResizeContentsPrecision(runSampleRowCount);
    horizontalHeader()->setStretchLastSection(true);
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { emit runActivated(runAt(index.row())); });
    m_rowBatchTimer.setInterval(30);
    m_rowBatchTimer.callOnTimeout(this, [this] {
        if (!m_model.showMoreRows(runTableBatchSize))
            m_rowBatchTimer.stop();
    });
}

void RunTableView::setRuns(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view, SharedRows rows,
                           const QStringList& columns)
{
    const bool hasNewColumns = columns != m_columns || engine != m_engine;
    m_engine = engine;
    m_view = view;
    m_rows = std::move(rows);
    m_columns = columns;
    m_model.setSource(makeRunTableSource(m_engine, m_view, m_rows, m_columns), runTableBatchSize);
    m_rowBatchTimer.start();
    viewport()->unsetCursor();
    scrollToTop();
    fitColumns(hasNewColumns);
}

TableSource RunTableView::selectedRows() const
{
    const QItemSelection selection = selectionModel()->selection();
    if (selection.isEmpty())
        return allRows();
    std::vector<bool> isSelected(m_rows->size());
    for (const QItemSelectionRange& range : selection)
        std::fill(isSelected.begin() + range.top(), isSelected.begin() + range.bottom() + 1, true);
    auto rows = std::make_shared<std::vector<Row>>();
    for (std::size_t i = 0; i < isSelected.size(); ++i) {
        if (isSelected[i])
            rows->push_back((*m_rows)[i]);
    }
    return makeRunTableSource(m_engine, m_view, rows, m_columns);
}

void RunTableView::beginLoading()
{
    m_rowBatchTimer.stop();
    viewport()->setCursor(Qt::BusyCursor);
}

void RunTableView::selectAll()
{
    m_model.showMoreRows(m_model.source().rowCount);
    QTableView::selectAll();
}

void RunTableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void RunTableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy) && m_engine)
        copyTable(this, selectedRows());
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit runActivated(runAt(currentIndex().row()));
    else
        QTableView::keyPressEvent(event);
}

void RunTableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(getCurrentTheme().mutedText);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void RunTableView::fitColumns(bool allowShrink)
{
    constexpr int maxColumnWidth = 36 * gridStep;
    ensurePolished();
    QModelIndexList rows;
    for (int row = 0; row < std::min(runSampleRowCount, m_model.rowCount()); ++row)
        rows.append(m_model.index(row, 0));
    std::vector<int> widths(m_model.columnCount());
    for (int column = 0; column < m_model.columnCount(); ++column)
        widths[column] = std::min(maxColumnWidth, m_columnFitter->measureCellWidth(rows, column));
    m_columnFitter->fitColumns(widths, allowShrink);
}

} // namespace corehours
