// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/node_list_model.h"

#include "model/data/node_gpus.h"
#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/field.h"
#include "model/query/value_format.h"
#include "views/widgets/number_input.h"

#include <algorithm>

namespace corehours {
namespace {

constexpr double mebibytesPerGibibyte = 1024;

/// Returns the Node member for `column`, or nullptr if it is not a size column.
Count Node::* getNodeSizeMember(int column)
{
    switch (column) {
    case NodeListModel::Cpus:
        return &Node::cpuCount;
    case NodeListModel::Memory:
        return &Node::memory;
    case NodeListModel::Gpus:
        return &Node::gpuCount;
    default:
        return nullptr;
    }
}

QString formatNodeSize(const Node& node, int column, int decimals)
{
    const double size =
        toDoubleOrNan(node.*getNodeSizeMember(column)) / (column == NodeListModel::Memory ? mebibytesPerGibibyte : 1);
    const double scale = std::pow(10, decimals);
    return isKnown(size) ? QString::number(std::round(size * scale) / scale, 'f', QLocale::FloatingPointShortest) : "";
}

QString formatNodeGpuTypes(const Node& node)
{
    QStringList types;
    for (const GpuCount& gpus : node.gpuTypes) {
        const QString label = toQString(getGpuTypeLabel(gpus));
        types << (node.gpuTypes.size() == 1 ? label : QString::number(gpus.count) + " × " + label);
    }
    return types.join(", ");
}

std::optional<Count> parseNodeSize(const QString& text, int column)
{
    constexpr double maxSize = 1 << 30;
    const std::optional<double> amount = parseNonNegativeInput(text);
    if (!amount || !isKnown(*amount))
        return std::nullopt;
    const double size = column == NodeListModel::Memory ? std::round(*amount * mebibytesPerGibibyte) : *amount;
    const double minSize = column == NodeListModel::Gpus ? 0 : 1;
    return size == std::round(size) && size >= minSize && size <= maxSize ? std::optional(Count(size)) : std::nullopt;
}

int getNodeColumnAlignment(int column)
{
    return int(Qt::AlignVCenter | (getNodeSizeMember(column) ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void NodeListModel::setNodes(std::vector<Node> nodes, const std::vector<Node>& edits)
{
    const bool areSameNodes = std::ranges::equal(nodes, m_nodes, {}, getNodeKey, getNodeKey);
    if (!areSameNodes)
        beginResetModel();
    m_nodes = std::move(nodes);
    m_edits.clear();
    for (const Node& edit : edits)
        m_edits[getNodeKey(edit)] = edit;
    if (!areSameNodes) {
        applySearchFilter();
        endResetModel();
    } else if (!m_visibleIndexes.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

void NodeListModel::setSearchText(const QString& text)
{
    beginResetModel();
    m_searchText = text.trimmed();
    applySearchFilter();
    endResetModel();
}

void NodeListModel::applySearchFilter()
{
    const auto matchesSearch = [this](const QString& text) { return text.contains(m_searchText, Qt::CaseInsensitive); };
    m_visibleIndexes.clear();
    for (std::size_t i = 0; i < m_nodes.size(); ++i) {
        const Node& node = m_nodes[i];
        if (m_searchText.isEmpty() || matchesSearch(node.name) || matchesSearch(node.cluster) ||
            matchesSearch(formatNodeGpuTypes(node)) || std::ranges::any_of(node.partitions, matchesSearch))
            m_visibleIndexes.push_back(i);
    }
}

bool NodeListModel::editRows(const std::vector<int>& rows, int column, const QString& text)
{
    const std::optional<Count> size = parseNodeSize(text, column);
    if (!size || !getNodeSizeMember(column))
        return false;
    for (const int row : rows) {
        if (!hasEdit(row))
            m_edits[getNodeKey(nodeAt(row))] = nodeAt(row);
        Node& edit = m_edits[getNodeKey(nodeAt(row))];
        edit.*getNodeSizeMember(column) = *size;
        setNodeGpuCount(edit, edit.gpuCount);
        edit.isEstimate = false;
    }
    requestEdits();
    return true;
}

void NodeListModel::resetRows(const std::vector<int>& rows)
{
    for (const int row : rows)
        m_edits.erase(getNodeKey(nodeAt(row)));
    requestEdits();
}

bool NodeListModel::hasEdit(int row) const
{
    // An imported node list overrides an estimate.
    const auto edit = m_edits.find(getNodeKey(nodeAt(row)));
    return edit != m_edits.end() && edit->second.isEstimate == nodeAt(row).isEstimate;
}

void NodeListModel::requestEdits()
{
    std::vector<Node> edits;
    edits.reserve(m_edits.size());
    for (const auto& entry : m_edits)
        edits.push_back(entry.second);
    emit editsRequested(edits);
}

int NodeListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_visibleIndexes.size());
}

int NodeListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString NodeListModel::textAt(int row, int column) const
{
    const Node& node = nodeAt(row);
    switch (column) {
    case Name:
        return node.name;
    case Cluster:
        return node.cluster;
    case Partitions:
        return node.partitions.join(", ");
    case GpuTypes:
        return formatNodeGpuTypes(node);
    case Origin:
        if (node.isEstimate)
            return tr("Estimate");
        if (hasEdit(row))
            return tr("Edited");
        return isKnown(node.cpuCount) ? tr("Node list") : tr("Unknown");
    default:
        return formatNodeSize(node, column, 1);
    }
}

QVariant NodeListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: {
        const QString text = textAt(index.row(), index.column());
        return text.isEmpty() ? formatValue(unknown<double>, Unit::Count, FormatStyle::Table) : text;
    }
    case Qt::EditRole:
        // Four decimals of a GiB are needed to round-trip every MiB value.
        return getNodeSizeMember(index.column()) ? formatNodeSize(nodeAt(index.row()), index.column(), 4) : QString();
    case Qt::ToolTipRole:
        return index.column() == Partitions || index.column() == GpuTypes
                   ? makePlainToolTip(textAt(index.row(), index.column()))
                   : QVariant();
    case Qt::TextAlignmentRole:
        return getNodeColumnAlignment(index.column());
    default:
        return {};
    }
}

QVariant NodeListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount)
        return {};
    if (role == Qt::TextAlignmentRole)
        return getNodeColumnAlignment(section);
    const QString titles[] = {tr("Node"), tr("Cluster"),      tr("Partitions"), tr("Size from"),
                              tr("CPUs"), tr("Memory (GiB)"), tr("GPUs"),       tr("GPU type")};
    return role == Qt::DisplayRole ? titles[section] : QVariant();
}

Qt::ItemFlags NodeListModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, getNodeSizeMember(index.column()) != nullptr);
}

} // namespace corehours
