// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <QAbstractTableModel>

#include <map>

namespace corehours {

/// An editable table of nodes and their sizes. Edits do not modify the model: it emits editsRequested(), and the owner
/// calls setNodes() with the result.
class NodeListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Cluster, Partitions, Origin, Cpus, Memory, Gpus, GpuTypes, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// `nodes` is Capacity::nodes(), and `edits` is Site::nodes. The selection is preserved if only sizes changed.
    void setNodes(std::vector<Node> nodes, const std::vector<Node>& edits);

    /// Shows only the nodes whose name, cluster, partitions or GPU types contain `text`.
    void setSearchText(const QString& text);

    /// Requests the size in `text` for `column` of all `rows`. Returns false if `text` is not a valid size for
    /// `column`.
    bool editRows(const std::vector<int>& rows, int column, const QString& text);

    /// Requests the removal of the edits and estimates of `rows`.
    void resetRows(const std::vector<int>& rows);
    bool hasEdit(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

signals:
    /// `edits` is the new value of Site::nodes.
    void editsRequested(const std::vector<corehours::Node>& edits);

private:
    using NodeKey = std::pair<QString, QString>;

    static NodeKey getNodeKey(const Node& node) { return {node.cluster, node.name}; }
    const Node& nodeAt(int row) const { return m_nodes[m_visibleIndexes[row]]; }
    QString textAt(int row, int column) const;
    void applySearchFilter();
    void requestEdits();

    std::vector<Node> m_nodes;
    std::map<NodeKey, Node> m_edits;
    std::vector<std::size_t> m_visibleIndexes;
    QString m_searchText;
};

} // namespace corehours
