// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/jobs_page.h"

#include "model/analysis/job_lookup.h"
#include "model/presentation/tables/run_search.h"
#include "model/presentation/tables/run_sort.h"
#include "model/query/caveats.h"
#include "model/query/selection.h"
#include "model/query/value_format.h"
#include "views/dialogs/job_details_dialog.h"
#include "views/widgets/choice_popup.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/panel.h"
#include "views/widgets/run_table_view.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/table_actions.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace corehours {
namespace {

constexpr char jobColumnsSettingsKey[] = "jobs/columns";

QStringList loadJobColumns()
{
    QStringList columns = QSettings().value(jobColumnsSettingsKey).toStringList();
    columns.removeIf([](const QString& key) { return !findField(key) || !findField(key)->isColumn(); });
    return columns.isEmpty() ? getDefaultRunColumns() : columns;
}

QStringList findUnavailableColumns(const QueryEngine& engine)
{
    QStringList keys;
    for (const std::vector<Field>* fields : {&getAllFields(), &getScopedColumns()}) {
        for (const Field& field : *fields) {
            if (field.isColumn() && !findMissingInputs(engine, field).isEmpty())
                keys.append(field.key);
        }
    }
    return keys;
}

/// Returns `selectedColumns` without `unavailableColumns`. Under a node filter, adds the columns for each run's hours
/// on those nodes.
QStringList getVisibleJobColumns(QStringList selectedColumns, const QStringList& unavailableColumns,
                                 const ViewState& view)
{
    if (hasNodeFilter(view)) {
        qsizetype insertIndex = std::min<qsizetype>(3, selectedColumns.size());
        for (const Field& field : getScopedColumns())
            selectedColumns.insert(insertIndex++, field.key);
    }
    QStringList visibleColumns = selectedColumns;
    visibleColumns.removeIf([&](const QString& key) { return unavailableColumns.contains(key); });
    return visibleColumns.isEmpty() ? selectedColumns : visibleColumns;
}

} // namespace

struct JobsPage::QueryResult {
    QStringList columns;
    QStringList unavailableColumns;
    SharedRows rows;
    std::size_t filteredRunCount = 0;
    QStringList caveats;
};

JobsPage::JobsPage(QWidget* parent)
    : Page(parent), m_selectedColumns(loadJobColumns()), m_summaryLabel(makeLabel({}, TextRole::Caption)),
      m_searchEdit(makeSearchBox(tr("Search ids and text columns"))), m_table(new RunTableView)
{
    QFrame* panel = makePanel();
    makeColumnLayout(this, 2, 0)->addWidget(panel);
    QVBoxLayout* column = makeColumnLayout(panel, 2, 1);
    column->addLayout(makeToolbar());
    column->addWidget(m_table, 1);

    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->horizontalHeader()->setSortIndicatorShown(true);
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, &JobsPage::sortByColumn);
    connect(m_table, &QWidget::customContextMenuRequested, this, &JobsPage::showContextMenu);
    connect(m_table, &RunTableView::runActivated, this, [this](Row run) { openDetailsDialog()->showRun(run); });

    m_searchDebounceTimer.setSingleShot(true);
    m_searchDebounceTimer.setInterval(150);
    connect(&m_searchDebounceTimer, &QTimer::timeout, this, &JobsPage::refreshTable);
    connect(m_searchEdit, &QLineEdit::textChanged, &m_searchDebounceTimer, qOverload<>(&QTimer::start));
    connect(m_searchEdit, &QLineEdit::returnPressed, this, [this] {
        if (m_table->engine() && isJobId(m_searchEdit->text()))
            openDetailsDialog()->showJob(m_searchEdit->text());
    });
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) {
        m_table->setRuns(m_engine, m_view, std::make_shared<std::vector<Row>>(), {});
        m_table->setEmptyText(message);
        m_summaryLabel->clear();
        emit updateFinished();
    });
}

QLayout* JobsPage::makeToolbar()
{
    auto* columnsButton = new QPushButton(tr("Columns"));
    auto* exportButton = new QPushButton(tr("Export…"));
    connect(columnsButton, &QPushButton::clicked, this, [this, columnsButton] { showColumnPopup(columnsButton); });
    connect(exportButton, &QPushButton::clicked, this, [this] {
        if (m_table->engine())
            exportTable(this, m_table->allRows(), "jobs");
    });
    m_searchEdit->setFixedWidth(32 * gridStep);
    m_summaryLabel->setWordWrap(true);

    auto* titleLayout = new QVBoxLayout;
    titleLayout->setSpacing(gridStep / 4);
    titleLayout->addWidget(makeLabel(tr("Runs"), TextRole::Heading));
    titleLayout->addWidget(m_summaryLabel);
    auto* toolbar = new QHBoxLayout;
    toolbar->addLayout(titleLayout, 1);
    toolbar->addWidget(m_searchEdit);
    toolbar->addWidget(columnsButton);
    toolbar->addWidget(exportButton);
    return toolbar;
}

void JobsPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    m_engine = engine;
    m_view = view;
    refreshTable();
}

