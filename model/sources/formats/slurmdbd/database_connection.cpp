// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_connection.h"

#include "model/sources/formats/slurmdbd/database_errors.h"
#include "model/sources/formats/slurmdbd/database_url.h"
#include "model/support/errors.h"
#include "model/support/logging.h"

#include <QFile>
#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QVersionNumber>

#include <condition_variable>
#include <mutex>

namespace corehours::slurmdbd {
namespace {

/// The statement timeout as a multiple of the connect timeout. The client's I/O timeout is slightly longer.
constexpr int statementTimeoutFactor = 12;

bool shouldVerifyCertificate(const DatabaseLogin& login)
{
    if (login.tls == DatabaseLogin::Tls::VerifyRemote)
        return !isLocalLogin(login) || !login.tlsCaFile.isEmpty();
    return login.tls == DatabaseLogin::Tls::Verify;
}

bool isTlsRequired(const DatabaseLogin& login)
{
    return login.tls == DatabaseLogin::Tls::Require || shouldVerifyCertificate(login);
}

QString formatPathOption(const char* name, const QString& path)
{
    if (path.contains(u';'))
        throw InputError(QStringLiteral("The path %1 must not contain a semicolon.").arg(path));
    return QLatin1StringView(name) + u'=' + path;
}

QString buildConnectOptions(const DatabaseLogin& login)
{
    const int ioTimeoutSeconds = login.timeoutSeconds * (statementTimeoutFactor + 1);
    QStringList options{QStringLiteral("MYSQL_OPT_CONNECT_TIMEOUT=%1").arg(login.timeoutSeconds),
                        QStringLiteral("MYSQL_OPT_READ_TIMEOUT=%1").arg(ioTimeoutSeconds),
                        QStringLiteral("MYSQL_OPT_WRITE_TIMEOUT=%1").arg(ioTimeoutSeconds)};
    if (!login.socket.isEmpty())
        options << formatPathOption("UNIX_SOCKET", login.socket);
    if (isTlsRequired(login) || (login.socket.isEmpty() && login.tls != DatabaseLogin::Tls::Off))
        options << QStringLiteral("SSL_CIPHER=HIGH:!aNULL"); // setting any TLS option enables TLS
    if (shouldVerifyCertificate(login) && !login.tlsCaFile.isEmpty()) {
        if (QFile file(login.tlsCaFile); !file.open(QIODevice::ReadOnly))
            throw InputError(QStringLiteral("%1 could not be read: %2").arg(file.fileName(), file.errorString()));
        options << formatPathOption("SSL_CA", login.tlsCaFile);
    }
    // Newer client libraries verify certificates by default, and then reject a local server without TLS.
    if (QVersionNumber::fromString(QLatin1StringView(qVersion())) >= QVersionNumber(6, 8)) {
        options << QStringLiteral("MYSQL_OPT_SSL_VERIFY_SERVER_CERT=%1").arg(int(shouldVerifyCertificate(login)))
                << QStringLiteral("MYSQL_OPT_LOCAL_INFILE=0");
    }
    return options.join(u';');
}

bool isNamedLocalhost(const QString& host)
{
    return host.compare(u"localhost", Qt::CaseInsensitive) == 0;
}

/// The client library treats `localhost` as a Unix socket and ignores the port, which would break a tunnel.
QString getServerHostName(const DatabaseLogin& login)
{
    if (!login.socket.isEmpty())
        return QStringLiteral("localhost");
    if (login.host.isEmpty())
        throw InputError(QStringLiteral("The database login has an empty host and an empty socket; one is required."));
    if (login.host.contains(u';') || login.host.contains(u'='))
        throw InputError(QStringLiteral("%1 is not a host's name.").arg(login.host));
    return isNamedLocalhost(login.host) ? QStringLiteral("127.0.0.1") : login.host;
}

QString getDriverHostName(const DatabaseLogin& login)
{
    const QString host = getServerHostName(login);
    // Qt 6.4 has no option for certificate verification, but MariaDB's client library (3.3 and later) accepts options
    // in the host string. Other libraries fail to resolve that host, so no connection goes unverified.
    return shouldVerifyCertificate(login) ? QStringLiteral("host=%1;ssl_verify_server_cert=1").arg(host) : host;
}

/// A connection that is not registered in Qt's connection list, so only its own thread can access it.
class MysqlSession {
public:
    explicit MysqlSession(const DatabaseLogin& login)
    {
        const QString driver = QStringLiteral("QMYSQL");
        const std::scoped_lock lock(getDriverMutex());
        if (!QSqlDatabase::isDriverAvailable(driver))
            throw InputError(QStringLiteral("Qt's MySQL driver is not installed (on Debian: libqt6sql6-mysql)."));
        auto database = std::make_unique<UnregisteredDatabase>(driver);
        database->setHostName(getDriverHostName(login));
        database->setPort(login.socket.isEmpty() ? login.port : -1);
        database->setDatabaseName(login.database);
        database->setConnectOptions(buildConnectOptions(login));
        m_database = std::move(database);
    }

