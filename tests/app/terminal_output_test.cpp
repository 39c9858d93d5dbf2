// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

namespace corehours::test {

class TerminalOutputTest : public QObject {
    Q_OBJECT

    static inline const QString jobName = "a\x1b]0;TITLE\a\x1b[2J\x7f" + QString(QChar(0x9b)) + QChar(0x202e) + 'b';
    static inline const QByteArray exportText =
        ("JobID|User|State|Elapsed|AllocCPUS|JobName\n1|" + jobName + "|FAILED|01:00:00|1|" + jobName + '\n').toUtf8();

    /// Runs the program with standard output and standard error on a pseudoterminal. Returns what the terminal
    /// receives, without the carriage returns of its line endings.
    static QString runOnTerminal(const QStringList& arguments, const QByteArray& input)
    {
        const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        char slavePath[64];
        if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0 ||
            ptsname_r(master, slavePath, sizeof slavePath) != 0)
            qFatal("Cannot open a pseudoterminal");
        QProcess program;
        program.setStandardOutputFile(slavePath);
        program.setStandardErrorFile(slavePath);
        program.start(getProgramPath(), arguments);
        program.write(input);
        program.closeWriteChannel();
        // The output is smaller than the terminal's buffer, so the program does not block.
        program.waitForFinished();
        QByteArray output;
        char block[4096];
        for (ssize_t size = 0; (size = ::read(master, block, sizeof block)) > 0;)
            output.append(block, size);
        ::close(master);
        return QString::fromUtf8(output).remove(u'\r');
    }

private slots:
    void escapesControlCharacters_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"jobs - --columns job_name", "jobs - --columns job_name --format json",
              "jobs - --columns job_name --format text", "table - --by user --measures jobs", "seff -"})
            QTest::newRow(command) << command;
        QTest::newRow("note") << "jobs - --columns job_id --where user=x" + jobName;
        QTest::newRow("error") << "jobs " + jobName;
    }

    void escapesControlCharacters()
    {
        QFETCH(QString, command);
        const QString output = runOnTerminal(command.split(' '), exportText);
        QVERIFY2(output.contains("]0;TITLE"), qPrintable(output));
        for (const char16_t code : {u'\x1b', u'\a', u'\x7f', u'\x9b', u'\x202e'})
            QVERIFY(!output.contains(QChar(code)));
    }

    void showsEscapesInCsv()
    {
        QVERIFY(runOnTerminal({"jobs", "-", "--columns", "job_name"}, readTestData("faults/terminal-escape.txt"))
                    .contains("job_name\na\\u001b]0;TITLE\\u0007\\u001b[2Jb\n"));
    }

    void keepsJsonValueOnTerminal()
    {
        const QString output = runOnTerminal({"jobs", "-", "--columns", "job_name", "--format", "json"}, exportText);
        const QJsonDocument json = QJsonDocument::fromJson(output.mid(output.indexOf("[\n")).toUtf8());
        QCOMPARE(json.array().at(0).toObject().value("job_name").toString(), jobName);
    }

    void writesExactTextToPipe()
    {
        QCOMPARE(runProgram({"jobs", "-", "--columns", "job_name"}, {.standardInput = exportText}).standardOutput,
                 "job_name\n" + jobName + '\n');
    }
};

COREHOURS_TEST(TerminalOutputTest)

} // namespace corehours::test

#include "terminal_output_test.moc"
