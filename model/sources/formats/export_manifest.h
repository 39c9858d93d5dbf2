// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"

#include <QTimeZone>

namespace corehours {

/// The first line of the manifest that buildArchiveCommand() writes. The others are `key=value`.
inline constexpr char exportManifestSignature[] = "corehours-export=1";

/// The manifest's name sorts first, so it is also read first in an unpacked archive.
inline constexpr char exportManifestFile[] = "about.txt";
inline constexpr char exportJobsFile[] = "jobs.sacct";
inline constexpr char exportNodesFile[] = "nodes.txt";
inline constexpr char exportAccountsFile[] = "accounts.txt";
inline constexpr char exportFormerAccountsFile[] = "former-accounts.txt";
inline constexpr char exportEventsFile[] = "events.txt";
inline constexpr char exportReservationsFile[] = "reservations.txt";
inline constexpr char exportQosFile[] = "qos.txt";
inline constexpr char exportConfigFile[] = "config.txt";
inline constexpr char exportPartitionsFile[] = "partitions.txt";
inline constexpr char exportSharesFile[] = "shares.txt";

/// The metadata that the export assistant's archive provides for the files in the manifest's directory.
struct ExportManifest {
    QString directory;
    QString release; ///< Slurm's version
    QString cluster;
    QString accounts;  ///< those that the export was restricted to; empty for all
    QTimeZone zone;    ///< invalid if the manifest names no zone, or an invalid one
    QString zoneError; ///< the message for an invalid zone name
    std::optional<TimeRange> window;
    Time exportTime = unknown<Time>;

    /// Returns nullopt unless `head` is a manifest.
    static std::optional<ExportManifest> parse(std::string_view head, const QString& path);

    bool includesFile(const QString& path) const;

    /// Adds the manifest's metadata to the current source of `builder`. Call after reading a file that the manifest
    /// includes.
    void annotateSource(DatasetBuilder& builder) const;
};

} // namespace corehours
