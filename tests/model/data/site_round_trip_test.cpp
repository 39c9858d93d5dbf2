// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/site.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTest>

namespace corehours::test {

class SiteRoundTripTest : public QObject {
    Q_OBJECT

    static QJsonObject serializeAndParse(const QJsonObject& json)
    {
        return QJsonDocument::fromJson(QJsonDocument(json).toJson()).object();
    }

private slots:
    void roundTripsSiteThroughJson()
    {
        Site site;
        site.nodes = {{"lab", "n1", 64, unknown<Mebibytes>, 0, 2, {"batch"}, true}};
        site.rates = {{"gpu", "a100", unknown<double>, 1.5}};
        site.energy.pue = 1.2;
        site.thresholds["serial"] = 4;
        const Site restored = Site::fromJson(serializeAndParse(site.toJson()));
        QCOMPARE(restored.nodes, site.nodes);
        QVERIFY(!isKnown(restored.rates.front().cpu));
        QCOMPARE(restored.rates.front().gpu, 1.5);
        QCOMPARE(restored.energy.pue, 1.2);
        QCOMPARE(restored.thresholds, site.thresholds);
    }
};

COREHOURS_TEST(SiteRoundTripTest)

} // namespace corehours::test

#include "site_round_trip_test.moc"
