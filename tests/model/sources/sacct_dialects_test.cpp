// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

namespace corehours {

class SacctDialectsTest : public QObject {
    Q_OBJECT

    using Lines = QStringList;

    static Lines loadRunFields(const QByteArray& text, const QString& fields, const QByteArray& zone = "UTC")
    {
        return test::formatRunFields(*test::loadText(text, zone), fields);
    }
    static Lines loadStepFields(const QByteArray& text, const QString& fields, const QByteArray& zone = "UTC")
    {
        return test::formatStepFields(*test::loadText(text, zone), fields);
    }
    static Lines loadImportNotes(const QByteArray& text) { return test::formatImportNotes(*test::loadText(text)); }

private slots:
    void readsEveryLayout_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto addCase = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
        addCase("plain", "JobID|User|State|Elapsed\n7|ada|FAILED|00:01:05\n");
        addCase("trailing delimiter", "JobID|User|State|Elapsed|\n7|ada|FAILED|00:01:05|\n");
        addCase("order and case", "elapsedraw|STATE|user|job_id\n65|failed|ada|7\n");
        addCase("multibyte delimiter", "JobID☃User☃State☃Elapsed☃\n7☃ada☃FAILED☃00:01:05☃\n");
        addCase("delimiter with letters", "JobID<sep>User<sep>State<sep>Elapsed\n7<sep>ada<sep>FAILED<sep>00:01:05\n");
        addCase("CRLF", "JobID|State|Elapsed|User\r\n7|FAILED|00:01:05|ada\r\n");
        addCase("CR", "JobID|State|Elapsed|User\r7|FAILED|00:01:05|ada\r");
        addCase("CSV", "Jobs of May,,,\n,,,\nJobID,User,State,Elapsed\n7,ada,FAILED,0:01:05\n,,,\n");
        addCase("quoted", "\"JobID\";\"User\";\"State\";\"Elapsed\"\n\"7\";\"ada\";\"FAILED\";\"00:01:05\"\n");
        addCase("stripped tabs", "JobID\tUser\tState\tElapsed\tMaxRSS\n7\tada\tFAILED\t00:01:05\n");
        addCase("added columns", ",JobID,User,State,Elapsed,Q1 notes\n0,7,ada,FAILED,00:01:05,rerun\n");
        addCase("Markdown", "| JobID | User | State | Elapsed |\n|---|---|---|---|\n| 7 | ada | FAILED | 00:01:05 |\n");
        addCase("fixed width", "JobID   User      State    Elapsed \n----- ------ ---------- ---------- \n"
                               "7        ada     FAILED   00:01:05 \n");
        addCase("truncated column names", "JobID Use Stat  Elapse\n----- --- ---- -------\n7     ada FAI+ 00:01:05\n");
        addCase("ANSI colors",
                "\x1b[1mJobID|User|State|Elapsed\x1b[0m\n7|\x1b[01;31m\x1b[Kada\x1b[m|FAILED|00:01:05\n");
        addCase("non-breaking spaces",
                "JobID\u00a0User\u00a0\u00a0State\u00a0Elapsed\n7\u00a0ada\u00a0FAILED\u00a000:01:05\n");
        addCase("data frame", "JobID,User,UID,State,ElapsedRaw,ExitCode\n7,ada,1001.0,FAILED,65.0,137:00:00\n");
        addCase("no dashes", "JobID  User  State   Elapsed\n7      ada   FAILED  00:01:05\n");
        addCase("terminal", "[ada@login ~]$ sacct -Po jobid,user,state,elapsed\nJobID|User|State|Elapsed\n"
                            "7|ada|FAILED|00:01:05\n[ada@login ~]$ ");
    }

    void readsEveryLayout()
    {
        QFETCH(QByteArray, text);
        QCOMPARE(loadRunFields(text, "id user state elapsed"), Lines{"7|ada|FAILED|65"});
        QCOMPARE(test::loadText(text)->sources[0].countSkippedRows(), 0U);
    }

    void usesFieldListWithoutHeader()
    {
        const LoadOptions options{.fields = {"sacct -n --format=jobid%20", "user,state,elap"}};
        for (const char* text : {"7|ada|FAILED|00:01:05\n", "7|#ada|#FAILED|#00:01:05|#\n", "7☃ada☃FAILED☃00:01:05\n",
                                 "7        ada     FAILED   00:01:05 \n"})
            QCOMPARE(
                test::formatRunFields(*loadDataset({test::makePastedSource(text)}, options), "id user state elapsed"),
                Lines{"7|ada|FAILED|65"});
        QCOMPARE(test::getLoadErrorMessage({test::makePastedSource("7|FAILED\n")}, options),
                 "pasted text: its rows have 2 cells, but the list of fields has 4 names.");
        QCOMPARE(test::getLoadErrorMessage({test::makePastedSource("7|FAILED\n")}, {.fields = {"JobID", "Stait"}}),
                 "\"Stait\" is not the name of one of sacct's fields; did you mean Start?");
    }

