// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/table_source.h"

#include <QAbstractTableModel>
#include <QCache>

namespace corehours {

/// Item model for a table of any length. Reads only the pages that the view requests. Does not sort.
class PagedModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Exposes at most `initialRowCount` rows; showMoreRows() exposes the rest.
    void setSource(TableSource source, std::size_t initialRowCount = std::numeric_limits<std::size_t>::max());

    /// Appends up to `count` more of the source's rows. Returns false if none were left.
    bool showMoreRows(std::size_t count);

    const TableSource& source() const { return m_source; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    static constexpr int rowsPerPage = 64;
    static constexpr int maxCachedPages = 16;

    TableSource m_source;
    std::size_t m_visibleRowCount = 0;
    ResultTable m_header;
    mutable QCache<int, ResultTable> m_pages{maxCachedPages};
};

} // namespace corehours
