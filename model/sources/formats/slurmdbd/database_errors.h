// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/source.h"

class QSqlError;

// Converts server and client library error codes to user-facing messages.
namespace corehours::slurmdbd {

QString formatConnectError(const QSqlError& error, const DatabaseLogin& login);
QString formatQueryError(const QSqlError& error);
QString formatMissingTlsError();

} // namespace corehours::slurmdbd
