// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/paged_model.h"
#include "model/presentation/tables/run_table_source.h"

#include <QTableView>
#include <QTimer>

namespace corehours {

class ColumnFitter;

/// A table of any number of runs. The owner is responsible for sorting.
class RunTableView : public QTableView {
    Q_OBJECT

public:
    explicit RunTableView(QWidget* parent = nullptr);

    void setRuns(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view, SharedRows rows,
                 const QStringList& columns);

    /// Shows a busy cursor and stops adding rows until the next setRuns().
    void beginLoading();

    /// Null before the first setRuns().
    const std::shared_ptr<const QueryEngine>& engine() const { return m_engine; }
    const QStringList& columns() const { return m_columns; }
    Row runAt(int row) const { return m_rows->at(row); }
    const TableSource& allRows() const { return m_model.source(); }

    /// Returns the selected rows, or all rows if the selection is empty.
    TableSource selectedRows() const;

    void selectAll() override;

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);

signals:
    /// Emitted on a double click or Enter.
    void runActivated(corehours::Row run);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fitColumns(bool allowShrink);

    PagedModel m_model;
    ColumnFitter* m_columnFitter;
    QTimer m_rowBatchTimer; ///< adds the rows of a large table in batches, to keep the UI thread responsive
    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    SharedRows m_rows;
    QStringList m_columns;
    QString m_emptyText;
};

} // namespace corehours
