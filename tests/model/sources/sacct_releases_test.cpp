// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours {

/// All text exports of a Slurm release contain the same jobs, so each must match recommended.sacct on the fields that
/// it has.
class SacctReleasesTest : public QObject {
    Q_OBJECT

    /// Each of `lines` must start with the state. The values of the running job differ between the exports.
    static QStringList removeRunningRecords(QStringList lines)
    {
        lines.removeIf([](const QString& line) { return line.startsWith("RUNNING"); });
        return lines;
    }

    /// A fixed-width export may truncate `fullText` to a prefix followed by `+`.
    static bool matchesTruncatedText(const QString& truncatedText, const QString& fullText)
    {
        return truncatedText == fullText ||
               (truncatedText.endsWith('+') &&
                fullText.startsWith(truncatedText.chopped(1).remove(QChar::ReplacementCharacter)));
    }

private slots:
    void matchesRecommendedExport_data()
    {
        QTest::addColumn<QString>("directory");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("runFields");
        QTest::addColumn<QString>("stepFields");
        const QString commonRunFields =
            "state id jobName user account partition qos exitCode submit eligible start end elapsed "
            "timeLimit cpus nodes gpus nodeList ";
        const QString commonStepFields =
            "state job id stepName exitCode start end elapsed tasks cpus nodes totalCpu maxRss nodeList ";
        for (const char* release : {"20.11", "22.05", "26.05"}) {
            const auto addCase = [&](const char* file, const QString& runFieldNames, const QString& stepFieldNames) {
                QTest::addRow("%s/%s", release, file)
                    << QString("slurm/%1/").arg(release) << QString(file) << runFieldNames << stepFieldNames;
            };
            addCase("pipe.txt", commonRunFields + "totalCpu memoryAsked memoryBasis", commonStepFields);
            addCase(
                "all-fields.txt",
                commonRunFields + "totalCpu rawId cluster uid group comment workDir wckey suspended reqCpus",
                commonStepFields +
                    "totalMemory totalDiskRead totalDiskWrite busiestCpu idlestCpu busiestNode idlestNode maxRssNode");
            addCase("xdmod-utc.log", commonRunFields + "rawId cluster uid group reqCpus memoryAsked", {});
            addCase("default.txt", "state id partition exitCode", {});
            addCase("long.txt", "state id rawId partition exitCode elapsed memoryAsked",
                    "state job id exitCode elapsed tasks cpus maxRss maxRssNode");
            addCase("fixed-units-g.txt", "state id start elapsed nodeList totalCpu",
                    "state job id start elapsed totalCpu");
        }
    }

    void matchesRecommendedExport()
    {
        QFETCH(QString, directory);
        QFETCH(QString, file);
        QFETCH(QString, runFields);
        QFETCH(QString, stepFields);
        const auto expected = test::loadTestData({directory + "recommended.sacct"});
        const auto actual = test::loadTestData({directory + file});
        QCOMPARE(actual->size(), 47U);
        QCOMPARE(actual->sources[0].countSkippedRows(), 0U);
        QCOMPARE(removeRunningRecords(test::formatRunFields(*actual, runFields)),
                 removeRunningRecords(test::formatRunFields(*expected, runFields)));
        QVERIFY(std::ranges::equal(test::formatRunFields(*actual, "jobName"),
                                   test::formatRunFields(*expected, "jobName"), matchesTruncatedText));
        if (!stepFields.isEmpty()) {
            QCOMPARE(actual->steps.size(), 52U);
            QCOMPARE(removeRunningRecords(test::formatStepFields(*actual, stepFields)),
                     removeRunningRecords(test::formatStepFields(*expected, stepFields)));
        }
    }

    void readsExactValuesFromRecommendedExport()
    {
        const auto data = test::loadTestData({"slurm/20.11/recommended.sacct"});
        QCOMPARE(test::formatRunFields(
                     *data, "id cluster user uid account submit start end elapsed timeLimit memoryAsked totalCpu")
                     .front(),
                 "2|lab|ada|1001|physics|1798894690|1798894691|1798894714|23|300|200|1885000");
        QCOMPARE(test::formatStepFields(*data, "job id tasks maxRss totalMemory totalDiskRead busiestNode").front(),
                 "2|batch|1|181202944|181202944|8125|cpu01");
        QVERIFY(test::formatRunFields(*data, "jobName comment").contains("=SUM(A1) <b>R&D</b>|line one\nline two"));
        QVERIFY(test::formatRunFields(*data, "jobName user").contains("pipe|in|name|farid"));
    }
};

COREHOURS_TEST(SacctReleasesTest)

} // namespace corehours

#include "sacct_releases_test.moc"
