// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QObject>
#include <QtDBus/QDBusVariant>

namespace corehours {

/// Tracks whether the desktop is light or dark. Qt 6.4 has no API for this, so it queries the desktop portal, and falls
/// back to the platform palette if the portal reports no preference. Construct it before the application sets its own
/// palette.
class SystemColorScheme : public QObject {
    Q_OBJECT

public:
    explicit SystemColorScheme(QObject* parent = nullptr);

    bool isDark() const { return m_isDark; }

signals:
    void changed(bool isDark);

private slots:
    void onPortalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool m_isPaletteDark;
    bool m_isDark;
};

} // namespace corehours
