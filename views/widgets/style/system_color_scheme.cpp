// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/system_color_scheme.h"

#include <QGuiApplication>
#include <QPalette>
#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusPendingCallWatcher>
#include <QtDBus/QDBusPendingReply>

namespace corehours {
namespace {

constexpr char portalService[] = "org.freedesktop.portal.Desktop";
constexpr char portalPath[] = "/org/freedesktop/portal/desktop";
constexpr char portalInterface[] = "org.freedesktop.portal.Settings";
constexpr char appearanceGroup[] = "org.freedesktop.appearance";
constexpr char colorSchemeKey[] = "color-scheme";

enum PortalPreference { NoPreference, PrefersDark, PrefersLight };

/// Checks for a session bus address. Without one, as over `ssh -X`, connecting to the session bus would start a new
/// bus.
bool hasDesktopSession()
{
    return QGuiApplication::platformName() != "offscreen" && !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS");
}

} // namespace

SystemColorScheme::SystemColorScheme(QObject* parent)
    : QObject(parent), m_isPaletteDark(QGuiApplication::palette().window().color().lightnessF() < 0.5),
      m_isDark(m_isPaletteDark)
{
    if (!hasDesktopSession())
        return;
    // The slot is matched by its parameter type names, so they must be registered.
    qRegisterMetaType<QDBusVariant>();
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalInterface, "SettingChanged", this,
                SLOT(onPortalSettingChanged(QString, QString, QDBusVariant)));
    QDBusMessage readRequest = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    readRequest << QString(appearanceGroup) << QString(colorSchemeKey);
    auto* callWatcher = new QDBusPendingCallWatcher(bus.asyncCall(readRequest), this);
    connect(callWatcher, &QDBusPendingCallWatcher::finished, this, [this, callWatcher] {
        // The portal's Read method wraps its result in two variants.
        if (const QDBusPendingReply<QDBusVariant> reply = *callWatcher; reply.isValid())
            onPortalSettingChanged(appearanceGroup, colorSchemeKey, reply.value().variant().value<QDBusVariant>());
    });
}

void SystemColorScheme::onPortalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group != appearanceGroup || key != colorSchemeKey)
        return;
    const uint preference = value.variant().toUInt();
    m_isDark = preference == PrefersDark || (preference != PrefersLight && m_isPaletteDark);
    emit changed(m_isDark);
}

} // namespace corehours
