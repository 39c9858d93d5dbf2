// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTest>

namespace corehours::test {

class TlsOptionTest : public QObject {
    Q_OBJECT

    /// Returns the merged output of a query on `server`, over loopback or its socket.
    static QString queryServer(const MariadbServer& server, bool usesSocket, const QStringList& options)
    {
        const QString url = QString("mysql://reader@127.0.0.1:%1/acct").arg(server.makeLogin("acct").port) +
                            (usesSocket ? "?socket=" + server.socketPath() : QString());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("MYSQL_PWD", MariadbServer::readerPassword);
        QProcess program;
        program.setProcessEnvironment(environment);
        program.setProcessChannelMode(QProcess::MergedChannels);
        program.start(getProgramPath(), QStringList{"table", url, "--measures", "jobs"} + options);
        program.waitForFinished(-1);
        return QString::fromUtf8(program.readAll());
    }

private slots:
    void rejectsLocalServerWithoutTlsOnlyOnRequest()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/22.05/slurmdbd.sql"));
        for (const bool usesSocket : {false, true}) {
            QVERIFY(queryServer(server, usesSocket, {}).contains("jobs\n"));
            QVERIFY(queryServer(server, usesSocket, {"--tls", "off"}).contains("jobs\n"));
            QVERIFY(queryServer(server, usesSocket, {"--tls", "require"}).contains("offers no TLS"));
            QVERIFY(queryServer(server, usesSocket, {"--tls", "verify"}).contains("password was not sent"));
        }
    }

    void rejectsUntrustedLocalCertificateOnlyOnRequest()
    {
        const MariadbServer server(MariadbServer::Tls::On);
        server.createDatabase("acct", readTestData("slurm/22.05/slurmdbd.sql"));
        for (const bool usesSocket : {false, true}) {
            QVERIFY(queryServer(server, usesSocket, {}).contains("jobs\n"));
            QVERIFY(queryServer(server, usesSocket, {"--tls", "require"}).contains("jobs\n"));
            QVERIFY(queryServer(server, usesSocket, {"--tls", "verify"}).contains("password was not sent"));
        }
    }
};

COREHOURS_TEST(TlsOptionTest)

} // namespace corehours::test

#include "tls_option_test.moc"
