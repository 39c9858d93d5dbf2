// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/cache/query_cache.h"
#include "model/query/group_by.h"
#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class QueryCacheTest : public QObject {
    Q_OBJECT

    struct CachedNumber {
        int number = 0;

        static std::size_t byteCount() { return 1000; }
    };

    template <int variant>
    struct NumberKey {
        using Value = CachedNumber;

        double number = 0;

        bool operator==(const NumberKey&) const = default;
        friend auto tieMembers(const NumberKey& key) { return std::tie(key.number); }
    };

private slots:
    void distinguishesKeysByType()
    {
        QueryCache cache;
        cache.setCapacity(10'000);
        cache.insert(NumberKey<0>{7}, {1});
        QVERIFY(!cache.find(NumberKey<1>{7}));
        cache.insert(NumberKey<1>{7}, {2});
        QCOMPARE(cache.find(NumberKey<0>{7})->number, 1);
        QCOMPARE(cache.find(NumberKey<1>{7})->number, 2);
    }

    void evictsKeyThatContainsNan()
    {
        QueryCache cache;
        cache.setCapacity(1500);
        const std::weak_ptr<const CachedNumber> evicted = cache.insert(NumberKey<0>{unknown<double>}, {1});
        QVERIFY(!evicted.expired());
        cache.insert(NumberKey<0>{7}, {2});
        QVERIFY(evicted.expired());
    }

    void distinguishesNodeBandsWithDelimitersInNames()
    {
        const QueryEngine engine(loadText("JobID|NodeList|AllocCPUS|Elapsed\n1|n1|1|01:00:00\n2|n2|2|01:00:00\n"));
        const auto countRows = [&](const QStringList& band) {
            return groupBy({engine, {}}, {.dimensions = {"node"}, .measures = {"cpu_hours"}, .nodeBands = {band}})
                .rowCount();
        };
        QCOMPARE(countRows({"n1", "n2"}), 1U);
        QCOMPARE(countRows({"n1,n2"}), 0U);
    }
};

COREHOURS_TEST(QueryCacheTest)

} // namespace corehours::test

#include "query_cache_test.moc"
