// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/applications.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class ApplicationsTest : public QObject {
    Q_OBJECT

private slots:
    void stripsRunSuffixFromJobNames()
    {
        QCOMPARE(stripRunSuffix("gromacs_3"), "gromacs");
        QCOMPARE(stripRunSuffix("md-run-2024-05-01"), "md-run");
        QCOMPARE(stripRunSuffix("nf-9f3ab2c4"), "nf");
        QCOMPARE(stripRunSuffix("sweep17"), "sweep");
        QCOMPARE(stripRunSuffix("o2_assim"), "o2_assim");
        QCOMPARE(stripRunSuffix("1234"), "1234");
    }
};

COREHOURS_TEST(ApplicationsTest)

} // namespace corehours::test

#include "applications_test.moc"
