// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/job_details_dialog.h"

#include "model/presentation/tables/job_report.h"
#include "model/query/filter_matcher.h"
#include "model/query/value_format.h"
#include "views/dialogs/job_panels.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>

#include <expected>

namespace corehours {
namespace {

QString joinNonEmptyParts(QStringList parts)
{
    parts.removeAll(QString());
    return replaceControlCharacters(parts.join(" · "));
}

QString formatRunLabel(const Dataset& data, Row run, const QTimeZone& zone)
{
    const RunColumns& runs = data.runs;
    const Time timestamp = valueOr(runs.start[run], runs.submit[run]);
    return joinNonEmptyParts(
        {data.clusters.size() > 1 ? data.dictionaries->cluster.text(runs.cluster[run]) : QString(),
         data.formatJobId(run),
         isKnown(timestamp) ? formatValue(timestamp, Unit::Time, FormatStyle::Table, zone) : QString(),
         data.dictionaries->state.text(runs.state[run])});
}

/// Returns the error message if no job has `id`.
std::expected<JobReport, QString> tryBuildJobReport(const QueryContext& context, const QString& id)
try {
    return buildJobReport(context, id);
} catch (const JobNotFoundError& error) {
    return std::unexpected(error.message());
}

} // namespace

JobDetailsDialog::JobDetailsDialog(std::shared_ptr<const QueryEngine> engine, ViewState view, QWidget* parent)
    : QDialog(parent), m_engine(std::move(engine)), m_view(std::move(view)),
      m_titleLabel(makeParagraph({}, TextRole::Title)), m_subtitleLabel(makeParagraph({}, TextRole::Muted)),
      m_runComboBox(new QComboBox), m_body(new QWidget)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Job details"));
    m_runComboBox->setAccessibleName(tr("Runs of this job"));
    m_runComboBox->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_runComboBox->hide();
    QLineEdit* jobIdEdit = makeSearchBox(tr("Another job id"));
    jobIdEdit->setFixedWidth(20 * gridStep);

    auto* titleLayout = new QVBoxLayout;
    titleLayout->setSpacing(gridStep / 4);
    titleLayout->addWidget(m_titleLabel);
    titleLayout->addWidget(m_subtitleLabel);
    auto* header = new QFrame;
    setStyleRole(*header, "header");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(QMargins() + 2 * gridStep);
    row->addLayout(titleLayout, 1);
    row->addWidget(m_runComboBox);
    row->addWidget(jobIdEdit);
    QVBoxLayout* column = makeColumnLayout(this, 0, 0);
    column->addWidget(header);
    column->addWidget(m_body, 1);

    connect(jobIdEdit, &QLineEdit::returnPressed, this, [this, jobIdEdit] { showJob(jobIdEdit->text()); });
    connect(m_runComboBox, &QComboBox::activated, this, [this] { showRun(m_runComboBox->currentData().toUInt()); });
    connect(&m_task, &LatestTaskRunner::failed, this,
            [this](const QString& message) { showError(tr("The job could not be shown"), message); });
    resize(QSize(132 * gridStep, 100 * gridStep).boundedTo(screen()->availableSize() * 0.92));
    show();
}

void JobDetailsDialog::showJob(const QString& id)
{
    m_runComboBox->clear();
    m_task.run([engine = m_engine, view = m_view,
                id](const std::stop_token& stopToken) { return tryBuildJobReport({*engine, view, stopToken}, id); },
               [this](const std::expected<JobReport, QString>& report) {
                   if (report)
                       showReport(*report);
                   else
                       showError(tr("No such job"), report.error());
               });
}

void JobDetailsDialog::showRun(Row run)
{
    m_task.run([engine = m_engine, view = m_view,
                run](const std::stop_token& stopToken) { return buildRunReport({*engine, view, stopToken}, run); },
               [this](const JobReport& report) { showReport(report); });
}

void JobDetailsDialog::showReport(const JobReport& report)
{
    const Dataset& data = m_engine->data();
    const Row run = report.run;
    const QString id = data.formatJobId(run);
    m_titleLabel->setText(id.isEmpty() ? tr("A job without an id") : tr("Job %1").arg(id));
    m_subtitleLabel->setText(joinNonEmptyParts({data.dictionaries->jobName.text(data.runs.jobName[run]),
                                                data.dictionaries->user.text(data.runs.user[run]),
                                                data.dictionaries->state.text(data.runs.state[run])}));
    setWindowTitle(m_titleLabel->text());
    populateRunComboBox(report);

    auto* body = new QWidget;
    QVBoxLayout* column = makeScrollableColumnLayout(*body);
    const JobPanelActions actions{[this, run](const QString& node) { showJobsOnNode(run, node); },
                                  [this](Row taskRun) { showRun(taskRun); }};
    addJobPanels(*column, m_engine, m_view, report, actions);
    column->addStretch(1);
    replaceBody(body);
}

void JobDetailsDialog::showError(const QString& title, const QString& message)
{
    m_titleLabel->setText(title);
    m_subtitleLabel->clear();
    m_runComboBox->hide();
    setWindowTitle(tr("Job details"));
    QLabel* body = makeParagraph(message, TextRole::Muted);
    body->setAlignment(Qt::AlignCenter);
    replaceBody(body);
}

void JobDetailsDialog::populateRunComboBox(const JobReport& report)
{
    // Keep the items if they contain this run: the list for a typed id may span clusters, and must persist while the
    // user switches between runs.
    if (m_runComboBox->findData(report.run) < 0) {
        m_runComboBox->clear();
        for (const Row run : report.runsWithId) {
            m_runComboBox->addItem(tr("Run %1 of %2: %3")
                                       .arg(m_runComboBox->count() + 1)
                                       .arg(report.runsWithId.size())
                                       .arg(formatRunLabel(m_engine->data(), run, m_view.zone)),
                                   run);
        }
    }
    m_runComboBox->setCurrentIndex(m_runComboBox->findData(report.run));
    m_runComboBox->setVisible(m_runComboBox->count() > 1);
}

void JobDetailsDialog::replaceBody(QWidget* body)
{
    delete layout()->replaceWidget(m_body, body);
    delete std::exchange(m_body, body);
    body->show();
    emit updateFinished();
}

void JobDetailsDialog::showJobsOnNode(Row run, const QString& node)
{
    const Dataset& data = m_engine->data();
    const QString cluster = data.dictionaries->cluster.text(data.runs.cluster[run]);
    ViewState view =
        m_view.narrowedTo({{{"node", {data.hasQualifiedNames() ? FilterMatcher::qualifyName(cluster, node) : node}}}});
    view.page = "jobs";
    emit viewRequested(view);
    close();
}

} // namespace corehours
