// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/tables/account_model.h"

#include <QTreeView>

#include <set>

class QLabel;

namespace corehours {

class ColumnFitter;

/// The account tree with its metrics. Its height fits its rows, up to a limit. Collapsed accounts stay collapsed across
/// setTable() calls.
class AccountTreeView : public QTreeView {
    Q_OBJECT

public:
    explicit AccountTreeView(QWidget* parent = nullptr);

    void setTable(AccountTable table);
    const AccountModel& accountModel() const { return m_model; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// Emitted on a click or Enter.
    void entryActivated(const corehours::AccountEntry& entry);

protected:
    void keyPressEvent(QKeyEvent* event) override;

    // These keep the name column frozen during horizontal scrolling.
    void scrollContentsBy(int dx, int dy) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void fitColumns();
    void restoreCollapsedState(const QModelIndex& parent);

    AccountModel m_model;
    ColumnFitter* m_columnFitter;
    QLabel* m_frozenHeaderLabel;
    std::set<AccountKey> m_collapsedAccountKeys;
    int m_entryCount = 0;
};

} // namespace corehours
