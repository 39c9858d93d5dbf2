// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QJsonDocument>
#include <QString>

namespace corehours {

/// Throws InputError unless every key and value of `document` is valid for Site::fromJson(). The message names
/// `filePath`, the JSON path, the value and, for an unknown key, the nearest valid one.
void validateSiteJson(const QJsonDocument& document, const QString& filePath);

} // namespace corehours
