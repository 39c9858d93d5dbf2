// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/group_by.h"
#include "model/sources/formats/workspace/workspace_manifest.h"
#include "model/sources/formats/workspace/workspace_parts.h"
#include "tests/support/datasets.h"
#include "tests/support/random_seed.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QScopeGuard>
#include <QTest>

namespace corehours::test {

class WorkspaceTest : public QObject {
    Q_OBJECT

    static QStringList sortLines(QStringList lines)
    {
        lines.sort();
        return lines;
    }

    static QString formatSourceInfos(const Dataset& data)
    {
        QString text;
        for (const SourceInfo& source : data.sources) {
            const TimeRange window = source.window.value_or(TimeRange());
            QDebug(&text) << source.name << source.format << source.zone << int(source.precision) << window.from
                          << window.to << source.runCount << source.duplicateCount << source.includesAllUsers;
        }
        return text;
    }

private slots:
    void roundTripsDataset_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::newRow("every field") << QStringList{"slurm/26.05/all-fields.txt", "slurm/26.05/slurm.conf"};
        QTest::newRow("dump") << QStringList{"slurm/22.05/slurmdbd.sql"};
        QTest::newRow("merged") << QStringList{"slurm/26.05/pipe.txt", "slurm/26.05/slurmdbd.sql",
                                               "slurm/26.05/jobs.json"};
        QTest::newRow("no dates or cluster") << QStringList{"slurm/20.11/default.txt"};
        QTest::newRow("no jobs") << QStringList{"slurm/season/slurm.conf", "slurm/season/events.txt"};
    }

    void roundTripsDataset()
    {
        QFETCH(QStringList, files);
        const auto data = loadTestData(files);
        const Workspace restored = SavedWorkspace(data).reopen();
        QCOMPARE(formatAllRecords(*restored.data), formatAllRecords(*data));
        QCOMPARE(formatImportNotes(*restored.data), formatImportNotes(*data));
        QCOMPARE(formatSourceInfos(*restored.data), formatSourceInfos(*data));
        QCOMPARE(formatMainMeasures(restored, {"account", "node"}), formatMainMeasures({data}, {"account", "node"}));
        QVERIFY(makeInitialView(*restored.data) == makeInitialView(*data));
        QVERIFY(restored.data->metadata.nodes == data->metadata.nodes);
        QCOMPARE(restored.data->metadata.outages.size(), data->metadata.outages.size());
        QCOMPARE(restored.data->metadata.associations.size(), data->metadata.associations.size());
        QCOMPARE(restored.data->includesAllUsers(), data->includesAllUsers());
    }

    void roundTripsSiteViewsAndCards()
    {
        const ViewState view{.range = {100, 200}, .filters = {{"user", {"<b>R&D</b>"}, true}}, .colorBy = "qos"};
        const WorkspaceState state{{.rates = {{.cpu = 0.02}}, .currency = "€", .includesAllUsers = true},
                                   {{"Mine", view}},
                                   {{"top-users", view}, {"cost", {}}}};
        const SavedWorkspace saved(loadTestData({"slurm/26.05/pipe.txt"}), state);
        const WorkspaceState restored = saved.reopen().state.value();
        QCOMPARE(restored.site.toJson(), state.site.toJson());
        QVERIFY(restored.cards == state.cards);
        QCOMPARE(restored.views.at(0).name, "Mine");
        QVERIFY(restored.views.at(0).view == view);

        // The user's `includesAllUsers` setting applies only to the saved jobs.
        const Workspace extended =
            loadWorkspace({{.path = saved.path()}, {.path = getTestDataPath("slurm/22.05/pipe.txt")}});
        QVERIFY(!extended.state.value().site.includesAllUsers);
    }

    void mergesNextMonthInWorkspaceTimeZone()
    {
        const QString october = "slurm/season/month-2026-10.txt.gz";
        const QString november = "slurm/season/month-2026-11.txt.gz";
        const auto expected = loadTestData({october, november});
        const SavedWorkspace octoberWorkspace(loadTestData({october}));
        const SavedWorkspace novemberWorkspace(loadTestData({november}));
        for (const QString& additionalPath : {getTestDataPath(november), novemberWorkspace.path()}) {
            const Workspace merged = loadWorkspace({{.path = additionalPath}, {.path = octoberWorkspace.path()}});
            QCOMPARE(merged.data->steps.size(), expected->steps.size());
            QCOMPARE(formatMainMeasures(merged, {"user"}), formatMainMeasures({expected}, {"user"}));
            QVERIFY(makeInitialView(*merged.data) == makeInitialView(*expected));
        }
    }

    void loadsFromStreamAndDuplicatePaths()
    {
        const auto data = loadTestData({"slurm/26.05/pipe.txt"});
        const SavedWorkspace saved(data);
        QCOMPARE(formatAllRecords(*loadText(readFileContent(saved.path()))), formatAllRecords(*data));
        QCOMPARE(formatMainMeasures(loadWorkspace({{.path = saved.path()}, {.path = saved.path()}})),
                 formatMainMeasures({data}));
    }

