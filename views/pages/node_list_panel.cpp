// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/node_list_panel.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/panel.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/style/table_style.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>

#include <numeric>

namespace corehours {
namespace {

class NodeSizeDelegate : public QStyledItemDelegate {
public:
    using CommitCallback = std::function<void(const QModelIndex&, const QString&)>;

    NodeSizeDelegate(QObject* parent, CommitCallback onCommit)
        : QStyledItemDelegate(parent), m_onCommit(std::move(onCommit))
    {
    }

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override
    {
        if (auto* lineEdit = static_cast<QLineEdit*>(editor); lineEdit->isModified()) {
            lineEdit->setModified(false);
            m_onCommit(index, lineEdit->text());
        }
    }

private:
    CommitCallback m_onCommit;
};

} // namespace

NodeListPanel::NodeListPanel(QWidget* parent)
    : QFrame(parent), m_table(new QTableView), m_resetButton(new QPushButton),
      m_errorLabel(makeLabel({}, TextRole::Error))
{
    setStyleRole(*this, "panel");
    QLineEdit* searchEdit = makeSearchBox(tr("Search nodes"));
    searchEdit->setFixedWidth(26 * gridStep);
    QVBoxLayout* column = makePanelLayout(
        *this, tr("Node list"),
        tr("Double-click a size to change it, for all the selected rows. Changes are kept with your settings."),
        {m_resetButton, searchEdit});
    column->addWidget(m_table);
    column->addWidget(m_errorLabel);
    m_errorLabel->hide();
    setUpTable();

    connect(searchEdit, &QLineEdit::textChanged, &m_model, &NodeListModel::setSearchText);
    connect(m_resetButton, &QPushButton::clicked, this, [this] { m_model.resetRows(getSelectedOrAllRows()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &NodeListPanel::updateResetButton);
    connect(&m_model, &NodeListModel::dataChanged, this, &NodeListPanel::updateResetButton);
    connect(&m_model, &NodeListModel::modelReset, this, &NodeListPanel::updateResetButton);
    updateResetButton();
}

void NodeListPanel::setUpTable()
{
    m_table->setModel(&m_model);
    applyTableStyle(*m_table);
    m_table->setAccessibleName(tr("Node list"));
    m_table->setFixedHeight(44 * gridStep);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setItemDelegate(new NodeSizeDelegate(
        m_table, [this](const QModelIndex& cell, const QString& text) { commitSize(cell, text); }));
    m_table->installEventFilter(this);
}

void NodeListPanel::setClusterColumnVisible(bool isVisible)
{
    m_table->setColumnHidden(NodeListModel::Cluster, !isVisible);
}

/// Overrides the digit shortcuts of the job id search on an editable cell, so that a digit starts editing.
bool NodeListPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && m_table->currentIndex().flags().testFlag(Qt::ItemIsEditable)) {
        const auto* keyEvent = static_cast<QKeyEvent*>(event);
        if (keyEvent->text().size() == 1 && keyEvent->text().front().isDigit() &&
            !keyEvent->modifiers().testFlag(Qt::ControlModifier))
            event->accept();
    }
    return QFrame::eventFilter(watched, event);
}

void NodeListPanel::commitSize(const QModelIndex& cell, const QString& text)
{
    const bool isSelected = m_table->selectionModel()->isSelected(cell);
    const bool isAccepted =
        m_model.editRows(isSelected ? getSelectedOrAllRows() : std::vector{cell.row()}, cell.column(), text);
    const QString title = m_model.headerData(cell.column(), Qt::Horizontal).toString();
    m_errorLabel->setText(tr("“%1” is not a size for %2, so nothing was changed.").arg(text, title));
    m_errorLabel->setVisible(!isAccepted);
}

std::vector<int> NodeListPanel::getSelectedOrAllRows() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    if (rows.empty()) {
        rows.resize(m_model.rowCount());
        std::ranges::iota(rows, 0);
    }
    return rows;
}

void NodeListPanel::updateResetButton()
{
    m_resetButton->setText(m_table->selectionModel()->hasSelection() ? tr("Reset selected") : tr("Reset all"));
    m_resetButton->setToolTip(makePlainToolTip(tr("Drops your edits and the estimates")));
    m_resetButton->setEnabled(
        std::ranges::any_of(getSelectedOrAllRows(), [this](int row) { return m_model.hasEdit(row); }));
}

} // namespace corehours