    void switchesLayoutAtEachHeader()
    {
        const QByteArray text = "JobID|User\n1|ada\nJobID|User\n2|ben\nUser;JobID\nchloe;3\n"
                                "JobID   User\n----- ------\n4     dmitri\n";
        QCOMPARE(loadRunFields(text, "id user"), Lines({"1|ada", "2|ben", "3|chloe", "4|dmitri"}));
        QCOMPARE(loadImportNotes(text), Lines{"notice: the line is a further header (line 3, line 5, line 7, line 8)"});
    }

    void skipsAndCountsMalformedRows()
    {
        const QByteArray text = "JobID|State|Elapsed\n1|FAILED|00:01:00\n2|FAILED|soon\n2.batch|FAILED|00:01:00\n"
                                "Total||01:00:00\n\n3|FAILED|00:03:00\n4|FAI";
        QCOMPARE(loadRunFields(text, "id"), Lines({"1", "3"}));
        QCOMPARE(loadImportNotes(text),
                 Lines({"skipped: Elapsed is not a duration (line 3)",
                        "skipped: the step's job is not among the rows read (line 4)",
                        "skipped: JobID is not a job id (line 5)", "notice: the line holds no row (line 6)",
                        "skipped: the row has too few cells (line 8)"}));
        QCOMPARE(test::getLoadErrorMessage({test::makePastedSource("JobID|Start\n1|Ystday 14:03\n")}),
                 "pasted text: none of its jobs can be read; line 2: Start is not a date and time (\"Ystday 14:03\").");
    }

    void keepsDelimitersAndNewlinesInText()
    {
        QCOMPARE(loadRunFields("JobID|State|JobName\n1|FAILED|a|b\nc\nd\n2|FAILED|e\n", "jobName"),
                 Lines({"a|b\nc\nd", "e"}));
        QCOMPARE(loadRunFields("JobName|JobID\na\nb|1\n", "id"), Lines{"1"});
        QCOMPARE(loadRunFields("JobID|Comment|State\n1|a\n\n5\nb|c|FAILED\n", "comment state"),
                 Lines{"a\n\n5\nb|c|FAILED"});
        QCOMPARE(loadRunFields("JobID,State,JobName\n1,FAILED,\"say \"\"a,b\"\"\nc\"\n2,FAILED,5\" "
                               "disk\n3,FAILED,\"open\n4,FAILED,x\n",
                               "jobName"),
                 Lines({"say \"a,b\"\nc", "5\" disk", "\"open", "x"}));
        QCOMPARE(loadRunFields("JobID|JobName\n1|\"a\"\n", "jobName"), Lines{"\"a\""});
        QCOMPARE(loadRunFields("JobID JobName  State\n----- ------- ------\n1         a\nb FAILED\n", "jobName"),
                 Lines{"a\nb"});
    }

    void parsesUnquotedListsInCsv()
    {
        QCOMPARE(
            loadRunFields("JobID,ReqTRES,AllocTRES,NodeList,User\n1,cpu=1,node=2,billing=4,cpu=4,node=2,n[1,7],ada\n",
                          "reqTres allocTres nodeList user"),
            Lines{"cpu=1,node=2|billing=4,cpu=4,node=2|n[1,7]|ada"});
    }

    void leavesAmbiguousCellsUnknown()
    {
        const QByteArray pipeDelimitedText = "JobID|JobName|User|Comment|Elapsed\n1|a|b|c|d|00:00:09\n";
        QCOMPARE(loadRunFields(pipeDelimitedText, "user elapsed"), Lines{"|9"});
        QVERIFY(loadImportNotes(pipeDelimitedText)
                    .join("")
                    .startsWith("warning: a stray delimiter leaves some cells unclear"));

        const QByteArray collapsedText = "JobID User Account Elapsed\n----- ---- ------- -------\n1 physics 00:00:09\n";
        QCOMPARE(loadRunFields(collapsedText, "user account elapsed"), Lines{"||9"});
        QVERIFY(loadImportNotes(collapsedText).join("").contains("export with sacct --parsable2"));
    }

