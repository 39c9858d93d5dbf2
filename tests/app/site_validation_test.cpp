// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/site.h"
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTest>

namespace corehours::test {

class SiteValidationTest : public QObject {
    Q_OBJECT

    static QString getSettingsPath()
    {
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/site.json";
    }

    /// Prints the cost of 10 CPU hours with the settings `json`.
    static ProgramResult printCost(const QByteArray& json)
    {
        QDir().mkpath(QFileInfo(getSettingsPath()).path());
        QFile file(getSettingsPath());
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) || file.write(json) != json.size())
            return {};
        return runProgram({"table", "-", "--measures", "cost"},
                          {.standardInput = "JobID|State|Elapsed|AllocTRES\n1|COMPLETED|01:00:00|cpu=10\n"});
    }

private slots:
    void cleanup() { QFile::remove(getSettingsPath()); }

    void rejectsInvalidSettings_data()
    {
        QTest::addColumn<QString>("expectedError");
        const auto addCase = [](const char* json, const char* expectedError) { QTest::newRow(json) << expectedError; };
        addCase("{\"rates\":[{},{\"partiton\":\"gpu\"}]}",
                "rates[1].partiton is an unknown key; did you mean partition?");
        addCase("{\"rates\":[{\"cpu\":-1}]}", "rates[0].cpu is -1; expected a number of at least 0");
        addCase("{\"rates\":[{\"cpu\":\"0.1\"}]}", "rates[0].cpu is \"0.1\"; expected a number");
        addCase("{\"rates\":{\"cpu\":1}}", "rates is {\"cpu\":1}; expected an array");
        addCase("{\"rate\":[]}", "did you mean rates?");
        addCase("{\"electricity\":1}", "expected one of applicationRules, currency,");
        addCase("{\"currency\":3}", "currency is 3; expected a string");
        addCase("{\"energy\":{\"pue\":0.5}}", "energy.pue is 0.5; expected a number of at least 1");
        addCase("{\"thresholds\":{\"cpu_precent\":1}}", "did you mean cpu_percent?");
        addCase("{\"thresholds\":{\"cpu_percent\":400}}",
                "thresholds.cpu_percent is 400; expected a number from 0 to 100");
        addCase("{\"applicationRules\":[{\"pattern\":\"(\",\"application\":\"a\"}]}",
                "applicationRules[0].pattern is \"(\"; expected a regular expression");
        addCase("{\"applicationRules\":[{\"pattern\":\"a\"}]}", "expected an object with the key application");
        addCase("{\"applicationRules\":[{\"subject\":3}]}", "applicationRules[0].subject is 3");
        addCase("{\"nodes\":[{\"name\":\"n1\",\"cpus\":1.5}]}", "nodes[0].cpus is 1.5; expected an integer");
        addCase("{\"nodes\":[{\"name\":\"n1\",\"gpus\":4,\"gpuTypes\":[{\"type\":\"a100\",\"count\":2}]}]}",
                "nodes[0].gpus is 4; expected 2, the sum of the counts in gpuTypes");
        addCase("{\"nodes\":[{\"name\":\"n1\",\"gpuTypes\":[{\"type\":\"a100\",\"count\":0}]}]}",
                "nodes[0].gpuTypes[0].count is 0; expected an integer from 1");
        addCase("[]", "the top-level value is []; expected an object");
    }

    void rejectsInvalidSettings()
    {
        QFETCH(QString, expectedError);
        const ProgramResult result = printCost(QTest::currentDataTag());
        QCOMPARE(result.exitCode, 1);
        QCOMPARE(result.standardOutput, "");
        QVERIFY2(result.standardError.contains(getSettingsPath()) && result.standardError.contains(expectedError),
                 qPrintable(result.standardError));
    }

    void acceptsReleasedSettings()
    {
        QCOMPARE(printCost(readTestData("workspaces/site-version-1.json")).parseRows().value(0)["cost"].toDouble(),
                 0.1);
    }

    void acceptsEveryKeyThatIsWritten()
    {
        const Site site{.nodes = {Node{}},
                        .rates = {Rate{}, Rate{.cpu = 2}},
                        .applicationRules = {{.pattern = "a", .application = "b"}}};
        QCOMPARE(printCost(QJsonDocument(site.toJson()).toJson()).standardOutput, "cost\n20\n");
    }

    void acceptsManualExample()
    {
        const QString example = QString::fromUtf8(readTestData("../../docs/settings.md")).section("```", 1, 1);
        QCOMPARE(printCost(example.section('\n', 1).toUtf8()).parseRows().value(0)["cost"].toDouble(), 0.2);
    }
};

COREHOURS_TEST(SiteValidationTest)

} // namespace corehours::test

#include "site_validation_test.moc"
