// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFrame>

namespace corehours {

/// A popup window attached to the widget `anchor`. Esc or a click outside closes and deletes it.
class Popup : public QFrame {
    Q_OBJECT

public:
    explicit Popup(QWidget* anchor);

    /// Shows the popup below the anchor, adjusted to stay within the screen.
    void showAtAnchor();
};

} // namespace corehours
