// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QButtonGroup>
#include <QFrame>

namespace corehours {

/// A row of mutually exclusive buttons.
class SegmentedControl : public QFrame {
    Q_OBJECT

public:
    explicit SegmentedControl(const QStringList& labels, QWidget* parent = nullptr);

    int currentIndex() const { return m_buttonGroup.checkedId(); }
    void setCurrentIndex(int index);

signals:
    /// Emitted on user interaction only, not by setCurrentIndex().
    void activated(int index);

private:
    QButtonGroup m_buttonGroup;
};

} // namespace corehours
