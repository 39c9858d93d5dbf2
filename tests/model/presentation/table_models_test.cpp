// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/account_model.h"
#include "model/presentation/tables/paged_model.h"
#include "model/presentation/tables/result_model.h"
#include "model/presentation/tables/run_search.h"
#include "model/presentation/tables/run_sort.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/presentation/tables/table_text_writer.h"
#include "model/query/selection.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/random_seed.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

#include <rapidcheck.h>

namespace corehours::test {

class TableModelsTest : public QObject {
    Q_OBJECT

    static QStringList getColumnTexts(const QAbstractItemModel& model, int column)
    {
        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row)
            texts << model.index(row, column).data().toString();
        return texts;
    }

    static QByteArray serializeTable(const ResultTable& table, TextFormat format,
                                     const QTimeZone& zone = QTimeZone::utc())
    {
        QByteArray text;
        writeTable(TableSource::fromTable(table, zone), format, [&](QByteArrayView chunk) { text += chunk; });
        return text;
    }

    QString getTransformedJobIds(const std::function<void(const QueryContext&, std::vector<Row>&)>& transformRows) const
    {
        const QueryContext context{*m_engine, {}};
        std::vector<Row> rows = selectRuns(context);
        transformRows(context, rows);
        return buildRunTable(context, rows, {"job_id"})["job_id"].texts.join(' ');
    }

    QString sortJobIds(const QString& key, Qt::SortOrder order) const
    {
        return getTransformedJobIds(
            [&](const QueryContext& context, std::vector<Row>& rows) { sortRuns(context, rows, key, order); });
    }

    QString searchJobIds(const QString& text) const
    {
        return getTransformedJobIds([&](const QueryContext& context, std::vector<Row>& rows) {
            searchRuns(context, rows, text, {"job_name", "user", "alloc_cpus"});
        });
    }