    void loadsFormatVersion1()
    {
        const Workspace version1Workspace =
            loadWorkspace({{.path = getTestDataPath("workspaces/version-1.corehours")}});
        const auto data = loadTestData({"slurm/26.05/slurmdbd.sql", "slurm/26.05/slurm.conf"});
        const QString fields = "id user account state submit start end allocTres nodeList totalCpu jobName";
        QCOMPARE(sortLines(formatRunFields(*version1Workspace.data, fields)),
                 sortLines(formatRunFields(*data, fields)));
        QCOMPARE(formatMainMeasures(version1Workspace, {"user"}),
                 formatMainMeasures({data, version1Workspace.state}, {"user"}));
        QCOMPARE(version1Workspace.data->zone.id(), testDataZone);
        QCOMPARE(version1Workspace.state.value().site.rates.at(0).cpu, 0.02);
        QCOMPARE(version1Workspace.state.value().views.at(0).name, "Failures");
        QCOMPARE(version1Workspace.state.value().cards.at(0).chartId, "top-users");
    }

    void rejectsNewerFormatVersion()
    {
        constexpr int userVersionLowByteOffset = 63;
        QByteArray bytes = readTestData("workspaces/version-1.corehours");
        bytes[userVersionLowByteOffset] = workspaceVersion + 1;
        QVERIFY(getLoadErrorMessage({makePastedSource(bytes)}).contains("saved by a newer Corehours"));
    }

    void rejectsCorruptFileOrLoadsSameRecords()
    {
        const QByteArray originalBytes = readTestData("workspaces/version-1.corehours");
        const QStringList expectedRecords = formatAllRecords(*loadText(originalBytes));
        QVERIFY(
            getLoadErrorMessage({makePastedSource(originalBytes.first(originalBytes.size() / 2))}).contains("damaged"));
        QRandomGenerator random(deriveSeed(1));
        int rejectionCount = 0;
        for (int iteration = 0; iteration < 100; ++iteration) {
            QByteArray bytes = originalBytes;
            bytes[random.bounded(bytes.size())] ^= char(1 << random.bounded(8));
            if (getLoadErrorMessage({makePastedSource(bytes)}).isEmpty())
                QCOMPARE(formatAllRecords(*loadText(bytes)), expectedRecords);
            else
                ++rejectionCount;
        }
        QVERIFY(rejectionCount > 0);
    }

    void rejectsInvalidPartContent_data()
    {
        QTest::addColumn<QString>("part");
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("code") << "runs/user" << QByteArray("\2");
        QTest::newRow("enum") << "runs/idKind" << QByteArray("\x09");
        QTest::newRow("source") << "runs/source" << QByteArray("\2");
        QTest::newRow("step's run") << "steps/run" << QByteArray("\2");
        QTest::newRow("too wide") << "runs/elapsed" << QByteArray("12345");
        QTest::newRow("truncated string") << "texts/user" << QByteArray("\x09\0\0\0ada", 7);
    }

    void rejectsInvalidPartContent()
    {
        QFETCH(QString, part);
        QFETCH(QByteArray, content);
        const SavedWorkspace saved(loadText("JobID|User|Elapsed\n1|ada|00:01:00\n1.batch||00:01:00\n"));
        WorkspaceParts parts = readWorkspaceParts(saved.path());
        WorkspaceManifest manifest = WorkspaceManifest::fromJson(decompressPart(parts, "manifest", unknown<Count>));
        manifest.partSizes[part] = content.size();
        parts[part] = compressPart(content.toStdString());
        parts["manifest"] = compressPart(manifest.toJson().toStdString());
        QFile::remove(saved.path());
        writeWorkspaceParts(saved.path(), parts);
        QVERIFY(getLoadErrorMessage({{.path = saved.path()}}).contains("damaged (" + part));
    }

    void exposesNoTemporaryFileDuringWrite()
    {
        struct TemporaryFileRecorder : QBuffer {
            qint64 writeData(const char* bytes, qint64 size) override
            {
                temporaryFiles += QDir::temp().entryList(QDir::Files);
                return QBuffer::writeData(bytes, size);
            }
            QStringList temporaryFiles;
        } file;
        const QTemporaryDir directory;
        const auto tmpdirGuard =
            qScopeGuard([originalPath = QFile::encodeName(QDir::tempPath())] { qputenv("TMPDIR", originalPath); });
        qputenv("TMPDIR", QFile::encodeName(directory.path()));
        file.open(QIODevice::WriteOnly);
        writeWorkspace(file, *loadTestData({"slurm/26.05/pipe.txt"}), {});
        QCOMPARE(loadText(file.data())->size(), 47);
        QCOMPARE(file.temporaryFiles, QStringList());
    }
};

COREHOURS_TEST(WorkspaceTest)

} // namespace corehours::test

#include "workspace_test.moc"
