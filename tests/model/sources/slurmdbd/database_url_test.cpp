// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_url.h"
#include "model/sources/loader.h"
#include "tests/model/sources/slurmdbd/database_checks.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class DatabaseUrlTest : public QObject {
    Q_OBJECT

private slots:
    void parsesAllComponents()
    {
        const Source source = parseSourceArgument("mysql://a%40b@[::1]:3307/acct?clusters=lab,north-2");
        QVERIFY(source.kind == Source::Kind::Database);
        QCOMPARE(source.login.user, "a@b");
        QCOMPARE(source.login.host, "::1");
        QCOMPARE(source.login.port, 3307);
        QCOMPARE(source.login.database, "acct");
        QCOMPARE(source.login.clusters, (QStringList{"lab", "north-2"}));
    }

    void usesDefaultPortAndDatabase()
    {
        QCOMPARE(formatDatabaseUrl(parseDatabaseUrl("mysql://ada@db.example.org")),
                 "mysql://ada@db.example.org:3306/slurm_acct_db");
    }

    void roundTripsLogin()
    {
        const DatabaseLogin login{
            .socket = "/run/my sql/a&b%20#", .user = "a:b", .password = "secret", .database = "x?y"};
        const DatabaseLogin parsed = parseDatabaseUrl(formatDatabaseUrl(login));
        QCOMPARE(parsed.socket, login.socket);
        QCOMPARE(parsed.user, login.user);
        QCOMPARE(parsed.database, login.database);
        QVERIFY(!formatDatabaseUrl(login).contains("secret"));
    }

    void rejectsInvalidUrlWithoutEchoingIt_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("expectedError");
        const auto addCase = [](const char* url, const char* expectedError) {
            QTest::newRow(url) << url << expectedError;
        };
        addCase("mysql://ada:secret@db/acct", "holds a password");
        addCase("mysql://ada:12/secret@db/acct", "holds a password");
        addCase("mysql://ada:secret#@db/acct", "holds a password");
        addCase("mysql://ada@db/acct?password=secret", "only the options");
        addCase("mysql://ada@db:secret/acct", "malformed");
        addCase("mysql://ada@db:70000/acct", "malformed");
        addCase("mysql://db/acct", "no user");
    }

    void rejectsInvalidUrlWithoutEchoingIt()
    {
        QFETCH(QString, url);
        QFETCH(QString, expectedError);
        VERIFY_ERROR(parseDatabaseUrl(url), expectedError);
        QVERIFY(!captureErrorMessage([&] { parseDatabaseUrl(url); }).contains("secret"));
    }
};

COREHOURS_TEST(DatabaseUrlTest)

} // namespace corehours::test

#include "database_url_test.moc"
