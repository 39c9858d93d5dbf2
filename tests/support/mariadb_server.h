// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/loader.h"

#include <QProcess>
#include <QTemporaryDir>

namespace corehours::test {

/// Keeps a loopback TCP port bound, so that no other process can listen on it.
class LoopbackPort {
public:
    LoopbackPort();
    ~LoopbackPort();
    Q_DISABLE_COPY_MOVE(LoopbackPort)

    int number() const { return m_number; }

    /// Before this call, connections are refused; after it, they are queued and never get a response.
    void listen() const;
    void waitForConnection() const;

private:
    int m_descriptor = -1;
    int m_number = 0;
};

/// A private MariaDB server in a temporary directory, listening on a Unix socket and on loopback. The `reader` account
/// has only the SELECT privilege, on the databases created by createDatabase(). Failures throw std::runtime_error.
class MariadbServer {
public:
    enum class Tls { Off, On };

    static constexpr char readerPassword[] = "pa;ss 'w@rd";

    explicit MariadbServer(Tls tls = Tls::Off);
    ~MariadbServer();
    Q_DISABLE_COPY_MOVE(MariadbServer)

    /// Executes `sql` as root. Returns the result rows as tab-separated text.
    QByteArray executeSql(const QByteArray& sql, const QString& database = {}) const;

    /// Creates `database`, grants `reader` SELECT on it and imports `dump` into it.
    void createDatabase(const QString& database, const QByteArray& dump) const;

    /// Runs mariadb-dump with `arguments` and returns its standard output.
    QByteArray runDump(const QStringList& arguments) const;

    /// Returns the TCP login of `reader` for `database`, on loopback.
    DatabaseLogin makeLogin(const QString& database) const;
    QString socketPath() const { return m_directory.filePath("socket"); }

    /// Exists only with Tls::On. The certificate is self-signed and issued for the host `127.1`.
    QString certificatePath() const { return m_directory.filePath("certificate.pem"); }

private:
    QStringList makeClientArguments() const;
    QStringList createCertificate() const;

    QTemporaryDir m_directory;
    QProcess m_process;
    int m_port = 0;
};

} // namespace corehours::test
