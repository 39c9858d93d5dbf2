// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QModelIndex>

#include <vector>

class QAbstractItemView;
class QHeaderView;

namespace corehours {

/// Sets the column widths of an item view. If some columns do not fit, the others share the remaining width, so that
/// the viewport's edge clips no column.
class ColumnFitter : public QObject {
public:
    ColumnFitter(QAbstractItemView& view, QHeaderView& header);

    /// Returns the width of the widest cell of `column` in `rows`, which must all use the same font.
    int measureCellWidth(const QModelIndexList& rows, int column) const;

    /// Resizes the columns to fit `cellWidths`, which has one entry per column. If `allowShrink` is false, no column
    /// gets narrower.
    void fitColumns(const std::vector<int>& cellWidths, bool allowShrink);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct ColumnWidth {
        int required = 0;
        int assigned = 0;
    };

    int measureHeaderWidth(int column) const;
    void recordUserResizedWidths();
    void distributeWidth();

    QAbstractItemView& m_view;
    QHeaderView& m_header;
    std::vector<ColumnWidth> m_widths;
};

} // namespace corehours