    const std::shared_ptr<const QueryEngine> m_engine = std::make_shared<QueryEngine>(
        loadText("JobID|JobName|User|State|AllocCPUS|Elapsed|NodeList\n"
                 "9|Über10|ada|COMPLETED|8|01:00:00|n[1-4]\n10_10||ben|COMPLETED|3|01:00:00|n1\n"
                 "10_2|über2|ben|COMPLETED||01:00:00|n2\n101|fit|ada|COMPLETED|1|01:00:00|n2\n"));

private slots:
    void sortsUnknownResultValuesLast()
    {
        ResultModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTable({{{"node", "Node", Unit::Text, {}, {"cn10", "<b>x</b>", "cn2"}},
                         {"jobs", "Jobs", Unit::Count, {1, unknown<double>, 2}}}},
                       {});
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(getColumnTexts(model, 0), QStringList({"cn2", "cn10", "<b>x</b>"}));
        model.sort(1, Qt::AscendingOrder);
        QCOMPARE(model.table()["node"].texts, QStringList({"cn10", "cn2", "<b>x</b>"}));
        model.sort(0);
        QCOMPARE(getColumnTexts(model, 0), QStringList({"<b>x</b>", "cn2", "cn10"}));
        QVERIFY(model.index(0, 0).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
    }

    void readsOnlyAccessedPages()
    {
        std::size_t readRowCount = 0;
        PagedModel model;
        const auto readRows = [&](std::size_t firstRow, std::size_t rowCount) {
            readRowCount += rowCount;
            ResultColumn column{"n", "N", Unit::Identifier, std::vector<double>(rowCount)};
            std::iota(column.numbers.begin(), column.numbers.end(), double(firstRow));
            return ResultTable{{column}};
        };
        model.setSource({10'000'001, readRows});
        QCOMPARE(model.index(10'000'000, 0).data(), "10000000");
        QCOMPARE(model.index(4'321'987, 0).data(), "4321987");
        QVERIFY(readRowCount < 1000);
        model.setSource({200, readRows});
        const QAbstractItemModelTester tester(&model);
        model.setSource({3, readRows});
        QCOMPARE(getColumnTexts(model, 0), QStringList({"0", "1", "2"}));
    }

    void exposesPagedRowsIncrementally()
    {
        PagedModel model;
        const QAbstractItemModelTester tester(&model);
        model.setSource(TableSource::fromTable({{{"h", "H", Unit::Hours, {1234.5, 0.001, 0, unknown<double>, 7}}}}, {}),
                        2);
        QCOMPARE(getColumnTexts(model, 0), QStringList({"1,234.50", "< 0.01"}));
        QVERIFY(model.showMoreRows(2) && model.showMoreRows(2) && !model.showMoreRows(2));
        QCOMPARE(getColumnTexts(model, 0), QStringList({"1,234.50", "< 0.01", "0.00", "–", "7.00"}));
    }

    void usesUniformPrecisionPerAccountColumn()
    {
        const auto formatAccountColumn = [](const std::vector<double>& numbers) {
            AccountModel model;
            model.setTable({std::vector<AccountEntry>(numbers.size()), {{{"h", "H", Unit::Hours, numbers}}}});
            return getColumnTexts(model, 1).join(' ');
        };
        QCOMPARE(formatAccountColumn({9, 2.02, 0.6, unknown<double>}), "9.00 2.02 0.60 –");
        QCOMPARE(formatAccountColumn({150, 2.02, 0.01}), "150.0 2.0 < 0.1");
        QCOMPARE(formatAccountColumn({12000.4, 31.9, 0.3, 0}), "12,000 32 < 1 0");
        QCOMPARE(formatAccountColumn({9, 2}), "9 2");
    }

    void sortsRuns()
    {
        QCOMPARE(sortJobIds("job_id", Qt::AscendingOrder), "9 10_2 10_10 101");
        QCOMPARE(sortJobIds("job_name", Qt::AscendingOrder), "101 10_2 9 10_10");
        QCOMPARE(sortJobIds("job_name", Qt::DescendingOrder), "9 10_2 101 10_10");
        QCOMPARE(sortJobIds("alloc_cpus", Qt::AscendingOrder), "101 10_10 9 10_2");
        QCOMPARE(sortJobIds("alloc_cpus", Qt::DescendingOrder), "9 10_10 101 10_2");
    }

    void matchesStableSortForManyRuns()
    {
        QRandomGenerator random(deriveSeed(1));
        QByteArray text = "JobID|AllocCPUS\n";
        for (int id = 1; id <= 140'000; ++id)
            text += QByteArray::number(id) + '|' + QByteArray::number(random.bounded(1, 500)) + '\n';
        const QueryEngine engine(loadText(text));
        std::vector<Row> rows = selectRuns({engine, {}});
        std::vector<Row> expected = rows;
        const Column<Count>& cpus = engine.data().runs.cpuCount;
        std::stable_sort(expected.begin(), expected.end(), [&](Row a, Row b) { return cpus[a] > cpus[b]; });
        sortRuns({engine, {}}, rows, "alloc_cpus", Qt::DescendingOrder);
        QVERIFY(rows.size() == 140'000 && rows == expected);

        std::stop_source stopSource;
        stopSource.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, sortRuns({engine, {}, stopSource.get_token()}, rows, "alloc_cpus", Qt::AscendingOrder));
    }

    void searchesRuns()
    {
        QCOMPARE(searchJobIds("ÜBER ben"), "10_2");
        QCOMPARE(searchJobIds("101"), "101");
        QCOMPARE(searchJobIds("10_2"), "10_2");
        QCOMPARE(searchJobIds("ada 1"), "9 101");
        QCOMPARE(searchJobIds("completed"), "");
        QCOMPARE(searchJobIds("  ").count(' '), 3);
    }

    void computesRunHoursOnFilteredNode()
    {
        const ViewState view{.filters = {{"node", {"n1"}}}};
        const auto rows = std::make_shared<std::vector<Row>>(selectRuns({*m_engine, view}));
        const ResultTable table =
            makeRunTableSource(m_engine, view, rows, {"cpu_hours", "cpu_hours_in_scope"}).read(0, rows->size());
        QCOMPARE(table["cpu_hours"].numbers, std::vector<double>({8, 3}));
        QCOMPARE(table["cpu_hours_in_scope"].numbers, std::vector<double>({2, 3}));
    }

    void roundTripsArbitraryTextAndNumbers()
    {
        QVERIFY(rc::check([](double number) {
            const auto characters =
                *rc::gen::container<std::u16string>(rc::gen::elementOf(std::u16string(u"a,\"\n\r\t\\=; é名\x01")));
            const QString text = QString::fromStdU16String(characters);
            const ResultTable table{{{"t", "T", Unit::Text, {}, {text}}, {"n", "N", Unit::Hours, {number}}}};
            const CsvRow row = parseCsv(serializeTable(table, TextFormat::Csv)).value(0);
            RC_ASSERT(row["t"] == text && row["n"].toDouble() == number);
            const QJsonValue object = QJsonDocument::fromJson(serializeTable(table, TextFormat::Json))[0];
            RC_ASSERT(object["t"].toString() == text && object["n"].toDouble() == number);
        }));
    }

    void matchesQtTimeFormatAcrossDstTransition()
    {
        ResultColumn times{"t", "T", Unit::Time};
        for (int sampleIndex = 0; sampleIndex < 9000; ++sampleIndex)
            times.numbers.push_back(1'792'500'000 + 307 * sampleIndex);
        for (const char* zoneName : {"Europe/Amsterdam", "America/St_Johns"}) {
            const QList<CsvRow> rows = parseCsv(serializeTable({{times}}, TextFormat::Csv, QTimeZone(zoneName)));
            QCOMPARE(rows.size(), 9000);
            for (qsizetype i = 0; i < rows.size(); ++i)
                QCOMPARE(
                    rows[i]["t"],
                    QDateTime::fromSecsSinceEpoch(qint64(times.numbers[i]), QTimeZone(zoneName)).toString(Qt::ISODate));
        }
    }

    void escapesSpreadsheetFormulas()
    {
        const ResultTable table{{{"=k", "@T", Unit::Text, {}, {"=1", "+1", " -x", "a;=1", ""}},
                                 {"n", "N", Unit::Seconds, {-1, 1, 1, 1, 1}}}};
        QCOMPARE(serializeTable(table, TextFormat::SpreadsheetCsv).mid(3),
                 "'=k,n\n'=1,-1\n'+1,1\n' -x,1\n\"a;=1\",1\n,1\n");
        QVERIFY(serializeTable(table, TextFormat::Clipboard).startsWith("'@T\tN (seconds)\n'=1\t-1\n"));
    }
};

COREHOURS_TEST(TableModelsTest)

} // namespace corehours::test

#include "table_models_test.moc"
