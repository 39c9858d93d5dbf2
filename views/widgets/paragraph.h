// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHash>
#include <QLabel>

namespace corehours {

/// A word-wrapped, selectable label. It caches heightForWidth(), which QLabel recomputes on every layout query.
class Paragraph : public QLabel {
public:
    explicit Paragraph(QWidget* parent = nullptr);

    int heightForWidth(int width) const override;

private:
    mutable QString m_measuredText;
    mutable QFont m_measuredFont;
    mutable QHash<int, int> m_heightByWidth;
};

} // namespace corehours