    ~MysqlSession()
    {
        m_database->close();
        const std::scoped_lock lock(getDriverMutex());
        m_database.reset();
    }

    void open(const DatabaseLogin& login)
    {
        // With a null password, the client library would use MYSQL_PWD. This overload of open() does not store the
        // password.
        if (!m_database->open(login.user, login.password.isNull() ? QStringLiteral("") : login.password))
            throw InputError(formatConnectError(m_database->lastError(), login));
    }

    SqlRows select(const QString& statement, const QVariantList& values)
    {
        QSqlQuery query(*m_database);
        query.setForwardOnly(true);
        const bool isPrepared = query.prepare(statement);
        for (const QVariant& value : values)
            query.addBindValue(value);
        if (!isPrepared || !query.exec())
            throw InputError(formatQueryError(query.lastError()));
        return query.isSelect() ? SqlRows(query) : SqlRows();
    }

private:
    struct UnregisteredDatabase : QSqlDatabase {
        explicit UnregisteredDatabase(const QString& driver) : QSqlDatabase(driver) {}
    };

    /// The driver counts its connections in an unsynchronized global variable.
    static std::mutex& getDriverMutex()
    {
        static std::mutex mutex;
        return mutex;
    }

    std::unique_ptr<UnregisteredDatabase> m_database;
};

} // namespace

/// State shared between the driver thread and the caller, which may be destroyed before the thread exits.
struct DatabaseConnection::Channel {
    std::mutex mutex;
    std::condition_variable_any stateChanged;
    bool isBusy = true; ///< while true, the driver thread owns the request and the response
    bool isClosed = false;
    QString statement;
    QVariantList values;
    SqlRows rows;
    std::exception_ptr exception;

    /// Publishes the response and waits for the next request. Returns false if the channel is closed.
    bool respondAndWait()
    {
        std::unique_lock lock(mutex);
        isBusy = false;
        stateChanged.notify_all();
        stateChanged.wait(lock, [this] { return isBusy || isClosed; });
        return !isClosed;
    }

