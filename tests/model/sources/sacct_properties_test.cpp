// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/errors.h"
#include "model/support/parallel.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>
#include <rapidcheck.h>

namespace corehours {

class SacctPropertiesTest : public QObject {
    Q_OBJECT

    static int generateIntBelow(qsizetype limit) { return *rc::gen::resize(100, rc::gen::inRange(0, int(limit))); }

    /// Loads `text` and returns its records, import notes and cluster names, or the error message if it is rejected.
    static QStringList formatLoadResult(const QByteArray& text, std::size_t chunkBytes, unsigned workerCount)
    {
        setThreadCount(workerCount);
        try {
            const auto data = loadDataset({test::makePastedSource(text)},
                                          {.zone = QTimeZone(test::testDataZone), .chunkBytes = chunkBytes});
            return test::formatAllRecords(*data) + test::formatImportNotes(*data) + data->clusters;
        } catch (const InputError& error) {
            return {error.message()};
        }
    }

    /// Generates the header and up to 10 rows of a real export, with random bytes replaced, deleted or inserted.
    static QByteArray generateCorruptExport()
    {
        const char* const name = *rc::gen::element("pipe.txt", "recommended.sacct", "default.txt", "fixed-units-g.txt");
        const QByteArrayList lines = test::readTestData(QString("slurm/26.05/") + name).split('\n');
        const QByteArray header = lines[0] + '\n' + (lines[1].startsWith('-') ? lines[1] + '\n' : "");
        QByteArray rows = lines.mid(2 + generateIntBelow(35), 10).join('\n') + '\n';
        for (int remainingEditCount = generateIntBelow(5); remainingEditCount > 0; --remainingEditCount)
            rows.replace(generateIntBelow(rows.size()), generateIntBelow(4),
                         *rc::gen::element("", "\n", "|", "\x1f", "x", "\r\n", "  "));
        return header + rows;
    }

private slots:
    void cleanup() { setThreadCount(0); }

    void isIndependentOfChunkSizeAndThreads()
    {
        QByteArray text;
        for (const char* name : {"xdmod-utc.log", "all-fields.txt", "long.txt", "recommended.sacct", "pipe.txt"})
            text += test::readTestData(QString("slurm/22.05/") + name);
        const QStringList expected = formatLoadResult(text, 1 << 20, 1);
        QVERIFY(expected.size() > 99);
        for (const auto& [chunkBytes, workerCount] : {std::pair(7, 1), {3, 5}, {1000, 2}, {20'000, 8}})
            QCOMPARE(formatLoadResult(text, chunkBytes, workerCount), expected);
    }

    void isIndependentOfChunkSizeAndThreadsForCorruptFiles()
    {
        QVERIFY(rc::check([] {
            const QByteArray text = generateCorruptExport() + generateCorruptExport();
            RC_ASSERT(formatLoadResult(text, 1 + generateIntBelow(400), 1 + generateIntBelow(4)) ==
                      formatLoadResult(text, 1 << 20, 1));
        }));
    }

    void accountsForEveryLine()
    {
        QVERIFY(rc::check([] {
            const QByteArray text = generateCorruptExport();
            RC_PRE(text.endsWith('\n'));
            const SourceInfo source = test::loadText(text)->sources[0];
            qint64 accountedLineCount = qint64(source.runCount + source.stepCount) + (text.contains("\n-----") ? 2 : 1);
            for (const ImportNote& note : source.notes) {
                if (note.severity == ImportNote::Severity::Skipped || note.reason.startsWith("the line "))
                    accountedLineCount += qint64(note.count);
                else if (note.reason == "a step's figures are on its job's line")
                    accountedLineCount -= qint64(note.count);
            }
            RC_ASSERT(accountedLineCount == text.count('\n'));
            RC_ASSERT(qint64(source.lineCount) == text.count('\n'));
        }));
    }

    void roundTripsGeneratedRows()
    {
        QVERIFY(rc::check([] {
            const QString delimiter = *rc::gen::element("|", "\x1f", "|#", "☃", ",", ";", "\t");
            const bool isSpreadsheet = QString(",;\t").contains(delimiter);
            const QString lineTerminator =
                QString(*rc::gen::element(true, false) ? delimiter : "") + *rc::gen::element("\n", "\r\n");
            std::vector<int> columnOrder{1, 2, 3, 4};
            for (int index = 3; index > 0; --index)
                std::swap(columnOrder[index], columnOrder[generateIntBelow(index + 1)]);
            const auto formatRow = [&](const QStringList& cells) {
                QString line = cells[0];
                for (const int column : columnOrder)
                    line += delimiter + cells[column];
                return line + delimiter + cells[5] + lineTerminator;
            };

            QString text = formatRow({"JobID", "User", "JobName", "AllocCPUS", "ElapsedRaw", "State"});
            QStringList expected;
            for (int jobId = 1 + generateIntBelow(6); jobId > 0; --jobId) {
                QString name = "n";
                for (int remainingPartCount = generateIntBelow(4); remainingPartCount > 0; --remainingPartCount)
                    name += *rc::gen::element<QString>("-é-", "- -", "-\n-", "-\"-", '-' + delimiter + '-');
                QStringList cells{QString::number(jobId),
                                  "ada",
                                  name,
                                  QString::number(1 + generateIntBelow(99)),
                                  QString::number(generateIntBelow(9999)),
                                  "FAILED"};
                expected += cells.join('|');
                if (isSpreadsheet)
                    cells[2] = '"' + name.replace("\"", "\"\"") + '"';
                text += formatRow(cells);
            }
            RC_LOG() << text.toStdString();
            RC_ASSERT(test::formatRunFields(*test::loadText(text.toUtf8()), "id user jobName cpus elapsed state")
                          .join('\n')
                          .toStdString() == expected.join('\n').toStdString());
        }));
    }
};

COREHOURS_TEST(SacctPropertiesTest)

} // namespace corehours

#include "sacct_properties_test.moc"
