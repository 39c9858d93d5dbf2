// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QIODevice>

#include <functional>

namespace corehours {

struct SaveFileOptions {
    bool isPrivate = false;       ///< a new file is accessible to its owner only; an existing one keeps its permissions
    bool mayReplaceInput = false; ///< the caller has checked that no data is lost; see InputProtection
};

/// Atomically replaces the file at `path` with the output of `write`. If `write` throws or a write fails (InputError,
/// with the path and the cause), an existing file is unchanged. Throws UsageError if `path` is an input file.
void saveFile(const QString& path, const std::function<void(QIODevice&)>& write, SaveFileOptions options = {});

} // namespace corehours
