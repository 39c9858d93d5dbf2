// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/column.h"
#include "tests/support/suite.h"

#include <QTest>

#include <rapidcheck.h>

namespace corehours::test {

class ColumnTest : public QObject {
    Q_OBJECT

private slots:
    void matchesStdVector()
    {
        QVERIFY(rc::check([](const std::vector<std::tuple<std::uint64_t, std::uint8_t, bool>>& operations) {
            Column<std::uint64_t> column;
            std::vector<std::uint64_t> expected;
            for (const auto& [bits, shift, isAppend] : operations) {
                const std::uint64_t value = shift % 5 == 0 ? unknown<std::uint64_t> : bits >> shift % 64;
                if (isAppend || expected.empty()) {
                    column.append(shift % 3, [value](std::size_t) { return value; });
                    expected.insert(expected.end(), shift % 3, value);
                } else {
                    column.set(bits % expected.size(), value);
                    expected[bits % expected.size()] = value;
                }
            }
            const Column<std::uint64_t> copy = column;
            RC_ASSERT(copy.size() == expected.size());
            for (std::size_t row = 0; row < expected.size(); ++row)
                RC_ASSERT(copy[row] == expected[row]);
        }));
    }

    void usesMinimalByteWidth()
    {
        auto column = Column<Count>::generate(1000, [](std::size_t) { return unknown<Count>; });
        QCOMPARE(column.packed().bytes().size(), 0U);
        column.set(7, 70'000);
        QCOMPARE(column.packed().bytes().size(), 3000U);
    }
};

COREHOURS_TEST(ColumnTest)

} // namespace corehours::test

#include "column_test.moc"