    void parsesOverflowingFixedWidthCell()
    {
        QCOMPARE(loadRunFields("JobID    Elapsed  User \n----- ---------- ----- \n1     100-00:00:00   ada \n",
                               "elapsed user"),
                 Lines{"8640000|ada"});
    }

    void assignsStepsToRuns()
    {
        const QByteArray reorderedText = "JobID|Start|End\n9.0|1798850100|1798850200\n9|1798840000|1798841000\n"
                                         "9|1798850000|1798851000\n9.batch|1798840000|1798841000\n";
        QCOMPARE(loadStepFields(reorderedText, "run id"), Lines({"0|batch", "1|0"}));
        QCOMPARE(loadStepFields("JobID|Cluster\n5|a\n5|b\n6|a\n5.0|a\n5.1|b\n", "run id"), Lines({"0|0", "1|1"}));
    }

    void detectsStepsWithMissingOrTruncatedId()
    {
        QCOMPARE(
            loadStepFields("User|JobName|Elapsed\nada|fit|00:01:00\n|batch|00:01:00\nben|x|00:01:00\n|srun|00:00:30\n",
                           "run id"),
            Lines({"0|batch", "1|?"}));
        const QByteArray truncatedIdText =
            "JobID     JobName\n-------- --------\n1234567+      fit\n1234567+    batch\n1234567+      fit\n";
        QCOMPARE(loadRunFields(truncatedIdText, "id"), Lines({"1234567+", "1234567+"}));
        QCOMPARE(loadStepFields(truncatedIdText, "run id"), Lines{"0|batch"});
        QCOMPARE(loadStepFields("JobID,User,NTasks\n12,ada,\n12,,4\n", "job id tasks"), Lines{"12|0|4"});
        QVERIFY(
            loadImportNotes("Account|Elapsed\nphysics|00:01:00\n").join("").contains("steps cannot be told from jobs"));
    }

    void detectsStepZeroSavedAsNumber()
    {
        const QByteArray text = test::readTestData("faults/spreadsheet-step-id.csv");
        for (const std::size_t chunkBytes : {1, 1 << 16}) {
            const auto data = loadDataset({test::makePastedSource(text)}, {.chunkBytes = chunkBytes});
            QCOMPARE(test::computeTotalOf(data, "jobs"), 1);
            QCOMPARE(test::computeTotalOf(data, "cpu_hours"), 16);
            QCOMPARE(test::formatStepFields(*data, "id stepName tasks"), Lines({"batch|batch|1", "0|solver|8"}));
            QCOMPARE(test::formatImportNotes(*data), Lines());
        }
        QCOMPARE(loadStepFields("JobID;JobName;Elapsed\n7;fit;01:00:00\n7;srun;00:59:00\n", "job id elapsed"),
                 Lines{"7|0|3540"});
        // In a sorted sheet, the step need not follow its job.
        QCOMPARE(loadStepFields("JobID,User,NTasks\n12,ada,\n13,ben,\n12,,4\n", "job id"), Lines{"12|0"});

        // A requeue, a resize and a repeated row are no steps.
        QCOMPARE(
            loadRunFields("JobID,JobName,State,Submit,Start,End\n"
                          "7,a,REQUEUED,1798848000,1798848000,1798848100\n7,b,FAILED,1798848100,1798848200,1798848300\n"
                          "8,a,RESIZING,1798848000,1798848000,1798848100\n8,b,FAILED,1798848100,1798848000,1798848300\n"
                          "9,a,FAILED,1798848000,1798848000,1798848100\n9,a,FAILED,1798848000,1798848000,1798848100\n",
                          "id"),
            Lines({"7", "7", "8", "8", "9"}));
    }

    void readsScientificNotation()
    {
        const auto data = test::loadTestData({"faults/spreadsheet-energy.csv"});
        QCOMPARE(test::formatRunFields(*data, "energy"), Lines({"3600000", "?", "900"}));
        QCOMPARE(test::computeTotalOf(data, "cpu_hours"), 6);
        QCOMPARE(loadStepFields("JobID;MaxRSS\n1;\n1.batch;1,234E+11\n", "maxRss"), Lines{"123400000000"});
    }

