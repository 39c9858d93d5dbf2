// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/latest_task_runner.h"
#include "views/pages/page.h"

#include <QTimer>

class QLabel;
class QLineEdit;

namespace corehours {

class JobDetailsDialog;
class RunTableView;

/// A sortable, searchable table of the runs that match the view. Activating a row opens its job's details.
class JobsPage : public Page {
    Q_OBJECT

public:
    explicit JobsPage(QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

private:
    struct QueryResult;

    QLayout* makeToolbar();
    void refreshTable();
    void showResult(const QueryResult& result);
    void sortByColumn(int column);
    void showColumnPopup(QWidget* anchor);
    void showContextMenu(const QPoint& position);
    JobDetailsDialog* openDetailsDialog();

    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    QStringList m_selectedColumns;
    QStringList m_unavailableColumns;
    QString m_sortKey = "cpu_hours";
    Qt::SortOrder m_sortOrder = Qt::DescendingOrder;

    QLabel* m_summaryLabel;
    QLineEdit* m_searchEdit;
    RunTableView* m_table;
    QTimer m_searchDebounceTimer;
    LatestTaskRunner m_task;
};

} // namespace corehours
