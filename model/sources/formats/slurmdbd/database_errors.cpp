// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_errors.h"

#include <QSqlError>

namespace corehours::slurmdbd {
namespace {

enum MysqlError {
    DatabaseDenied = 1044,
    AccessDenied = 1045,
    UnknownDatabase = 1049,
    ServerShutdown = 1053,
    HostNotAllowed = 1130,
    TableDenied = 1142,
    ColumnDenied = 1143,
    LockTimeout = 1205,
    QueryInterrupted = 1317,
    AccessDeniedWithoutPassword = 1698,
    ConnectionKilled = 1927,
    MariadbStatementTimeout = 1969,
    CannotConnect = 2002,
    CannotConnectToHost = 2003,
    UnknownHost = 2005,
    ServerGone = 2006,
    ServerLost = 2013,
    TlsFailure = 2026,
    MysqlStatementTimeout = 3024,
};

QString appendServerMessage(const QString& message, const QSqlError& error)
{
    return QStringLiteral("%1 (%2)").arg(message,
                                         error.databaseText().isEmpty() ? error.driverText() : error.databaseText());
}

QString describeTlsFailure(const QSqlError& error, const DatabaseLogin& login)
{
    if (login.tls == DatabaseLogin::Tls::Require || login.tls == DatabaseLogin::Tls::Off)
        return QStringLiteral("The TLS handshake with the server failed.");
    if (error.databaseText().contains(u"does not support")) {
        return QStringLiteral("The server offers no TLS, so the password was not sent. Use an SSH tunnel, enable TLS "
                              "on the server, or turn the requirement off (--tls off).");
    }
    const QString advice =
        login.tlsCaFile.isEmpty()
            ? QStringLiteral("Specify the certificate of its authority (--tls-ca), use an SSH tunnel, or connect "
                             "without verification (--tls require) or without TLS (--tls off).")
            : QStringLiteral("Its certificate is for another host name, has expired, or is not signed by %1. The one "
                             "that MySQL generates by itself names no host: install a certificate for this name, use "
                             "an SSH tunnel, or connect without verification (--tls require).")
                  .arg(login.tlsCaFile);
    return QStringLiteral("The server could not prove that it is %1, so the password was not sent. %2")
        .arg(login.host, advice);
}

QString describeConnectError(const QSqlError& error, const DatabaseLogin& login)
{
    const QString serverAddress = login.socket.isEmpty()
                                      ? QStringLiteral("%1, port %2,").arg(login.host, QString::number(login.port))
                                      : login.socket;
    switch (error.nativeErrorCode().toInt()) {
    case AccessDenied:
    case AccessDeniedWithoutPassword:
        return QStringLiteral("The server refused the user %1: the password or the name is wrong, or the account "
                              "requires TLS.")
            .arg(login.user);
    case DatabaseDenied:
        return QStringLiteral("The user %1 may not read the database %2, or it does not exist.")
            .arg(login.user, login.database);
    case UnknownDatabase:
        return QStringLiteral("The server has no database %1. Its name is StorageLoc in slurmdbd.conf.")
            .arg(login.database);
    case HostNotAllowed:
        return QStringLiteral("The server does not allow connections from this host for any account.");
    case UnknownHost:
        return QStringLiteral("The host name %1 could not be resolved.").arg(login.host);
    case CannotConnect:
    case CannotConnectToHost:
        return QStringLiteral("No server at %1 can be reached. Check the address, and any firewall or tunnel.")
            .arg(serverAddress);
    case ServerGone:
    case ServerLost:
        return QStringLiteral("The server at %1 does not answer. It must be MariaDB or MySQL, not slurmdbd itself.")
            .arg(serverAddress);
    case TlsFailure:
        return describeTlsFailure(error, login);
    default:
        return QStringLiteral("The connection failed.");
    }
}

QString describeQueryErrorCode(int code)
{
    switch (code) {
    case ServerShutdown:
    case QueryInterrupted:
    case ConnectionKilled:
    case ServerGone:
    case ServerLost:
    case TlsFailure:
        return QStringLiteral("The connection was lost while reading, so nothing was loaded.");
    case TableDenied:
    case ColumnDenied:
        return QStringLiteral("The account lacks the SELECT privilege.");
    case LockTimeout:
        return QStringLiteral("The wait for a table lock held by another client timed out, so nothing was loaded.");
    case MariadbStatementTimeout:
    case MysqlStatementTimeout:
        return QStringLiteral("A query exceeded the statement timeout, so nothing was loaded.");
    default:
        return QStringLiteral("The server rejected a query, so nothing was loaded.");
    }
}

} // namespace

QString formatConnectError(const QSqlError& error, const DatabaseLogin& login)
{
    return appendServerMessage(describeConnectError(error, login), error);
}

QString formatQueryError(const QSqlError& error)
{
    return appendServerMessage(describeQueryErrorCode(error.nativeErrorCode().toInt()), error);
}

QString formatMissingTlsError()
{
    return QStringLiteral("The server offers no TLS, so the connection is not encrypted and nothing was read. Use an "
                          "SSH tunnel, enable TLS on the server, or turn the requirement off (--tls off).");
}

} // namespace corehours::slurmdbd
