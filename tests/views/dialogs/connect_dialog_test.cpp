// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/suite.h"
#include "views/dialogs/connect_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTest>

namespace corehours::test {
namespace {

void fillLoginForm(ConnectDialog& dialog, const DatabaseLogin& login)
{
    const QMap<QString, QString> fieldValues{
        {"host", login.host}, {"user", login.user}, {"password", login.password}, {"database", login.database}};
    for (const auto& [name, text] : fieldValues.asKeyValueRange())
        dialog.findChild<QLineEdit*>(name)->setText(text);
    dialog.findChild<QSpinBox*>("port")->setValue(login.port);
}

const DatabaseLogin sampleDatabaseLogin{
    .host = "db.example.org", .port = 3307, .user = "ada", .password = "top secret", .database = "acct"};

} // namespace

class ConnectDialogTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void fitsInitialHeightToLayout()
    {
        ConnectDialog dialog;
        dialog.show();
        QVERIFY(dialog.height() >= dialog.layout()->totalHeightForWidth(dialog.width()));
    }

    void reportsMissingOrInvalidFields()
    {
        ConnectDialog dialog;
        const auto* connectButton = dialog.findChild<QPushButton*>("connect");
        const auto* status = dialog.findChild<QLabel*>("status");
        QVERIFY(!connectButton->isEnabled());
        QCOMPARE(status->text(), "Enter the host.");
        fillLoginForm(dialog, sampleDatabaseLogin);
        QVERIFY(connectButton->isEnabled());

        dialog.findChild<QCheckBox*>("hasRange")->setChecked(true);
        auto* lastDay = dialog.findChild<QLineEdit*>("lastDay");
        lastDay->selectAll();
        QTest::keyClicks(lastDay, "2001-01");
        QVERIFY(!connectButton->isEnabled());
        QVERIFY(status->text().contains("YYYY-MM-DD"));
        QTest::keyClicks(lastDay, "-01");
        QVERIFY(!connectButton->isEnabled());
        QVERIFY(status->text().contains("before the first"));
    }

    void persistsAllFieldsExceptPassword()
    {
        ConnectDialog firstDialog;
        fillLoginForm(firstDialog, sampleDatabaseLogin);
        firstDialog.findChild<QLineEdit*>("clusters")->setText("lab, north-2");
        firstDialog.findChild<QCheckBox*>("hasRange")->setChecked(true);
        firstDialog.findChild<QLineEdit*>("firstDay")->setText("2026-06-10");
        firstDialog.findChild<QLineEdit*>("lastDay")->setText("2026-06-11");
        firstDialog.findChild<QPushButton*>("connect")->click();
        QCOMPARE(firstDialog.result(), QDialog::Accepted);
        QCOMPARE(firstDialog.login().password, sampleDatabaseLogin.password);

        const DatabaseLogin login = ConnectDialog().login();
        QCOMPARE(login.host, sampleDatabaseLogin.host);
        QCOMPARE(login.port, sampleDatabaseLogin.port);
        QCOMPARE(login.user, sampleDatabaseLogin.user);
        QCOMPARE(login.clusters, (QStringList{"lab", "north-2"}));
        QCOMPARE(login.range.length(), 2 * secondsPerDay);
        QVERIFY(login.password.isEmpty());
        const QSettings settings;
        for (const QString& key : settings.allKeys())
            QVERIFY(!settings.value(key).toString().contains("secret"));
    }

    void resetsTlsModeOnHostChange()
    {
        ConnectDialog dialog;
        fillLoginForm(dialog, sampleDatabaseLogin);
        QCOMPARE(dialog.login().tls, DatabaseLogin::Tls::VerifyRemote);
        dialog.findChild<QComboBox*>("tls")->setCurrentText("Off");
        dialog.findChild<QLineEdit*>("authority")->setText("/etc/ca.pem");
        dialog.accept();

        ConnectDialog reopenedDialog;
        QCOMPARE(reopenedDialog.login().tls, DatabaseLogin::Tls::Off);
        QCOMPARE(reopenedDialog.login().tlsCaFile, "/etc/ca.pem");
        QTest::keyClicks(reopenedDialog.findChild<QLineEdit*>("host"), "x");
        QCOMPARE(reopenedDialog.login().tls, DatabaseLogin::Tls::VerifyRemote);
    }

    void honorsExplicitTlsModeOnLoopback()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/22.05/slurmdbd.sql"));
        ConnectDialog dialog;
        fillLoginForm(dialog, server.makeLogin("acct"));
        const auto testConnection = [&](const QString& mode, const char* labelName, const QString& expectedText) {
            dialog.findChild<QComboBox*>("tls")->setCurrentText(mode);
            dialog.findChild<QPushButton*>("test")->click();
            return QTest::qWaitFor([&] { return dialog.findChild<QLabel*>(labelName)->text().contains(expectedText); },
                                   60'000);
        };
        QVERIFY(testConnection("Verify a remote server's certificate", "status", "Connected without TLS"));
        QVERIFY(testConnection("Encrypt, but accept any certificate", "problem", "offers no TLS"));
        QVERIFY(testConnection("Verify the certificate, also on localhost", "problem", "password was not sent"));

        // The TLS controls are disabled for a socket, so their values do not apply.
        dialog.findChild<QComboBox*>("transport")->setCurrentIndex(1);
        dialog.findChild<QLineEdit*>("socket")->setText(server.socketPath());
        QVERIFY(testConnection("Encrypt, but accept any certificate", "status", "Connected without TLS"));
    }

    void restoresTlsModeStoredByVersion010()
    {
        QSettings().setValue("database/tls", 1);
        QCOMPARE(ConnectDialog().login().tls, DatabaseLogin::Tls::Require);
    }

    void reportsConnectionTestResult()
    {
        const MariadbServer server;
        server.createDatabase("acct", readTestData("slurm/22.05/slurmdbd.sql"));
        ConnectDialog dialog;
        fillLoginForm(dialog, server.makeLogin("acct"));
        dialog.findChild<QComboBox*>("transport")->setCurrentIndex(1);
        dialog.findChild<QLineEdit*>("socket")->setText(server.socketPath());
        const auto* status = dialog.findChild<QLabel*>("status");
        dialog.findChild<QPushButton*>("test")->click();
        QTRY_VERIFY_WITH_TIMEOUT(status->text().contains("Slurm 22.05"), 60'000);
        QVERIFY(status->text().contains("Clusters: lab"));

        dialog.findChild<QLineEdit*>("password")->setText("wrong");
        QVERIFY(status->text().isEmpty());
        dialog.findChild<QPushButton*>("test")->click();
        QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QLabel*>("problem")->text().contains("password"), 60'000);
    }
};

COREHOURS_TEST(ConnectDialogTest)

} // namespace corehours::test

#include "connect_dialog_test.moc"
