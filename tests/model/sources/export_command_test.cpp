// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/config_parameters.h"
#include "model/sources/export_command.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

namespace corehours {
namespace {

/// A mock login node whose Slurm commands are shell scripts.
class MockLoginNode {
public:
    MockLoginNode()
    {
        QDir(m_rootDirectory.path()).mkpath("my home");
        installSacct("JobID Priority TRESUsageInTot Reason Flags AdminComment SubmitLine");
        installCommand("scontrol",
                       R"([ "$2" = config ] && echo 'ClusterName    = lab' || cat "$DATA/scontrol-nodes.txt")");
        installCommand("sacctmgr", "exit 1");
        installCommand("sshare", "exit 1");
    }

    void installSacct(const QByteArray& helpFormat)
    {
        installCommand("sacct", "case $1 in --version) echo slurm 22.05.8;; --helpformat) printf '%-19s %-19s\\n' " +
                                    helpFormat + R"(;;
                                    *) printf '%s\n' "$@" >"$ROOT/arguments"; cat "$DATA/recommended.sacct";; esac)");
    }

    void installCommand(const QString& command, const QByteArray& script)
    {
        QFile file(m_rootDirectory.filePath(command));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("#!/bin/sh\n" + script + '\n');
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    int runShellCommand(const QString& command, const QString& shellName = "sh") const
    {
        QProcessEnvironment environment;
        environment.insert("PATH", m_rootDirectory.path() + ':' + qEnvironmentVariable("PATH"));
        environment.insert("ROOT", m_rootDirectory.path());
        environment.insert("DATA", test::getTestDataPath("slurm/22.05"));
        environment.insert("HOME", m_rootDirectory.path());
        environment.insert("TZ", ":Europe/Amsterdam");
        QProcess shell;
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(homeDirectory().path());
        shell.start(shellName, {"-c", command});
        return shell.waitForFinished() ? shell.exitCode() : -1;
    }

    QDir homeDirectory() const { return m_rootDirectory.filePath("my home"); }
    QStringList listHomeFiles() const
    {
        return homeDirectory().entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    QStringList readSacctArguments() const
    {
        QFile file(m_rootDirectory.filePath("arguments"));
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).split('\n') : QStringList();
    }

private:
    QTemporaryDir m_rootDirectory;
};

const SourceInfo& findExportedJobSource(const Dataset& data)
{
    return *std::ranges::max_element(data.sources, {}, &SourceInfo::runCount);
}

bool hasPrivateDataNote(const Dataset& data)
{
    return std::ranges::any_of(findExportedJobSource(data).notes,
                               [](const ImportNote& note) { return note.reason.contains("PrivateData"); });
}

} // namespace

class ExportCommandTest : public QObject {
    Q_OBJECT

private slots:
    void writesSingleLoadableArchive()
    {
        const ExportRequest request{QDate(2020, 1, 1), QDate(2020, 1, 31)};
        const MockLoginNode node;
        QCOMPARE(node.runShellCommand(buildArchiveCommand(request)), 0);
        QCOMPARE(node.listHomeFiles(), QStringList{makeArchiveName(request)});
        QVERIFY(node.readSacctArguments().contains("--endtime=2020-02-01T00:00:00"));
        QVERIFY(node.readSacctArguments().contains("--delimiter=\x1f"));

        const QString archivePath = node.homeDirectory().filePath(makeArchiveName(request));
        QVERIFY(!QFile::permissions(archivePath).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QCOMPARE(node.runShellCommand("mkdir out && tar xzf *.tar.gz -C out"), 0);
        for (const QString& path : {archivePath, node.homeDirectory().filePath("out")}) {
            const auto data = loadDataset({{.path = path}});
            QCOMPARE(data->size(), 47U);
            QCOMPARE(data->zone.id(), "Europe/Amsterdam");
            QCOMPARE(data->metadata.nodes.at(0).cluster, "lab");
            QCOMPARE(findExportedJobSource(*data).slurmRelease, "22.05.8");
            QCOMPARE(data->computeTotalCoverage().bounds(), (TimeRange{1577833200, 1580511600}));
        }
    }

    void leavesNoFilesWhenSacctFails()
    {
        MockLoginNode node;
        node.installCommand("sacct", "echo JobID; exit 1");
        QCOMPARE(node.runShellCommand(buildArchiveCommand(makeDefaultExportRequest())), 1);
        QCOMPARE(node.listHomeFiles(), QStringList());
    }

    void quotesAccountForShell_data()
    {
        QTest::addColumn<QString>("shell");
        for (const char* shell : {"sh", "bash", "zsh", "tcsh", "fish"})
            QTest::newRow(shell) << shell;
    }

    void quotesAccountForShell()
    {
        QFETCH(QString, shell);
        if (QStandardPaths::findExecutable(shell).isEmpty())
            QSKIP("The shell is not installed");
        ExportRequest request = makeDefaultExportRequest();
        request.account = R"x(it's "$(touch x)" `touch y`; \ ! * ../é)x";
        const MockLoginNode node;
        for (const QString& command : {buildArchiveCommand(request), buildSacctCommand(request)}) {
            QVERIFY(!command.contains('\n') && command.toUtf8().size() < 3500);
            QCOMPARE(node.runShellCommand(command, shell), 0);
            QVERIFY(node.readSacctArguments().contains("--accounts=" + request.account));
        }
        QCOMPARE(node.listHomeFiles(), QStringList({"jobs.sacct", makeArchiveName(request)}));
    }

    void requestsOnlyFieldsSupportedByRelease()
    {
        MockLoginNode node;
        QCOMPARE(node.runShellCommand(buildSacctCommand()), 0);
        QVERIFY(node.readSacctArguments()
                    .filter("--format=")
                    .at(0)
                    .endsWith(",WCKey,TRESUsageInTot,Reason,Flags,AdminComment,SubmitLine,WorkDir,Comment,JobName"));
        node.installSacct("JobID Priority");
        QCOMPARE(node.runShellCommand(buildSacctCommand()), 0);
        QVERIFY(node.readSacctArguments().filter("--format=").at(0).endsWith(",WCKey,WorkDir,Comment,JobName"));
    }

    void includesSubAccounts()
    {
        MockLoginNode node;
        node.installCommand("sacctmgr", R"(case "$*" in *WithSubAccounts\ Accounts=science\ *)
                                               printf '%s\n' science physics physics chemistry;; *) exit 1;; esac)");
        QCOMPARE(node.runShellCommand(buildArchiveCommand({QDate(2020, 1, 1), QDate(2020, 1, 1), "science"})), 0);
        QVERIFY(node.readSacctArguments().contains("--accounts=science,chemistry,physics,science"));
    }