void JobsPage::refreshTable()
{
    if (!m_engine)
        return;
    m_searchDebounceTimer.stop();
    const auto runQuery = [engine = m_engine, view = m_view, selectedColumns = m_selectedColumns,
                           searchText = m_searchEdit->text(), sortKey = m_sortKey,
                           order = m_sortOrder](const std::stop_token& stopToken) {
        const QueryContext context{*engine, view, stopToken};
        QueryResult result;
        result.unavailableColumns = findUnavailableColumns(*engine);
        result.columns = getVisibleJobColumns(selectedColumns, result.unavailableColumns, view);
        std::vector<Row> rows = selectRuns(context);
        result.filteredRunCount = rows.size();
        result.caveats = getFallbackCaveats(context, result.columns);
        searchRuns(context, rows, searchText, result.columns);
        if (result.columns.contains(sortKey))
            sortRuns(context, rows, sortKey, order);
        result.rows = std::make_shared<const std::vector<Row>>(std::move(rows));
        // Read one row now: some columns initialize lazily, which must not happen during painting.
        makeRunTableSource(engine, view, result.rows, result.columns)
            .read(0, std::min<std::size_t>(1, result.rows->size()));
        return result;
    };
    m_table->beginLoading();
    m_task.run(runQuery, [this](const QueryResult& result) { showResult(result); });
}

void JobsPage::showResult(const QueryResult& result)
{
    m_unavailableColumns = result.unavailableColumns;
    m_table->setRuns(m_engine, m_view, result.rows, result.columns);
    m_table->horizontalHeader()->setSortIndicator(int(result.columns.indexOf(m_sortKey)), m_sortOrder);

    QString countText = formatCountWithNoun(result.rows->size(), "run");
    if (result.rows->size() != result.filteredRunCount)
        countText = tr("%1 found among %2").arg(countText, formatCountWithNoun(result.filteredRunCount, "run"));
    const QString hint = hasNodeFilter(m_view)
                             ? tr("“Here” is a run's equal part on the chosen nodes, within the date range.")
                             : tr("Figures are for the whole run. Double-click one for its details.");
    m_summaryLabel->setText(
        result.rows->empty() ? countText : (QStringList(countText) + result.caveats + QStringList(hint)).join(" · "));

    const QString jobNotFoundMessage =
        tr("No such job in this date range and these filters. Press Enter to look in all the data.");
    const QString noMatchMessage = result.filteredRunCount > 0
                                       ? tr("No run matches the search.")
                                       : tr("No run lies in this date range and passes the filters.");
    m_table->setEmptyText(isJobId(m_searchEdit->text()) ? jobNotFoundMessage : noMatchMessage);
    emit updateFinished();
}

void JobsPage::sortByColumn(int column)
{
    const QString key = m_table->columns().at(column);
    if (key == m_sortKey)
        m_sortOrder = m_sortOrder == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
    else
        m_sortOrder = getRunColumn(key).unit == Unit::Text ? Qt::AscendingOrder : Qt::DescendingOrder;
    m_sortKey = key;
    m_table->horizontalHeader()->setSortIndicator(column, m_sortOrder);
    refreshTable();
}

void JobsPage::showColumnPopup(QWidget* anchor)
{
    std::vector<Choice> choices;
    for (const Field& field : getAllFields()) {
        if (field.isColumn())
            choices.push_back(
                {field.key, field.title, m_unavailableColumns.contains(field.key) ? tr("not in the data") : QString()});
    }
    auto* popup = new ChoicePopup(anchor, tr("Search columns"));
    popup->model().setChoices(std::move(choices));
    popup->model().setCheckedValues(m_selectedColumns);
    const auto applyColumns = [this, popup](const QStringList& columns) {
        m_selectedColumns = columns;
        QSettings().setValue(jobColumnsSettingsKey, columns);
        popup->model().setCheckedValues(columns);
        refreshTable();
    };
    connect(popup, &ChoicePopup::rowActivated, this, [this, popup, applyColumns](int row) {
        const QString key = popup->model().choiceAt(row).value;
        QStringList columns = m_selectedColumns;
        if (!columns.removeOne(key))
            columns.append(key);
        if (!columns.isEmpty())
            applyColumns(columns);
    });
    QPushButton* resetButton = makeFlatButton(tr("Restore the usual columns"), "link");
    connect(resetButton, &QPushButton::clicked, this, [applyColumns] { applyColumns(getDefaultRunColumns()); });
    popup->layout()->addWidget(resetButton);
    popup->showAtAnchor();
}

void JobsPage::showContextMenu(const QPoint& position)
{
    const QModelIndex index = m_table->indexAt(position);
    if (!index.isValid() || m_table->engine() != m_engine)
        return;
    // The Menu key selects no row, and selectedRows() returns all rows if none is selected.
    if (!m_table->selectionModel()->hasSelection())
        m_table->selectRow(index.row());
    const Row run = m_table->runAt(index.row());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Details"), this, [this, run] { openDetailsDialog()->showRun(run); });
    if (const Field& field = getRunColumn(m_table->columns()[index.column()]);
        field.isDimension() && field.dimensionSource != DimensionSource::GpuType) {
        const Filter filter{field.key, {field.getText({*m_engine, m_view}, run)}};
        menu->addAction(escapeMnemonics(tr("Keep only %1").arg(describeFilter(filter))), this,
                        [this, filter] { emit viewRequested(m_view.narrowedTo({{filter}})); });
    }
    menu->addSeparator();
    menu->addAction(tr("Copy"), this, [this] { copyTable(this, m_table->selectedRows()); });
    menu->addAction(tr("Export the selected rows…"), this,
                    [this] { exportTable(this, m_table->selectedRows(), "jobs"); });
    menu->popup(m_table->viewport()->mapToGlobal(position));
}

JobDetailsDialog* JobsPage::openDetailsDialog()
{
    // Use the table's engine: the displayed row indexes belong to it, and m_engine may be newer.
    auto* dialog = new JobDetailsDialog(m_table->engine(), m_view, this);
    connect(dialog, &JobDetailsDialog::viewRequested, this, &Page::viewRequested);
    return dialog;
}

} // namespace corehours
