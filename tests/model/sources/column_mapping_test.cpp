// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/column_mapping.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

namespace corehours {

class ColumnMappingTest : public QObject {
    Q_OBJECT

    using Lines = QStringList;

    QByteArray m_ownHeaderText = test::readTestData("faults/own-header.csv");

    static std::shared_ptr<const Dataset> loadWithFields(const QByteArray& text, const QString& fields)
    {
        return loadDataset({test::makePastedSource(text)}, {.zone = QTimeZone::utc(), .fields = fields.split(',')});
    }

    static QString getErrorMessage(const QByteArray& text, const QString& fields = {})
    {
        return test::getLoadErrorMessage({test::makePastedSource(text)},
                                         {.fields = fields.split(',', Qt::SkipEmptyParts)});
    }

    /// Returns the rows that sacct printed for `fields`, without a header. A field that the release lacks is empty.
    static QByteArray selectSacctColumns(const QByteArray& fields, const QByteArray& delimiter)
    {
        const QByteArrayList lines = test::readTestData("slurm/22.05/all-fields.txt").split('\n');
        const QByteArrayList names = lines.front().toLower().split('|');
        QByteArray text;
        for (const QByteArray& line : lines.mid(1)) {
            const QByteArrayList cells = line.split('|');
            QByteArrayList selectedCells;
            for (const QByteArray& field : fields.toLower().split(','))
                selectedCells += cells.value(names.indexOf(field));
            if (cells.size() == names.size())
                text += selectedCells.join(delimiter) + (delimiter == "|" ? "" : delimiter) + '\n';
        }
        return text;
    }

private slots:
    void printsGuessThatReadsTheFile()
    {
        const QString message = getErrorMessage(m_ownHeaderText);
        QVERIFY(!message.contains("no header"));
        const QString fields = message.section("--fields ", 1);
        QCOMPARE(fields,
                 "job_id=JobID,user=User,wallclock_req=Timelimit:seconds,nodes_req=ReqNodes,processors_req=ReqCPUS,"
                 "submit_time=Submit,start_time=Start,end_time=End,run_time=Elapsed:seconds,state=State");
        for (const QString& list : {fields, QString("JobID,User,Timelimit:s,-,ReqCPUS,-,Start,-,Elapsed:s,State")}) {
            const auto data = loadWithFields(m_ownHeaderText, list);
            QCOMPARE(test::formatRunFields(*data, "id user timeLimit reqCpus start elapsed"),
                     Lines({"7|ines|7200|4|1772442000|3600", "8|ines|7200|4|1772442000|3600"}));
            QCOMPARE(data->sources[0].countSkippedRows(), 0U);
        }
    }

    void guessesFromNamesAndCells_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto addCase = [](const char* name, const char* text, const char* expected) {
            QTest::newRow(name) << QByteArray(text) << expected;
        };
        addCase("units in names",
                "Job Number,Owner,Queue,Cores,GPUs,Wall time (h),Mem (GiB),Notes\n7,ada,gpu,4,1,1.5,8,x\n",
                "JobID,User,Partition,AllocCPUS,AllocGRES:number,Elapsed:hours,ReqMem:GB,-");
        addCase("units from cells", "id,began,stopped,duration,limit\n7,2026-03-02 09:00,2026-03-02 10:30,90,120\n",
                "JobID,Start,End,Elapsed:minutes,Timelimit:minutes");
        addCase("other language",
                "Jobs im Mai;;;;\n\nAuftrag;Ende;Beginn;Dauer;Zustand\n"
                "7_1;13.05.2026 10:00:00;13.05.2026 09:00:00;3600;COMPLETED\n",
                "JobID,End,Start,Elapsed:seconds,State");
        addCase("cells overrule names", ",job,nodes,cpus,walltime\n0,fit,n[1-2],8,01:00:00\n",
                "-,-,NodeList,AllocCPUS,Elapsed");
        addCase("data frame", "job_id,who,run_time,state\n7.0,ada,\"3,600.0\",FAILED\nTotal,,\"3,600.0\",\n",
                "JobID:number,-,Elapsed:seconds,State");
        addCase("two TRES lists", "7☃FAILED☃cpu=1,node=1☃cpu=2,node=1\n", "JobID,State,ReqTRES,AllocTRES");
        addCase("no header", "7|ada|FAILED|00:01:05|cpu=4,node=1|\n8|ben|COMPLETED|00:01:05|cpu=4,node=1|\n",
                "JobID,-,State,Elapsed,AllocTRES");
    }

