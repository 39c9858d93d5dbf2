// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/support/latest_task_runner.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace corehours {

struct JobReport;

/// A non-modal dialog with the details of one job. Allocate it with `new`: it shows itself, and deletes itself when
/// closed.
class JobDetailsDialog : public QDialog {
    Q_OBJECT

public:
    JobDetailsDialog(std::shared_ptr<const QueryEngine> engine, ViewState view, QWidget* parent = nullptr);

    /// Looks up `id`, in any job id format, ignoring the view's range and filters. Shows an error if no job matches.
    void showJob(const QString& id);
    void showRun(Row run);

signals:
    /// Emitted when a node is clicked, with a view of the Jobs page filtered to that node.
    void viewRequested(const corehours::ViewState& view);

    /// Emitted when the result of the last request is displayed.
    void updateFinished();

private:
    void showReport(const JobReport& report);
    void showError(const QString& title, const QString& message);
    void populateRunComboBox(const JobReport& report);
    void replaceBody(QWidget* body);
    void showJobsOnNode(Row run, const QString& node);

    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;

    QLabel* m_titleLabel;
    QLabel* m_subtitleLabel;
    QComboBox* m_runComboBox;
    QWidget* m_body;
    LatestTaskRunner m_task;
};

} // namespace corehours
