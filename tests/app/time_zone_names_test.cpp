// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

namespace corehours::test {

class TimeZoneNamesTest : public QObject {
    Q_OBJECT

    /// Prints the start of a job at 2026-07-01T12:00:00Z, from an export whose manifest has `manifestZone`.
    static ProgramResult printStart(const QString& manifestZone, const QStringList& options = {})
    {
        const QTemporaryDir directory;
        for (const auto& [name, content] :
             {std::pair<QString, QString>{"about.txt", "corehours-export=1\nzone=" + manifestZone + '\n'},
              {"jobs.sacct", "JobID|State|Start\n1|FAILED|1782907200\n"}}) {
            QFile file(directory.filePath(name));
            if (!file.open(QIODevice::WriteOnly) || file.write(content.toUtf8()) < 0)
                return {};
        }
        return runProgram(QStringList{"jobs", directory.path(), "--columns", "start"} + options);
    }

private slots:
    void rejectsInvalidName_data()
    {
        QTest::addColumn<QString>("advice");
        QTest::newRow("Amsterdam") << "did you mean Europe/Amsterdam?";
        QTest::newRow("Europe/Amsterdm") << "did you mean Europe/Amsterdam?";
        QTest::newRow("new york") << "did you mean America/New_York?";
        QTest::newRow("CEST") << "name a region and city, such as Europe/Amsterdam";
        QTest::newRow("FOO") << "expected a name such as";
    }

    void rejectsInvalidName()
    {
        QFETCH(QString, advice);
        const QString name = QTest::currentDataTag();
        const ProgramResult fromOption = printStart("UTC", {"--timezone", name});
        const ProgramResult fromManifest = printStart(name);
        QCOMPARE(fromOption.exitCode, 2);
        QCOMPARE(fromManifest.exitCode, 1);
        for (const ProgramResult& result : {fromOption, fromManifest})
            QVERIFY2(result.standardError.contains('\'' + name + '\'') && result.standardError.contains(advice),
                     qPrintable(result.standardError));
        QCOMPARE(printStart(name, {"--timezone", "UTC"}).standardOutput, "start\n2026-07-01T12:00:00+00:00\n");
    }

    void rejectsOffsetWithAmbiguousSign()
    {
        for (const char* name : {"GMT+1", "CEST+2", "utc+1", "UTC+15"})
            QVERIFY2(printStart("UTC", {"--timezone", name}).exitCode == 2, name);
    }

    void acceptsValidOption()
    {
        const std::pair<QString, QString> cases[] = {{"Asia/Tokyo", "21:00:00+09:00"},
                                                     {"utc", "12:00:00+00:00"},
                                                     {"Etc/UTC", "12:00:00+00:00"},
                                                     {"UTC+05:30", "17:30:00+05:30"},
                                                     {"CET", "14:00:00+02:00"},
                                                     {"EST5EDT", "08:00:00-04:00"},
                                                     {"CET-1CEST,M3.5.0,M10.5.0/3", "14:00:00+02:00"}};
        for (const auto& [name, expectedTime] : cases)
            QCOMPARE(printStart("UTC", {"--timezone", name}).standardOutput,
                     "start\n2026-07-01T" + expectedTime + '\n');
    }

    void acceptsValidManifestZone()
    {
        // The last two name no zone, so the process's zone applies.
        const std::pair<QString, QString> cases[] = {{"../usr/share/zoneinfo/Etc/UTC", "12:00:00+00:00"},
                                                     {":Asia/Tokyo", "21:00:00+09:00"},
                                                     {"JST-9", "21:00:00+09:00"},
                                                     {"UTC+3", "09:00:00-03:00"},
                                                     {"UTC0", "12:00:00+00:00"},
                                                     {":/etc/localtime", "14:00:00+02:00"},
                                                     {"", "14:00:00+02:00"}};
        for (const auto& [name, expectedTime] : cases)
            QCOMPARE(printStart(name).standardOutput, "start\n2026-07-01T" + expectedTime + '\n');
    }
};

COREHOURS_TEST(TimeZoneNamesTest)

} // namespace corehours::test

#include "time_zone_names_test.moc"
