// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

/// Reads slurmdbd's database into the builder's current source, in pages sized by LoadOptions::chunkBytes. Throws
/// InputError or Cancelled.
void readDatabase(const DatabaseLogin& login, const ReadContext& context);

/// Database metadata that is available without reading the jobs.
struct DatabaseSummary {
    QStringList clusters;
    QString slurmRelease;                ///< empty if it is not known
    std::uint64_t estimatedJobCount = 0; ///< the server's estimate for the clusters selected in the login
    bool isEncrypted = false;
};

/// Throws the same connection errors as readDatabase().
DatabaseSummary probeDatabase(const DatabaseLogin& login, const std::stop_token& stop = {});

} // namespace corehours
