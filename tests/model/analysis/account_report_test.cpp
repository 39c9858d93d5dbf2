// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/account_report.h"
#include "model/presentation/tables/account_model.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QTest>

namespace corehours::test {

class AccountReportTest : public QObject {
    Q_OBJECT

    /// Returns one line per entry of `table`, indented by its depth, with the values of the columns in `keys`.
    static QStringList formatEntries(const AccountTable& table, const QStringList& keys)
    {
        QStringList lines;
        for (const AccountEntry& entry : table.entries) {
            QString line = entry.user.value_or(entry.account);
            for (int ancestorIndex = entry.parent; ancestorIndex != AccountEntry::noParent;
                 ancestorIndex = table.entries[ancestorIndex].parent)
                line.prepend(' ');
            for (const QString& key : keys)
                line += ' ' + QString::number(table.metrics[key].numbers[lines.size()]);
            lines << line;
        }
        return lines;
    }

    QueryContext makeContext(const std::vector<Filter>& filters = {}) const { return {m_engine, {.filters = filters}}; }

    const QueryEngine m_engine{loadDataset(
        {makePastedSource("JobID|Cluster|User|Account|State|Elapsed|TotalCPU|AllocTRES\n"
                          "1|lab|ada|physics|COMPLETED|01:00:00|06:00:00|cpu=6,gres/gpu=2,gres/gpu:a100=2\n"
                          "2|lab|chloe|chemistry|COMPLETED|01:00:00|00:30:00|cpu=1,gres/gpu=1,gres/gpu:v100=1\n"
                          "3|lab|ada|science|COMPLETED|01:00:00|00:30:00|cpu=1\n"
                          "4|lab|zoe|guests|COMPLETED|01:00:00|01:00:00|cpu=2\n"),
         makePastedSource("Cluster|ID|Account|User|Partition|ParentName|Share\nlab|1|root||||1\n"
                          "lab|2|science|||root|1\nlab|3|physics|||science|30\nlab|4|chemistry|||science|10\n"
                          "lab|5|physics|ada|||1\nlab|6|physics|ben|||3\nlab|7|chemistry|chloe|||1\n")})};

private slots:
    void aggregatesTreeAndKeepsIdleMembers()
    {
        QCOMPARE(formatEntries(buildAccountTable(makeContext(), {"cpu_hours", "users", "cpu_efficiency"}),
                               {"cpu_hours", "users", "cpu_efficiency"}),
                 QStringList({"guests 2 1 0.5", " zoe 2 1 0.5", "root 8 2 0.875", " science 8 2 0.875", "  ada 1 1 0.5",
                              "  chemistry 1 1 0.5", "   chloe 1 1 0.5", "  physics 6 1 1", "   ada 6 1 1",
                              "   ben 0 0 nan"}));
    }

    void reportsUnavailableMeasureAsUnknownForIdleMember()
    {
        QCOMPARE(
            formatEntries(buildAccountTable(makeContext({{"user", {"ben"}}}), {"billing_hours"}), {"billing_hours"})
                .back(),
            "   ben nan");
    }

    void usesFilteredAccountAsRoot()
    {
        const AccountTable table = buildAccountReport(makeContext({{"account", {"physics"}}}), {});
        QCOMPARE(formatEntries(table, {"share_of_parent", "fair_share"}),
                 QStringList({"physics 0.75 0.75", " ada 1 0.25", " ben 0 0.75"}));
    }

    void preservesParentShareUnderUserFilter()
    {
        QVERIFY(formatEntries(buildAccountReport(makeContext({{"user", {"ada"}}}), {}), {"share_of_parent"})
                    .contains("  ada 0.125"));
    }

    void splitsGpusByType()
    {
        const QStringList lines =
            formatEntries(buildAccountReport(makeContext(), {}), {"gpu_hours", "gpu_hours:a100", "gpu_hours:v100"});
        QVERIFY(lines.contains("root 3 2 1") && lines.contains("   chloe 1 0 1") && lines.contains("   ben 0 0 0"));
    }

    void omitsTypeColumnIfAllGpusAreUntyped()
    {
        const QueryEngine engine(loadText("JobID|Account|Elapsed|AllocTRES\n1|optics|01:00:00|cpu=1,gres/gpu=2\n"));
        const ResultTable metrics = buildAccountReport({engine, {}}, {}).metrics;
        QCOMPARE(metrics["gpu_hours"].numbers.front(), 2.0);
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, metrics["gpu_hours:untyped"]);
    }

    void preservesGpuTypeNamesWhenScaling()
    {
        const QueryEngine engine(loadText("JobID|Account|Elapsed|AllocTRES\n1|optics|01:00:00|cpu=1,gres/gpu=2\n"
                                          "2|optics|01:00:00|cpu=1,gres/gpu=1,gres/gpu:off_hours=1\n"));
        const ResultTable metrics = buildAccountReport({engine, {}}, {AccountReportOptions::Scale::Minutes}).metrics;
        QCOMPARE(metrics["gpu_minutes:untyped"].title, "Untyped GPU minutes");
        QCOMPARE(metrics["gpu_minutes:off_hours"].title, "off_hours minutes");
        QCOMPARE(metrics["gpu_minutes:off_hours"].numbers.front(), 60.0);
    }

    void scalesToMinutesAndPercent()
    {
        using Scale = AccountReportOptions::Scale;
        QVERIFY(formatEntries(buildAccountReport(makeContext(), {Scale::Minutes}), {"cpu_minutes"})
                    .contains("  physics 360"));
        QVERIFY(formatEntries(buildAccountReport(makeContext(), {Scale::Percent}), {"cpu_share", "share_of_parent"})
                    .contains("  physics 0.6 0.75"));
    }

    void sortsSiblingsInModel()
    {
        AccountModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(buildAccountReport(makeContext(), {}));
        const QPersistentModelIndex guestsIndex = model.index(0, 0);
        model.sort(model.findColumnIndex("cpu_hours"), Qt::DescendingOrder);
        QCOMPARE(guestsIndex.row(), 1);
        QCOMPARE(model.index(0, 0, model.index(0, 0, model.index(0, 0))).data(), "physics");
        QCOMPARE(model.getSortedTable()["account"].texts.mid(0, 4),
                 QStringList({"root", "science", "physics", "physics"}));
        model.setTable({});
        QCOMPARE(model.rowCount(), 0);
    }
};

COREHOURS_TEST(AccountReportTest)

} // namespace corehours::test

#include "account_report_test.moc"
