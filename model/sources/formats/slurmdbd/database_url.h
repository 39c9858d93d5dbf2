// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/source.h"

namespace corehours {

bool isDatabaseUrl(const QString& text);

/// Parses `mysql://USER@HOST[:PORT][/DATABASE][?socket=PATH&clusters=A,B]`. Throws UsageError if `text` is invalid or
/// contains a password.
DatabaseLogin parseDatabaseUrl(const QString& text);

/// Formats `login` in the syntax of parseDatabaseUrl(), without the password.
QString formatDatabaseUrl(const DatabaseLogin& login);

inline constexpr char defaultDatabaseName[] = "slurm_acct_db";

} // namespace corehours
