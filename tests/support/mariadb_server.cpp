// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/mariadb_server.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QStandardPaths>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace corehours::test {
namespace {

constexpr int serverTimeoutMs = 120'000;

QString findServerTool(const QString& name)
{
    QString path = QStandardPaths::findExecutable(name);
    if (path.isEmpty())
        path = QStandardPaths::findExecutable(name, {"/usr/sbin"});
    if (path.isEmpty())
        throw std::runtime_error("Executable required by the database tests not found in PATH or /usr/sbin: " +
                                 name.toStdString());
    return path;
}

QByteArray runServerTool(const QString& name, const QStringList& arguments, const QByteArray& input = {})
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("MYSQL_PWD");
    process.setProcessEnvironment(environment);
    process.start(findServerTool(name), arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(serverTimeoutMs) || process.exitCode() != 0)
        throw std::runtime_error(name.toStdString() + " failed: " + process.readAllStandardError().toStdString());
    return process.readAllStandardOutput();
}

} // namespace

LoopbackPort::LoopbackPort() : m_descriptor(::socket(AF_INET, SOCK_STREAM, 0))
{
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t addressSize = sizeof address;
    auto* genericAddress = reinterpret_cast<sockaddr*>(&address);
    if (::bind(m_descriptor, genericAddress, addressSize) != 0 ||
        ::getsockname(m_descriptor, genericAddress, &addressSize) != 0)
        throw std::runtime_error("Cannot bind a TCP port on 127.0.0.1");
    m_number = ntohs(address.sin_port);
}

LoopbackPort::~LoopbackPort()
{
    ::close(m_descriptor);
}

void LoopbackPort::listen() const
{
    ::listen(m_descriptor, SOMAXCONN);
}

void LoopbackPort::waitForConnection() const
{
    pollfd pollRequest{m_descriptor, POLLIN, 0};
    ::poll(&pollRequest, 1, serverTimeoutMs);
}

MariadbServer::MariadbServer(Tls tls)
{
    QStringList commonArguments{"--no-defaults",
                                "--datadir=" + m_directory.filePath("data"),
                                "--tmpdir=" + m_directory.path(),
                                "--innodb-log-file-size=16M",
                                "--innodb-flush-method=nosync",
                                "--skip-name-resolve"};
    if (::geteuid() == 0)
        commonArguments << "--user=root";
    // --force: a minimal system may be unable to resolve its host name.
    runServerTool("mariadb-install-db", commonArguments + QStringList{"--auth-root-authentication-method=normal",
                                                                      "--skip-test-db", "--force"});

    if (tls == Tls::On)
        commonArguments << createCertificate();
    m_port = LoopbackPort().number();
#ifdef Q_OS_LINUX
    m_process.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); });
#endif
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.start(findServerTool("mariadbd"),
                    commonArguments + QStringList{"--socket=" + socketPath(), "--bind-address=127.0.0.1",
                                                  "--port=" + QString::number(m_port), "--innodb-file-per-table=0",
                                                  "--debug-no-sync", "--innodb-flush-log-at-trx-commit=0",
                                                  "--log-warnings=1"});
    QByteArray log;
    while (!log.contains("ready for connections")) {
        if (!m_process.waitForReadyRead(serverTimeoutMs))
            throw std::runtime_error("MariaDB did not start: " + log.toStdString());
        log += m_process.readAll();
    }
    executeSql("CREATE USER reader IDENTIFIED BY \"" + QByteArray(readerPassword) + '"');
}

MariadbServer::~MariadbServer()
{
    m_process.kill();
    m_process.waitForFinished();
}

QStringList MariadbServer::createCertificate() const
{
    const QString keyPath = m_directory.filePath("key.pem");
    runServerTool("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.1", "-keyout", keyPath,
                              "-out", certificatePath()});
    return {"--ssl-key=" + keyPath, "--ssl-cert=" + certificatePath()};
}

QStringList MariadbServer::makeClientArguments() const
{
    return {"--no-defaults",    "--protocol=socket",
            "--host=localhost", "--socket=" + socketPath(),
            "--user=root",      "--default-character-set=utf8mb4"};
}

QByteArray MariadbServer::executeSql(const QByteArray& sql, const QString& database) const
{
    QStringList arguments = makeClientArguments() << "--batch"
                                                  << "--skip-column-names";
    if (!database.isEmpty())
        arguments << database;
    return runServerTool("mariadb", arguments, sql);
}

void MariadbServer::createDatabase(const QString& database, const QByteArray& dump) const
{
    executeSql(QString("CREATE DATABASE `%1`; GRANT SELECT ON `%1`.* TO reader").arg(database).toUtf8());
    executeSql(dump, database);
}

QByteArray MariadbServer::runDump(const QStringList& arguments) const
{
    return runServerTool("mariadb-dump", makeClientArguments() + arguments);
}

DatabaseLogin MariadbServer::makeLogin(const QString& database) const
{
    return {.host = "127.0.0.1", .port = m_port, .user = "reader", .password = readerPassword, .database = database};
}

} // namespace corehours::test
