// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QLayout>

namespace corehours {

/// Lays out its items from left to right, wrapping to a new line when the width is exceeded.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent = nullptr);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return int(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return itemAt(index) ? m_items.takeAt(index) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

    /// Returns the size with all items on one line.
    QSize sizeHint() const override;
    QSize minimumSize() const override { return {}; }
    void setGeometry(const QRect& rect) override;

private:
    std::vector<QRect> computeItemRects(int width) const;
    QSize computeSizeForWidth(int width) const;

    QList<QLayoutItem*> m_items;
};

} // namespace corehours
