// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QDir>
#include <QTest>

namespace corehours::test {

class FilterValuesTest : public QObject {
    Q_OBJECT

    static inline const QString octoberFile = "season/month-2026-10.txt.gz";

    static QString findPseudonym(const QStringList& sources, const QString& user)
    {
        return runProgram(QStringList{"table", "--anonymize", "--by", "user", "--measures", "runs", "--where",
                                      "user=" + user} +
                          sources)
            .parseRows()
            .value(0)["user"];
    }

private slots:
    void rejectsValueThatNoRunHas_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("expectedMessage");
        QTest::newRow("case") << QStringList{"--where", "account!=Astro"} << R"("Astro". There is "astro".)";
        QTest::newRow("spelling") << QStringList{"--where", "account=astro,visoin"}
                                  << R"("visoin". There is "vision".)";
        QTest::newRow("anonymized") << QStringList{"--anonymize", "--where", "account!=Astro"}
                                    << R"(There is "astro".)";
        QTest::newRow("pseudonym") << QStringList{"--anonymize", "--where", "user!=user-aaaaaaaa"} << "user-aaaaaaaa";
        QTest::newRow("state") << QStringList{"--where", "state!=FAILD"} << R"(There is "FAILED".)";
        QTest::newRow("job name") << QStringList{"--where", "job_name!=Orca_7"} << R"(There is "orca_7".)";
        QTest::newRow("job id") << QStringList{"--where", "job_id!=999999"} << R"(No run has the job_id "999999".)";
        QTest::newRow("month") << QStringList{"--where", "month!=2026-1"} << R"(No run has the month "2026-1".)";
    }

    void rejectsValueThatNoRunHas()
    {
        QFETCH(QStringList, options);
        QFETCH(QString, expectedMessage);
        const QTemporaryDir directory;
        for (const auto& [command, name] : {std::pair("save", "a.corehours"), {"report", "a.pdf"}}) {
            const ProgramResult result =
                runProgram(QStringList{command, octoberFile, "-o", directory.filePath(name)} + options);
            QCOMPARE(result.exitCode, 1);
            QVERIFY2(result.standardError.contains(expectedMessage), qPrintable(result.standardError));
        }
        QVERIFY(QDir(directory.path()).isEmpty());
    }

    void acceptsSlurmStateThatNoRunHas()
    {
        const QTemporaryDir directory;
        QCOMPARE(
            runProgram({"save", octoberFile, "--where", "state!=BOOT_FAIL", "-o", directory.filePath("a.corehours")})
                .exitCode,
            0);
    }

    void omitsOtherGroupsFromPinnedCards()
    {
        // u0006 is in astro, and u0001 in climate.
        const SavedWorkspace saved(loadTestData({"slurm/" + octoberFile}),
                                   {.cards = {{"job-outcomes", {.filters = {{"user", {"u0001"}}}}},
                                              {"top-users", {.filters = {{"user", {"u0001", "u0006"}}}}},
                                              {"top-accounts", {.filters = {{"account", {"climate"}, true}}}}}});
        const QString path = saved.path() + ".pptx";
        QCOMPARE(runProgram({"report", saved.path(), "--where", "account=astro", "-o", path}).exitCode, 0);
        const auto deck = extractZipFiles(readFileContent(path));
        QVERIFY(deck["ppt/media/chart3.svg"].contains("User: u0006"));
        QVERIFY(deck["ppt/slides/slide4.xml"].contains("Top accounts"));
        for (const QByteArray& part : deck)
            QVERIFY(!part.contains("u0001") && !part.contains("climate"));
    }

    void excludesUserByPseudonymOrRealName()
    {
        const QTemporaryDir directory;
        const QString realPath = directory.filePath("real.txt");
        const QString anonymizedPath = directory.filePath("anonymized.corehours");
        const QString outputPath = directory.filePath("output.corehours");
        writeFileContent(realPath, makeSacctExport({1, 2}, "ada") + makeSacctExport({3}, "ben"));
        QCOMPARE(runProgram({"save", "-", "--anonymize", "-o", anonymizedPath},
                            {makeSacctExport({4}, "ada") + makeSacctExport({5, 6}, "ben")})
                     .exitCode,
                 0);
        const QString pseudonym = findPseudonym({realPath}, "ada");
        QVERIFY(pseudonym.startsWith("user-"));

        // Each set of sources, with the number of ben's runs in it.
        for (const auto& [sources, expectedRunCount] :
             {std::pair<QStringList, Row>({realPath}, 1), {{anonymizedPath}, 2}, {{anonymizedPath, realPath}, 3}}) {
            for (const QString& name : {pseudonym, QString("ada")}) {
                const QStringList arguments = sources + QStringList{"--anonymize", "--where", "user!=" + name};
                QCOMPARE(runProgram(QStringList{"save", "--force", "-o", outputPath} + arguments).exitCode, 0);
                QCOMPARE(countSavedRuns(outputPath), expectedRunCount);
                const ProgramResult table = runProgram(QStringList{"table", "--measures", "runs"} + arguments);
                QCOMPARE(table.parseRows().value(0)["runs"].toUInt(), expectedRunCount);
                QVERIFY2(!table.standardError.contains("No run has"), qPrintable(table.standardError));
            }
        }
        QCOMPARE(runProgram({"table", realPath, "--by", "user", "--measures", "runs", "--where", "user=" + pseudonym})
                     .standardOutput,
                 "user,runs\nada,2\n");
    }
};

COREHOURS_TEST(FilterValuesTest)

} // namespace corehours::test

#include "filter_values_test.moc"
