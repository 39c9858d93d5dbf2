// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"
#include "model/support/file_identity.h"

#include <QStringList>
#include <QTimeZone>

#include <functional>
#include <stop_token>

namespace corehours {

struct TableSample;

/// Connection parameters for slurmdbd's database. The password is kept in memory only.
struct DatabaseLogin {
    enum class Tls {
        VerifyRemote, ///< like Verify, but loopback and sockets need no TLS
        Verify,       ///< a trusted certificate for the host name
        Require,      ///< any certificate
        Off,
    };

    QString host;
    int port = 3306;
    QString socket; ///< instead of host and port
    QString user;
    QString password;
    QString database;
    QStringList clusters; ///< empty for all
    TimeRange range;
    Tls tls = Tls::VerifyRemote;
    QString tlsCaFile;       ///< a PEM file to trust instead of the system's CAs; if set, VerifyRemote means Verify
    int timeoutSeconds = 10; ///< for connecting, and for waiting on a lock
};

inline constexpr const char* pastedSourceName = "pasted text";

/// One input to load.
struct Source {
    enum class Kind { Path, StandardInput, Pasted, Database, Demo };

    Kind kind = Kind::Path;
    QString path;       ///< a file or a directory
    QByteArray content; ///< for Kind::Pasted
    DatabaseLogin login;
    QStringList fields;         ///< for text without sacct's header; overrides LoadOptions::fields
    QTimeZone zone;             ///< overrides LoadOptions::zone, if valid
    bool needsPassword = false; ///< `login.password` is to come from LoadOptions::requestPassword
};

struct LoadOptions {
    QTimeZone zone;     ///< for timestamps without an offset; if invalid, the source's declared zone, else the system's
    QString cluster;    ///< for sources without a cluster name
    QStringList fields; ///< for text without sacct's header
    std::size_t chunkBytes = std::size_t(256) * 1024;
    std::stop_token stop;

    /// Called from the loading threads, never concurrently. `fraction` is negative while the total size is unknown.
    std::function<void(double fraction, const QString& activity)> progress;

    // Questions to the user. The load waits for the answer and continues; each may throw Cancelled.
    std::function<QString(const DatabaseLogin& login)> requestPassword;
    std::function<QStringList(const Source& source, const TableSample& sample)> requestFields; ///< may be unset

    /// Files whose data a workspace among the sources already holds. They are skipped if unchanged or deleted.
    FileVersions savedFiles;
};

} // namespace corehours
