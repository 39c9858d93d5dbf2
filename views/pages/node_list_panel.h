// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/pages/node_list_model.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QTableView;

namespace corehours {

/// The editable node list. A size entered in one cell is applied to every selected row.
class NodeListPanel : public QFrame {
    Q_OBJECT

public:
    explicit NodeListPanel(QWidget* parent = nullptr);

    NodeListModel& model() { return m_model; }
    void setClusterColumnVisible(bool isVisible);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpTable();
    void commitSize(const QModelIndex& cell, const QString& text);
    std::vector<int> getSelectedOrAllRows() const;
    void updateResetButton();

    NodeListModel m_model;
    QTableView* m_table;
    QPushButton* m_resetButton;
    QLabel* m_errorLabel;
};

} // namespace corehours