    void guessesFromNamesAndCells()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(sacct::inspectText(text.toStdString(), {}).sample.value_or(TableSample()).guessedFields.join(','),
                 expected);
    }

    void convertsUnitsAndMissingValues()
    {
        const QByteArray text = "n;who;took;mem;gpu;rc;finish;note\n1;ada;1,5;0,5;2;137;NULL;\"a\nb\"\n"
                                "2;;0 days 00:00:07;NaN;0;0;NaT;\n3;ben;soon;1;0;0;;\n";
        const auto data = loadWithFields(text, "n=JobID,who=User,took=Elapsed:hours,mem=ReqMem:GB,gpu=AllocGRES:number,"
                                               "rc=ExitCode:number,finish=End,note=Comment");
        QCOMPARE(test::formatRunFields(*data, "id user elapsed memoryAsked gpus exitCode comment"),
                 Lines({"1|ada|5400|512|2|35072|a\nb", "2||7|?|0|0|"}));
        QVERIFY(test::formatImportNotes(*data).contains("skipped: Elapsed is not a duration (line 5)"));
    }

    void readsGroupedDigitsAndOmitsTotalRow()
    {
        const auto data = loadWithFields("who;took\nada;3.600,0\nben;1 800\nchloe;1,000,000\nTotal;1005400\n",
                                         "who=User,took=Elapsed:s");
        QCOMPARE(test::formatRunFields(*data, "elapsed"), Lines({"3600", "1800", "1000000"}));
        QCOMPARE(test::formatImportNotes(*data), Lines{"notice: the line holds no row (line 5)"});
    }

    void keepsFirstRowThatResemblesHeader()
    {
        QCOMPARE(test::formatRunFields(*loadWithFields("ada|geo|\n|geo|4K\n", "User,Account,MaxRSS"), "user"),
                 Lines{"ada"});
    }

    void extendsSacctHeader()
    {
        const QByteArray text = "job_id,user,state,elapsed,cores\n7,ada,FAILED,01:00:00,4\n";
        const QString fields = "job_id=JobID,user=User,state=State,elapsed=Elapsed,cores=AllocCPUS";
        QVERIFY(test::formatImportNotes(*test::loadText(text)).join("").contains("--fields " + fields));
        QCOMPARE(test::computeTotalOf(loadWithFields(text, "cores=AllocCPUS"), "cpu_hours"), 4);
        QVERIFY(getErrorMessage("job_id,user,elapsed\n7,ada,3600\n").endsWith("elapsed=Elapsed:seconds"));
    }

    void rejectsInvalidFieldList()
    {
        QCOMPARE(getErrorMessage(m_ownHeaderText, "job_id=JobID,run_tme=Elapsed:seconds"),
                 "--fields names the column \"run_tme\", which no header has. Did you mean \"run_time\"?");
        QCOMPARE(getErrorMessage(m_ownHeaderText, "run_time=Elapsed:GB"),
                 "\"GB\" is not a unit of Elapsed; expected one of seconds, minutes, hours.");
        QCOMPARE(getErrorMessage(m_ownHeaderText, "start_time=End,end_time=End"),
                 "The field list assigns End to two columns; the second is \"end_time\".");
        QVERIFY(
            getErrorMessage(m_ownHeaderText, "JobID,User").contains("10 columns, but the list of fields has 2 names"));
    }

    void asksOnceForEachHeaderInDirectory()
    {
        const QTemporaryDir directory;
        for (const auto& [name, text] : {std::pair("a.csv", "job,cores,secs,how\n1,2,3600,FAILED\n"),
                                         {"b.csv", "how,secs,cores,job\nFAILED,3600,4,2\n"},
                                         {"c.csv", "job,slots,secs,how\n3,8,3600,FAILED\n"},
                                         {"prices.csv", "cores,price\n16,0.02\n"}}) {
            QFile file(directory.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) > 0);
        }
        int requestCount = 0;
        const LoadOptions options{.requestFields = [&](const Source&, const TableSample& sample) {
            ++requestCount;
            return sacct::makeFieldList(sample, {"JobID", "AllocCPUS", "Elapsed:seconds", "State"});
        }};
        const LoadedSources loaded = loadSources({{.path = directory.path()}}, options);
        QCOMPARE(test::computeTotalOf(loaded.data, "cpu_hours"), 14);
        QVERIFY(test::formatImportNotes(*loaded.data).join("").contains("a table with other columns"));
        QCOMPARE(test::computeTotalOf(loadDataset(loaded.sources, options), "cpu_hours"), 14);
        QCOMPARE(requestCount, 2);
    }

    void recognizesLayoutsOfOtherTools_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QByteArray>("fields");
        const auto addCase = [](const char* tool, const QByteArray& fields) {
            QTest::newRow(fields) << tool << fields;
        };
        const QByteArray xdmod =
            "account,group,gid,user,uid,submit,eligible,start,end,elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,";
        for (const QByteArray& middle :
             QByteArrayList{xdmod + "reqgres,reqtres", xdmod + "reqgres,reqtres,alloctres", xdmod + "reqtres,alloctres",
                            "qos," + xdmod + "reqtres,alloctres"})
            addCase("Open XDMoD", "jobid,jobidraw,cluster,partition," + middle + ",timelimit,nodelist,jobname");
        for (const QByteArray end : {"JobName", "Priority,JobName"})
            addCase("sonar",
                    "JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,"
                    "ElapsedRaw,ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,Submit,"
                    "Suspended,SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES," +
                        end);
        addCase("seff-array",
                "JobID,JobName,MaxRSS,Elapsed,ReqMem,ReqCPUS,Timelimit,State,TotalCPU,User,Group,Cluster,ExitCode");
        addCase("reportseff",
                "AdminComment,AllocCPUS,Elapsed,JobID,JobIDRaw,MaxRSS,NNodes,NTasks,ReqMem,State,Timelimit,TotalCPU");
        for (const QByteArray start : {"jobid", "jobid,jobidraw"}) {
            for (const QByteArray end : {"jobname", "admincomment,jobname"})
                addCase("Job Defense Shield",
                        start +
                            ",user,cluster,account,partition,cputimeraw,elapsedraw,timelimitraw,nnodes,"
                            "ncpus,alloctres,submit,eligible,start,end,qos,state," +
                            end);
        }
    }

    void recognizesLayoutsOfOtherTools()
    {
        QFETCH(QString, tool);
        QFETCH(QByteArray, fields);
        const auto data = test::loadText(selectSacctColumns(fields, tool == "reportseff" ? "^|^" : "|"));
        QCOMPARE(data->sources[0].format, "sacct text, " + tool + "'s layout");
        const QByteArray header = QByteArray(fields).replace(',', '|') + '\n';
        QCOMPARE(test::formatAllRecords(*data),
                 test::formatAllRecords(*test::loadText(header + selectSacctColumns(fields, "|"))));
    }

    void readsOldestXdmodLayoutInUtc()
    {
        QCOMPARE(test::formatRunFields(*test::loadTestData({"faults/xdmod-25-fields.log"}),
                                       "id user start cpus timeLimit jobName"),
                 Lines{"1100|ines|1772442000|8|14400|tide"});
    }

    void asksWhereCellsLeaveDoubt()
    {
        const QString message =
            getErrorMessage(selectSacctColumns("JobID,JobName,MaxRSS,Elapsed,ReqMem,ReqCPUS,Timelimit,State", "|"));
        QVERIFY2(message.contains("there is no header") && message.contains("--fields JobID,"), qPrintable(message));
    }
};

COREHOURS_TEST(ColumnMappingTest)

} // namespace corehours

#include "column_mapping_test.moc"
