// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/anonymizer.h"
#include "model/document/sharing/keyed_permutation.h"
#include "model/query/field.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QSet>
#include <QTest>

namespace corehours::test {

class AnonymizerTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Dataset> anonymizeDataset(const Dataset& data, AnonymizationLevel level)
    {
        return Anonymizer(data, level, "key").anonymize(data);
    }

private slots:
    void permutesWithoutCollisions()
    {
        const KeyedPermutation permutation("key", "purpose");
        QSet<Count> results;
        // A random function would give about nine collisions in each of these ranges.
        constexpr Count rangeSize = 200'000;
        for (const Count first : {Count(0), unknown<Count> - rangeSize}) {
            for (Count value = first; value < first + rangeSize; ++value) {
                const Count result = permutation.apply(value);
                QVERIFY(isKnown(result) && permutation.invert(result) == value);
                results.insert(result);
            }
        }
        QCOMPARE(results.size(), 2 * rangeSize);
        QVERIFY(!isKnown(permutation.apply(unknown<Count>)));
    }

    void reportsExactlyTheClearedFieldsAsRemoved()
    {
        const auto data = loadTestData({"workspaces/version-1-complete.corehours"});
        const QueryEngine original(data, {});
        const QueryEngine anonymized(anonymizeDataset(*data, AnonymizationLevel::All), {});
        // The workspace predates `priority`.
        QStringList clearedKeys = {"job_id_raw", "priority"};
        QStringList removedKeys;
        for (const Field& field : getAllFields()) {
            if (findMissingInputs(original, field).isEmpty() && !findMissingInputs(anonymized, field).isEmpty())
                clearedKeys << field.key;
            if (Anonymizer::isFieldRemoved(field.key))
                removedKeys << field.key;
        }
        clearedKeys.sort();
        removedKeys.sort();
        QCOMPARE(removedKeys.join(u' '),
                 "application comment gid job_id_raw job_name priority submit_line uid work_dir");
        QCOMPARE(clearedKeys, removedKeys);
    }

    void omitsRealIdsFromTruncatedIdsNotesAndCards()
    {
        const auto data = loadText("JobID|User|State|NodeList|Elapsed\n"
                                   "76543210|ada|COMPLETED|n[1-+|00:01:00\n"
                                   "8765432+|ada|COMPLETED|n1|00:01:00\n");
        QVERIFY(formatImportNotes(*data).join(u' ').contains("job 76543210"));
        const WorkspaceState state{.cards = {{"cost", {.filters = {{"job_id", {"76543210", "98765432_1"}}}}},
                                             {"cost", {.brushes = {{"job_id_raw", 76543210, 76543211}}}}}};
        const SavedWorkspace saved(data, state, {{}, AnonymizationLevel::Users});
        const Workspace reopened = saved.reopen();
        const QByteArray content =
            readExpandedWorkspace(saved.path()) + formatImportNotes(*reopened.data).join(u' ').toUtf8();
        for (const char* realId : {"76543210", "8765432", "98765432"})
            QVERIFY2(!content.contains(realId), realId);
        QCOMPARE(reopened.state.value().cards.at(0).view.filters.at(0).values.at(0), reopened.data->formatJobId(0));
        QVERIFY(reopened.data->formatJobId(1).endsWith(u'+'));
    }

    void doesNotMergeKeyedIdWithEqualRealId()
    {
        const SavedWorkspace saved(loadText("JobID|Elapsed\n7|00:01:00\n"), {}, {{}, AnonymizationLevel::All});
        const QByteArray keyedId = saved.reopen().data->formatJobId(0).toUtf8();
        const auto mixed =
            loadDataset({{.path = saved.path()}, makePastedSource("JobID|Elapsed\n" + keyedId + "|00:01:00\n")});
        QCOMPARE(Anonymizer(*mixed, AnonymizationLevel::All).anonymize(*mixed)->size(), 2);
    }

    void publishesIdempotently()
    {
        const auto data = loadTestData({"workspaces/anonymized-source.txt"});
        const auto published = anonymizeDataset(*data, AnonymizationLevel::Publish);
        const QStringList expected = formatAllRecords(*published);
        for (const AnonymizationLevel level : {AnonymizationLevel::All, AnonymizationLevel::Publish})
            QCOMPARE(formatAllRecords(*anonymizeDataset(*published, level)), expected);
        const auto keyed = anonymizeDataset(*data, AnonymizationLevel::All);
        QCOMPARE(formatAllRecords(*anonymizeDataset(*keyed, AnonymizationLevel::Publish)), expected);
    }

    void namesRetainedFieldsInSummary()
    {
        for (const AnonymizationLevel level : {AnonymizationLevel::Users, AnonymizationLevel::All}) {
            const QString summary = describeAnonymization(level);
            for (const char* word : {"times", "nodes", "partitions", "QoS", "sacct"})
                QVERIFY2(summary.contains(word), word);
            QCOMPARE(summary.contains("keep their names"), level == AnonymizationLevel::Users);
        }
    }
};

COREHOURS_TEST(AnonymizerTest)

} // namespace corehours::test

#include "anonymizer_test.moc"
