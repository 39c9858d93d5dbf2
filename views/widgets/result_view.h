// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/result_model.h"

#include <QTableView>

namespace corehours {

/// A sortable view of a ResultTable. Ctrl+C copies the entire table.
class ResultView : public QTableView {
public:
    explicit ResultView(const QString& accessibleName, QWidget* parent = nullptr);

    /// Wraps long text in the last column, and sets the size hint to the height of up to `maxRowCount` rows. For tables
    /// embedded in a page.
    void fitHeightToRows(int maxRowCount);

    void setTable(ResultTable table, const QTimeZone& zone);
    const ResultModel& resultModel() const { return m_model; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override
    {
        return m_maxVisibleRowCount > 0 ? sizeHint() : QTableView::minimumSizeHint();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void reserveLastColumnWidth();
    void updateRowHeights();

    ResultModel m_model;
    QTimeZone m_zone;
    int m_maxVisibleRowCount = 0;
    QList<int> m_preferredWidths; ///< widths of the columns that do not stretch
};

} // namespace corehours
