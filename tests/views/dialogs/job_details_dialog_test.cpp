// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/suite.h"
#include "views/dialogs/job_details_dialog.h"

#include <QLabel>
#include <QSignalSpy>
#include <QTableView>
#include <QTest>

#include <algorithm>

namespace corehours::test {

class JobDetailsDialogTest : public QObject {
    Q_OBJECT

    /// Returns a dialog that is deleted with `parent`, showing the job `id`.
    [[gnu::no_dangling]] static JobDetailsDialog& showJob(QWidget& parent, const QString& id)
    {
        const auto engine = std::make_shared<const QueryEngine>(
            loadText("JobID|Cluster|Elapsed|AllocCPUS|NodeList\n1|east|01:00:00|2|n[1-2]\n2|west|01:00:00|1|n2\n"));
        auto* dialog = new JobDetailsDialog(engine, {}, &parent);
        QSignalSpy finishedSpy(dialog, &JobDetailsDialog::updateFinished);
        dialog->showJob(id);
        if (!finishedSpy.wait(60000))
            throw std::runtime_error("Timed out waiting for the job details");
        return *dialog;
    }

    static bool hasLabel(const QWidget& dialog, const QString& text)
    {
        return std::ranges::contains(dialog.findChildren<QLabel*>(), text, &QLabel::text);
    }

private slots:
    void reportsUnknownJobId()
    {
        QWidget parent;
        const JobDetailsDialog& dialog = showJob(parent, "3");
        QVERIFY(hasLabel(dialog, "No such job"));
        QVERIFY(hasLabel(dialog, "There is no job 3 in the data."));
    }

    void filtersOnClickedNodeAfterSorting()
    {
        QWidget parent;
        JobDetailsDialog& dialog = showJob(parent, "1");
        std::vector<Filter> filters;
        connect(&dialog, &JobDetailsDialog::viewRequested, [&](const ViewState& view) { filters = view.filters; });
        const QList<QTableView*> tables = dialog.findChildren<QTableView*>();
        const auto found = std::ranges::find(tables, "Nodes", &QWidget::accessibleName);
        QVERIFY(found != tables.end());
        QTableView& table = **found;
        table.sortByColumn(0, Qt::DescendingOrder);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(0, 0)).center());
        QVERIFY((filters == std::vector<Filter>{{"node", {"east/n2"}}}));
    }
};

COREHOURS_TEST(JobDetailsDialogTest)

} // namespace corehours::test

#include "job_details_dialog_test.moc"
