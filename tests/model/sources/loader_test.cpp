// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/source_errors.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <thread>

namespace corehours {

class LoaderTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;
    QByteArray m_exportText = test::readTestData("slurm/26.05/pipe.txt");

    QString writeFile(const QString& name, const QByteArray& content) const
    {
        QDir().mkpath(QFileInfo(m_directory.filePath(name)).path());
        QFile file(m_directory.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(content) == content.size() ? file.fileName() : QString();
    }

    QByteArray captureOutput(const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(m_directory.path());
        process.startCommand(command);
        return process.waitForFinished() && process.exitCode() == 0 ? process.readAllStandardOutput() : QByteArray();
    }

    static QStringList loadAndFormatRecords(const QByteArray& content)
    {
        return test::formatAllRecords(*test::loadText(content));
    }

private slots:
    void initTestCase() { writeFile("jobs.txt", m_exportText); }

    void decompressesInput_data()
    {
        QTest::addColumn<QByteArray>("compressed");
        for (const char* command : {"gzip -c jobs.txt", "xz -c jobs.txt", "zstd -c jobs.txt", "tar -czf - jobs.txt"})
            QTest::newRow(command) << captureOutput(command);
    }

    void decompressesInput()
    {
        QFETCH(QByteArray, compressed);
        QCOMPARE(loadAndFormatRecords(compressed), loadAndFormatRecords(m_exportText));
        for (const qsizetype truncatedSize : {qsizetype(30), compressed.size() / 2, compressed.size() - 3})
            QVERIFY2(test::getLoadErrorMessage({test::makePastedSource(compressed.left(truncatedSize))})
                         .contains("damaged or cut short"),
                     qPrintable(QString::number(truncatedSize)));
        compressed[compressed.size() / 2] = char(compressed[compressed.size() / 2] ^ 4);
        QVERIFY(!test::getLoadErrorMessage({test::makePastedSource(compressed)}).isEmpty());
    }

    void readsAllGzipMembers()
    {
        writeFile("more.txt", "JobID|State\n900|FAILED\n");
        QCOMPARE(test::loadText(captureOutput("gzip -c jobs.txt more.txt"))->size(), 48U);
    }

    void ignoresZeroPaddingButNoOtherTrailingData()
    {
        for (const char* command : {"gzip -c jobs.txt", "zstd -c jobs.txt"}) {
            const QByteArray compressed = captureOutput(command), padding(200'000, '\0');
            QCOMPARE(loadAndFormatRecords(compressed + padding), loadAndFormatRecords(m_exportText));
            QCOMPARE(test::loadText(compressed + compressed + '\0')->sources[0].duplicateCount, 47U);
            for (const QByteArray& tail : {QByteArray(padding + compressed), QByteArray("other")})
                QVERIFY(test::getLoadErrorMessage({test::makePastedSource(compressed + tail)}).contains("damaged"));
        }
    }

    void readsLongZstdWindowUpToTheLimit()
    {
        QByteArray compressed = test::readTestData("faults/long-window.zst");
        QCOMPARE(test::loadText(compressed)->sources[0].runCount, 3U);
        compressed[5] = char((32 - 10) << 3); // RFC 8878's Window_Descriptor for 4 GiB
        QCOMPARE(test::getLoadErrorMessage({test::makePastedSource(compressed)}),
                 "pasted text: the zstd window exceeds the maximum of 2 GiB (--long=31).");
    }

    void explainsSavedErrorMessages()
    {
        const auto getMessage = [](const QByteArray& text) {
            return test::getLoadErrorMessage({test::makePastedSource(text)}, {.fields = {"JobID", "State"}});
        };
        QVERIFY(getMessage(test::readTestData("faults/accounting-disabled.txt")).contains("keeps no accounting"));
        QCOMPARE(getMessage("sacct: error: Sending PersistInit msg: Connection refused\nsacct: error: again\n"),
                 "pasted text: it is an error message. The export failed with: sacct: error: Sending PersistInit msg: "
                 "Connection refused");
        QCOMPARE(getMessage("sacct: error: slow\n7|FAILED\n"), "");
    }

    void readsSinfoJson()
    {
        const auto data = test::loadTestData({"nodes/sinfo-groups.json"});
        QStringList nodes;
        for (const Node& node : data->metadata.nodes)
            nodes += QString("%1 %2 %3 %4 %5 %6 %7")
                         .arg(node.cluster, node.name, node.partitions.join(','))
                         .arg(node.cpuCount)
                         .arg(valueOr(node.memory, 0))
                         .arg(node.gpuCount)
                         .arg(node.threadsPerCore);
        QCOMPARE(nodes, QStringList({"tide g1 gpu 32 256000 4 2", "tide g2 gpu 32 256000 4 2", "tide n1 main 8 0 0 1",
                                     "tide n2 main 8 0 0 1"}));
        QVERIFY(test::formatImportNotes(*data).contains(
            "warning: the nodes of an entry differ in size. Use sinfo -N --json for per-node values (entry 2)"));
        QCOMPARE(data->sources[0].countSkippedRows(), 0U);

        // Slurm 21.08 and 22.05 list single nodes.
        const auto oldData = test::loadText(R"({"meta": {"Slurm": {"release": "22.05.8"}}, "errors": [], "nodes": [
            {"cores": 4, "cpus": 8, "gres": "gpu:2", "name": "g1", "state": "idle", "partitions": ["gpu"],
             "real_memory": 9000, "sockets": 1, "threads": 2, "tres": "cpu=8,mem=9000M,billing=8"}]})");
        QCOMPARE(oldData->metadata.nodes.at(0).gpuCount, 2U);
    }