    void keepsRowWithInvalidOptionalCell()
    {
        for (const QByteArray name :
             {"UID", "GID", "ExitCode", "Submit", "Eligible", "Suspended", "Timelimit", "NNodes", "AllocTRES",
              "ReqCPUS", "ReqNodes", "ReqMem", "ReqTRES", "TotalCPU", "ConsumedEnergy", "MaxRSS"}) {
            for (const QByteArray& text :
                 {QByteArray("JobID|" + name +
                             "|JobName|Elapsed|AllocCPUS\n1|#REF!|a|01:00:00|2\n2|#REF!|b|01:00:00|1\n"),
                  QByteArray("JobID,JobName,Elapsed,AllocCPUS," + name +
                             "\n1,\"a\",01:00:00,2,#REF!\n2,b,01:00:00,1,#REF!\n")}) {
                QCOMPARE(loadRunFields(text, "id jobName elapsed cpus"), Lines({"1|a|3600|2", "2|b|3600|1"}));
                QVERIFY2(loadImportNotes(text).join("").contains(QRegularExpression(
                             "^warning: " + name + R"( is not .*, so the row is read without it \(line 2, line 3\)$)")),
                         text);
            }
        }
        const QByteArray text =
            "JobID|Start|End|Elapsed|UID\n1|soon|1798848060|00:01:00|5\n2|soon|1798848060||x\nSum|||00:02:00|x\n";
        QCOMPARE(loadRunFields(text, "id start"), Lines{"1|1798848000"});
        QCOMPARE(loadImportNotes(text).mid(1),
                 Lines({"skipped: Start is not a date and time (line 3)", "skipped: JobID is not a job id (line 4)"}));
    }

    void derivesValuesFromAlternativeColumns()
    {
        QCOMPARE(loadRunFields(
                     "JobID|Elapsed|CPUTimeRAW|UserCPU|SystemCPU|AllocGRES\n1|00:01:00|240|01:00.500|00:02.250|gpu:2\n",
                     "cpus totalCpu gpus"),
                 Lines{"4|62750000|2"});
        QCOMPARE(
            loadStepFields("JobID|NTasks|TRESUsageInMax\n1|2|cpu=00:00:03,mem=2K\n", "job id tasks maxRss busiestCpu"),
            Lines{"1|0|2|2048|3000000"});
        QCOMPARE(loadRunFields("JobID|ReqNodes|ReqMem\n1|1.50K|2147486648Mn\n2|0.00K|16?\n", "reqNodes memoryAsked"),
                 Lines({"1536|3000", "?|?"}));
    }

    void resolvesAmbiguousDstHourFromElapsed()
    {
        // In Europe/Amsterdam, 2026-10-25T02:30 is ambiguous: 1792888200 or 1792891800.
        const QByteArray text = "JobID|Start|End|Elapsed\n"
                                "1|2026-10-25T02:30:00|2026-10-25T04:00:00|02:30:00\n"
                                "2|2026-10-25T02:30:00|2026-10-25T04:00:00|01:30:00\n"
                                "2.0|2026-10-25T02:31:00|2026-10-25T02:32:00|00:01:00\n"
                                "3|2026-10-25T02:30:00|2026-10-25T02:10:00|00:40:00\n";
        QCOMPARE(loadRunFields(text, "start end", test::testDataZone),
                 Lines({"1792888200|1792897200", "1792891800|1792897200", "1792888200|1792890600"}));
        QCOMPARE(loadStepFields(text, "start end", test::testDataZone), Lines{"1792891860|1792891920"});
    }

    void infersDateOrderFromEntireFile()
    {
        QByteArray text = "JobID;Submit\n";
        for (int jobId = 1; jobId < 4000; ++jobId)
            text += QByteArray::number(jobId) + ";01/02/2027 00:00:00\n";
        QVERIFY(test::getLoadErrorMessage({test::makePastedSource(text)})
                    .contains("line 2: the file's dates do not show whether the day or the month"));
        QCOMPARE(loadRunFields(text + "4000;13/02/2027 00:00:00\n", "submit").front(), "1801440000");
        QCOMPARE(loadRunFields(text + "4000;02/13/2027 00:00:00\n", "submit").front(), "1798848000");
    }

    void doesNotInferSuspensionFromMinutePrecision()
    {
        const QByteArray text = "JobID,Start,End,Elapsed\n1,2027-01-02 00:00,2027-01-02 00:02,0:01:20\n";
        QCOMPARE(loadRunFields(text, "start end"), Lines{"1798848000|1798848080"});
        QCOMPARE(loadImportNotes(text), Lines{"warning: times have no seconds, so waits may be a minute off (line 2)"});
    }
};

COREHOURS_TEST(SacctDialectsTest)

} // namespace corehours

#include "sacct_dialects_test.moc"
