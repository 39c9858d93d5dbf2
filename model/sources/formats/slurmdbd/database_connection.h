// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/sql_rows.h"
#include "model/sources/source.h"

#include <QVariantList>

#include <thread>

namespace corehours::slurmdbd {

/// A read-only database session. Use it from one thread at a time. Qt's driver cannot be interrupted, so it runs on a
/// dedicated thread. On cancellation the caller returns immediately, and the driver thread closes the connection when
/// its call returns, which the timeouts guarantee.
class DatabaseConnection {
public:
    /// Throws InputError or Cancelled, as does select().
    DatabaseConnection(const DatabaseLogin& login, std::stop_token stop);

    /// Executes one read-only `statement`, with `values` bound to its `?` placeholders.
    SqlRows select(const QString& statement, const QVariantList& values = {});

    bool isEncrypted() const { return m_isEncrypted; }

private:
    struct Channel;

    /// Stops the driver thread on destruction, including when the DatabaseConnection constructor throws.
    struct DriverThread {
        std::shared_ptr<Channel> channel;
        std::thread thread;
        ~DriverThread();
    };

    SqlRows waitForResponse();
    void checkEncryption(const DatabaseLogin& login);
    void restrictSession(const DatabaseLogin& login);

    std::stop_token m_stop;
    DriverThread m_driver;
    bool m_isEncrypted = false;
};

/// Whether `login` uses a Unix socket or a loopback address.
bool isLocalLogin(const DatabaseLogin& login);

} // namespace corehours::slurmdbd