    void rejectsLargeTruncatedFile()
    {
        for (const char* name : {"jobs.txt.zst", "month-2026-10.txt.gz"}) {
            const QString path = writeFile(name, test::readTestData(QString("slurm/season/") + name).left(300'000));
            QVERIFY(test::getLoadErrorMessage({{.path = path}})
                        .startsWith(path + ": the compressed data is damaged or cut short"));
        }
    }

    void detectsEncodingFromByteOrderMark()
    {
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
            QCOMPARE(loadAndFormatRecords(encoder(QString::fromUtf8(m_exportText).replace("\n", "\r\n"))),
                     loadAndFormatRecords(m_exportText));
        }
    }

    void includesPathAndCauseInError()
    {
        const auto getErrorCause = [](const QString& path) {
            return test::getLoadErrorMessage({{.path = path}}).remove(path + ": ");
        };
        QCOMPARE(getErrorCause(m_directory.filePath("missing")), "there is no such file or folder.");
        QVERIFY(getErrorCause(writeFile("empty", "")).startsWith("it is empty."));
        QVERIFY(getErrorCause(writeFile("picture", QByteArray("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)))
                    .startsWith("it is binary data."));
        QVERIFY(getErrorCause(writeFile("list", "Dear Ada,\nthe start is at 9.\n"))
                    .startsWith("it is text of another kind."));
        QCOMPARE(getErrorCause(QFileInfo(writeFile("other/notes", "hello\n")).path()),
                 "the folder holds no jobs, nodes or accounts.");
        QCOMPARE(getErrorCause(writeFile("long", "JobID|JobName\n1|" + QByteArray(5 << 20, 'x') + '\n')),
                 "a line is longer than 4 MiB.");
    }

    void rejectsSlurmToolReports_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("sreport") << test::readTestData("slurm/26.05/sreport.txt");
        QTest::newRow("seff") << test::readTestData("slurm/20.11/seff.txt");
        QTest::newRow("sshare") << QByteArray("NormShares EffectvUsage\n0.5 0.25\n");
        QTest::newRow("squeue") << QByteArray(
            "JOBID PARTITION NAME USER ST TIME NODES NODELIST(REASON)\n7 gpu fit ada R 1:02 1 g1\n");
    }

    void rejectsSlurmToolReports()
    {
        QFETCH(QByteArray, text);
        try {
            test::loadText(text);
            QFAIL("Loading succeeded; expected an exception for a report that is not an export");
        } catch (const NotAnExportError& error) {
            QCOMPARE(error.tool, QTest::currentDataTag());
            QVERIFY(error.message().contains("export assistant"));
        }
    }

    void readsDirectoryInNameOrderAndReportsSkippedFiles()
    {
        writeFile("all/b.txt", "JobID|State\n2|FAILED\n");
        writeFile("all/a/jobs.txt", "JobID|State\n1|FAILED\n");
        const QString seffPath = writeFile("all/seff.txt", test::readTestData("slurm/26.05/seff.txt"));
        const auto data = loadDataset({{.path = m_directory.filePath("all")}});
        QCOMPARE(test::formatRunFields(*data, "id source"), QStringList({"1|0", "2|1"}));
        QCOMPARE(test::formatImportNotes(*data),
                 QStringList("notice: a file was not read, as it is a report from seff (" + seffPath + ")"));
    }

    void appliesPerSourceTimeZone()
    {
        Source tokyoSource = test::makePastedSource("JobID|Submit\n2|2027-01-02T09:00:00\n");
        tokyoSource.zone = QTimeZone("Asia/Tokyo");
        const auto data = loadDataset({test::makePastedSource("JobID|Submit\n1|2027-01-02T00:00:00\n"), tokyoSource},
                                      test::makeLoadOptions("UTC"));
        QCOMPARE(test::formatRunFields(*data, "submit"), QStringList({"1798848000", "1798848000"}));
        QCOMPARE(data->sources[1].zone, "Asia/Tokyo");
    }

    void reportsProgressAndCancels()
    {
        const std::vector<Source> seasonSources{{.path = test::getTestDataPath("slurm/season/month-2026-10.txt.gz")}};
        std::vector<double> fractions;
        loadDataset(seasonSources,
                    {.progress = [&](double fraction, const QString&) { fractions.push_back(fraction); }});
        QVERIFY(fractions.size() > 3 && std::ranges::is_sorted(fractions) && fractions.front() < 0.5);
        QCOMPARE(fractions.back(), 1.0);

        std::stop_source stopSource;
        double lastFraction = 0;
        const auto stopHalfway = [&](double fraction, const QString&) {
            lastFraction = fraction;
            if (fraction > 0.5)
                stopSource.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 loadDataset(seasonSources, {.stop = stopSource.get_token(), .progress = stopHalfway}));
        QVERIFY(lastFraction < 0.9);
    }

    void cancelsBlockedPipeRead()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("pipe");
        QCOMPARE(QProcess::execute("mkfifo", {path}), 0);
        QFile writer(path);
        QVERIFY(writer.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        writer.write("JobID|State\n7|COMPLETED\n");

        std::stop_source stopSource;
        const std::jthread cancelThread([&stopSource] {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            stopSource.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, loadDataset({{.path = path}}, {.stop = stopSource.get_token()}));
    }
};

COREHOURS_TEST(LoaderTest)

} // namespace corehours

#include "loader_test.moc"
