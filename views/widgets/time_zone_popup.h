// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTimeZone>

#include <functional>

class QWidget;

namespace corehours {

/// Returns the city of `zone`, such as `New York`.
QString formatShortZoneName(const QTimeZone& zone);

/// Shows a popup of all time zones, with `current`, the system zone and UTC first.
void showTimeZonePopup(QWidget* anchor, const QTimeZone& current,
                       const std::function<void(const QTimeZone&)>& onSelected);

} // namespace corehours
