// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/state_merge.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {

class StateMergeTest : public QObject {
    Q_OBJECT

private slots:
    void keepsChangesOfBothSides()
    {
        const Site base{
            .rates = {{.partition = "a", .cpu = 1}, {.partition = "b", .cpu = 2}, {.partition = "c", .cpu = 3}},
            .currency = "EUR"};
        Site ours = base;
        ours.rates[0].cpu = 10;
        ours.rates.pop_back();
        ours.thresholds["idle"] = 0.5;
        Site theirs = base;
        theirs.rates[0].gpu = 20;
        theirs.rates[1] = {.partition = "d", .cpu = 4};
        theirs.currency = "CHF";
        theirs.energy.pue = 1.1;

        Site expected{.rates = {{.partition = "a", .cpu = 10, .gpu = 20}, {.partition = "d", .cpu = 4}},
                      .currency = "CHF",
                      .thresholds = {{"idle", 0.5}}};
        expected.energy.pue = 1.1;
        QCOMPARE(mergeChanges(base, ours, theirs).toJson(), expected.toJson());
    }

    void prefersOursInConflictAndKeepsEditOfRemovedEntry()
    {
        const Site merged = mergeChanges(Site{.rates = {{.cpu = 1}}}, Site{.currency = "EUR"},
                                         Site{.rates = {{.cpu = 2}}, .currency = "CHF"});
        QCOMPARE(merged.toJson(), (Site{.rates = {{.cpu = 2}}, .currency = "EUR"}).toJson());
    }

    void mergesViewsByNameAndCardsByValue()
    {
        const SavedView ourView{"Mine", {.filters = {{"user", {"ada"}}}}};
        const SavedView theirView{"Mine", {.filters = {{"account", {"physics"}}}}};
        const WorkspaceState merged = mergeChanges(WorkspaceState{.cards = {{"cost"}, {"energy"}}},
                                                   {{}, {ourView}, {{"energy"}, {"cost"}, {"top-users"}}},
                                                   {{}, {theirView, {"Other"}}, {{"energy"}, {"ledger"}}});
        QCOMPARE(merged.views.size(), 2);
        QCOMPARE(merged.views[0].view, ourView.view);
        QCOMPARE(merged.cards, (std::vector<PinnedCard>{{"energy"}, {"top-users"}, {"ledger"}}));
    }
};

COREHOURS_TEST(StateMergeTest)

} // namespace corehours::test

#include "state_merge_test.moc"