    void exportsExactlyAllowedParameters()
    {
        QByteArray allowedLines;
        for (const QString& key : listConfigKeys(ConfigScope::Cluster))
            allowedLines += key.toUtf8() + " = 1\n";
        MockLoginNode node;
        node.installCommand("scontrol", "printf '" + allowedLines + R"('; cat "$DATA"/../harbor-*/config.txt)");
        QCOMPARE(node.runShellCommand(buildArchiveCommand(makeDefaultExportRequest()) +
                                      " && tar xzOf *.tar.gz --wildcards '*/config.txt' >config.txt"),
                 0);
        const QByteArray config = test::readFileContent(node.homeDirectory().filePath("config.txt"));
        QVERIFY(config.startsWith(allowedLines));
        for (const QByteArray& line : config.trimmed().split('\n')) {
            const QString key = line.split(' ').first();
            QVERIFY2(key == "SLURM_VERSION" || findConfigParameter(ConfigScope::Cluster, key), line);
        }
    }

    void rejectsInvalidRequests()
    {
        const QDate day(2020, 1, 2);
        QVERIFY_THROWS_EXCEPTION(UsageError, buildArchiveCommand({day, day.addDays(-1)}));
        QVERIFY_THROWS_EXCEPTION(UsageError, buildArchiveCommand({day, {}}));
        QVERIFY_THROWS_EXCEPTION(UsageError, buildArchiveCommand({day, day, "a\nb"}));
    }

    /// The archives were exported from Slurm 22.05.8 by an unprivileged user, without and with PrivateData.
    void loadsRealArchives()
    {
        const auto allUsersData = test::loadTestData({"export/everyone.tar.gz"}, "UTC");
        QCOMPARE(allUsersData->size(), 47U);
        QCOMPARE(allUsersData->zone.id(), "UTC");
        QCOMPARE(allUsersData->metadata.nodes.size(), 7U);
        QCOMPARE(allUsersData->metadata.events.size(), 1U);
        QCOMPARE(allUsersData->accounts.getAncestry("lab", "physics").size(), 3);
        QCOMPARE(allUsersData->computeTotalCoverage().bounds(),
                 (TimeRange{1798758000, 1798900021})); // ends at the export time
        QVERIFY(!hasPrivateDataNote(*allUsersData));
        QVERIFY(hasPrivateDataNote(*test::loadTestData({"export/private-data.tar.gz"})));
    }

    /// The archive was exported from Slurm 22.05.8 for the account `industry`, after the user `kai` was deleted.
    void loadsRealArchiveWithPolicy()
    {
        const auto data = test::loadTestData({"export/industry.tar.gz"});
        const ClusterMetadata& metadata = data->metadata;
        QVERIFY(isKnown(data->dictionaries->account.find("turbines")));
        QVERIFY(!isKnown(data->dictionaries->account.find("optics")));
        QCOMPARE(metadata.associations.size(), 24U);
        for (const Association& association : metadata.associations)
            QCOMPARE(association.isCurrent(), association.user != "kai");
        QCOMPARE(metadata.reservations.at(0).associationIds, (std::vector<std::int64_t>{17, 19}));
        QCOMPARE(metadata.qos.size(), 3U);
        QVERIFY(std::ranges::contains(metadata.config, "CPU=1,GRES/gpu=16", &ConfigEntry::value));
        QVERIFY(std::ranges::contains(metadata.config, "bf_continue,bf_window=2880", &ConfigEntry::value));
        QCOMPARE(metadata.shareSamples.size(), 23U);
        QCOMPARE(metadata.shareSamples.at(0).time, findExportedJobSource(*data).exportTime);
        for (const SourceInfo& source : data->sources)
            QCOMPARE(source.countSkippedRows(), 0U);
    }
};

COREHOURS_TEST(ExportCommandTest)

} // namespace corehours

#include "export_command_test.moc"
