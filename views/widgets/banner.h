// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace corehours {

class IconLabel;

/// A non-modal message bar across the top of the window. It stays until it is dismissed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Severity { Notice, Warning, Error };

    struct Action {
        QString label;
        std::function<void()> callback;
    };

    explicit Banner(QWidget* parent = nullptr);

    void showMessage(Severity severity, const QString& message, Action action = {});

    /// Empty while the banner is hidden.
    QString message() const;

private:
    IconLabel* m_iconLabel;
    QLabel* m_messageLabel;
    QPushButton* m_actionButton;
    Action m_action;
};

} // namespace corehours