    void processRequests(const DatabaseLogin& login)
    {
        std::unique_ptr<MysqlSession> session;
        do {
            try {
                if (session) {
                    rows = session->select(statement, values);
                } else {
                    session = std::make_unique<MysqlSession>(login);
                    session->open(login);
                }
            } catch (...) {
                exception = std::current_exception();
            }
        } while (respondAndWait());
    }
};

DatabaseConnection::DriverThread::~DriverThread()
{
    if (!thread.joinable())
        return;
    std::unique_lock lock(channel->mutex);
    channel->isClosed = true;
    channel->stateChanged.notify_all();
    // Wait briefly for a pending response, so that a responsive server's session closes before the caller exits.
    constexpr std::chrono::milliseconds gracePeriod(100);
    const bool isIdle = channel->stateChanged.wait_for(lock, gracePeriod, [this] { return !channel->isBusy; });
    lock.unlock();
    if (isIdle)
        thread.join();
    else
        thread.detach();
}

DatabaseConnection::DatabaseConnection(const DatabaseLogin& login, std::stop_token stop) : m_stop(std::move(stop))
{
    throwIfStopped(m_stop);
    m_driver.channel = std::make_shared<Channel>();
    m_driver.thread = std::thread([channel = m_driver.channel, login] { channel->processRequests(login); });
    waitForResponse();
    checkEncryption(login);
    restrictSession(login);
}

SqlRows DatabaseConnection::select(const QString& statement, const QVariantList& values)
{
    throwIfStopped(m_stop);
    Channel& channel = *m_driver.channel;
    {
        const std::scoped_lock lock(channel.mutex);
        channel.statement = statement;
        channel.values = values;
        channel.isBusy = true;
    }
    channel.stateChanged.notify_all();
    return waitForResponse();
}

SqlRows DatabaseConnection::waitForResponse()
{
    Channel& channel = *m_driver.channel;
    std::unique_lock lock(channel.mutex);
    if (!channel.stateChanged.wait(lock, m_stop, [&channel] { return !channel.isBusy; }))
        throw Cancelled();
    if (channel.exception)
        std::rethrow_exception(std::exchange(channel.exception, nullptr));
    return std::move(channel.rows);
}

/// Queries the session's cipher, because without certificate verification the client library falls back to plaintext if
/// the server offers no TLS.
void DatabaseConnection::checkEncryption(const DatabaseLogin& login)
{
    const SqlRows cipher = select(QStringLiteral("SHOW SESSION STATUS LIKE 'Ssl_cipher'"));
    m_isEncrypted = cipher.size() == 1 && cipher[0].size() == 2 && !cipher[0][1].text.empty();
    qCInfo(logDatabase, "connected to %s: tls_cipher=%s certificate_verified=%s",
           qUtf8Printable(redactForLog(formatDatabaseUrl(login))),
           m_isEncrypted ? std::string(cipher[0][1].text).c_str() : "none",
           m_isEncrypted && shouldVerifyCertificate(login) ? "yes" : "no");
    if (isTlsRequired(login) && !m_isEncrypted)
        throw InputError(formatMissingTlsError());
}

void DatabaseConnection::restrictSession(const DatabaseLogin& login)
{
    // Each statement is a separate transaction, so no snapshot outlives a page.
    select(QStringLiteral("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY"));
    const SqlRows version = select(QStringLiteral("SELECT VERSION()"));
    const bool isMariadb = version.size() == 1 && version[0][0].text.contains("MariaDB");
    const int statementTimeoutSeconds = login.timeoutSeconds * statementTimeoutFactor;
    const QString timeoutSetting = isMariadb
                                       ? QStringLiteral("max_statement_time = %1").arg(statementTimeoutSeconds)
                                       : QStringLiteral("max_execution_time = %1").arg(statementTimeoutSeconds * 1000);
    // With result conversion disabled, strings arrive as the bytes that slurmdbd stored, even from a latin1 table.
    select(QStringLiteral("SET SESSION autocommit = 1, character_set_results = NULL, sql_select_limit = %1, "
                          "lock_wait_timeout = %2, %3")
               .arg(std::numeric_limits<quint64>::max())
               .arg(login.timeoutSeconds)
               .arg(timeoutSetting));
}

bool isLocalLogin(const DatabaseLogin& login)
{
    static const QRegularExpression loopback(
        QStringLiteral(R"(\A(127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|::1)\z)"));
    return !login.socket.isEmpty() || isNamedLocalhost(login.host) || loopback.match(login.host).hasMatch();
}

} // namespace corehours::slurmdbd
