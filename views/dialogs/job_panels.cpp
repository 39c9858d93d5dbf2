// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/job_panels.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/run_values.h"
#include "model/query/usage_sources.h"
#include "model/query/value_format.h"
#include "views/widgets/banner.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/panel.h"
#include "views/widgets/result_view.h"
#include "views/widgets/run_table_view.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/table_actions.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>

namespace corehours {
namespace {

constexpr int maxJobPanelRowCount = 10;
constexpr std::size_t maxStretchedColumnCount = 8;

/// A panel with a heading and optional buttons to its right.
class JobPanel {
public:
    JobPanel(QBoxLayout& parent, const QString& title, int stretch = 0)
        : m_frame(makePanel()), m_column(makeColumnLayout(m_frame, 2, 1)), m_headingLayout(new QHBoxLayout)
    {
        m_headingLayout->addWidget(makeLabel(title, TextRole::Heading), 1);
        m_column->addLayout(m_headingLayout);
        m_column->setAlignment(Qt::AlignTop);
        parent.addWidget(m_frame, stretch);
    }

    QVBoxLayout& column() const { return *m_column; }
    void addCaption(const QString& text) const { m_column->addWidget(makeParagraph(text, TextRole::Caption)); }

    void addButton(const QString& label, const std::function<void(QWidget*)>& callback) const
    {
        QPushButton* button = makeFlatButton(label, "link");
        QObject::connect(button, &QPushButton::clicked, button, [button, callback] { callback(button); });
        m_headingLayout->addWidget(button);
    }

    ResultView* addTable(const QString& accessibleName, const ResultTable& table, const QTimeZone& zone) const
    {
        auto* view = new ResultView(accessibleName);
        m_column->addWidget(view);
        view->fitHeightToRows(maxJobPanelRowCount);
        view->setWordWrap(false);
        view->horizontalHeader()->setStretchLastSection(false);

        view->setTable(table, zone);
        if (table.columns.size() <= maxStretchedColumnCount)
            view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        else if (table.columns.back().unit == Unit::Text)
            view->horizontalHeader()->setStretchLastSection(true);
        return view;
    }

    void addExportButton(const TableSource& table, const QString& fileName) const
    {
        addButton(QObject::tr("Export…"),
                  [table, fileName](QWidget* button) { exportTable(button->window(), table, fileName); });
    }

private:
    QFrame* m_frame;
    QVBoxLayout* m_column;
    QHBoxLayout* m_headingLayout;
};

QHBoxLayout& addPanelRow(QVBoxLayout& column)
{
    auto* row = new QHBoxLayout;
    column.addLayout(row);
    return *row;
}

void addEfficiencyMeter(QBoxLayout& row, const Field& field, double ratio, const QStringList& captions)
{
    QFrame* panel = makePanel();
    panel->setToolTip(makePlainToolTip(field.definition));
    auto* progressBar = new QProgressBar;
    progressBar->setAccessibleName(field.title);
    progressBar->setTextVisible(false);
    progressBar->setValue(int(100 * std::min(valueOr(ratio, 0), 1.0)));
    QVBoxLayout* column = makeColumnLayout(panel, 2, 0);
    column->setSpacing(gridStep / 2);
    column->addWidget(makeLabel(field.title, TextRole::Caption));
    column->addWidget(makeLabel(formatValue(ratio, Unit::Ratio, FormatStyle::Table), TextRole::Display));
    column->addWidget(progressBar);
    column->addWidget(makeParagraph(captions.join(u'\n'), TextRole::Caption));
    column->addStretch(1);
    row.addWidget(panel, 1);
}

void addEfficiencyMeters(QBoxLayout& row, const QueryEngine& engine, Row run)
{
    const Dataset& data = engine.data();
    const DerivedColumns& derived = data.derived;
    const auto addFieldMeter = [&](const char* key, double usedAmount, Unit unit, const QString& detailTemplate,
                                   std::optional<UsageSource> source) {
        const Field& field = getField(key);
        const double ratio = field.readNumber(engine, run);
        const QStringList missingInputNames = findMissingInputs(engine, field);
        QStringList captions = {missingInputNames.isEmpty()
                                    ? QObject::tr("Not known for this run")
                                    : QObject::tr("Needs %1").arg(missingInputNames.join(", "))};
        if (ratio > 0)
            captions = {detailTemplate.arg(formatValue(usedAmount, unit, FormatStyle::Table),
                                           formatValue(usedAmount / ratio, unit, FormatStyle::Table))};
        else if (ratio == 0)
            captions = {QObject::tr("None used")};
        if (isKnown(ratio) && source)
            captions << QObject::tr("Measured by %1").arg(getUsageSourceName(*source));
        addEfficiencyMeter(row, field, ratio, captions);
    };
    addFieldMeter("cpu_efficiency", toDoubleOrNan(derived.usedCpu[run]) / microsPerSecond, Unit::Seconds,
                  QObject::tr("%1 used of %2 of CPU time"), derived.cpuSource[run]);
    addFieldMeter("mem_efficiency", toDoubleOrNan(derived.peakMemory[run]), Unit::Bytes,
                  QObject::tr("%1 at its peak, of %2"), derived.memorySource[run]);
    if (const ResourceUsage mean = getMeanGpuUsage(data, run); mean.isMeasured())
        addFieldMeter("gpu_utilization_mean", mean.used, Unit::Count, QObject::tr("%1 of %2 busy on average"),
                      UsageSource::Jobstats);
    else if (const ResourceUsage peak = getPeakGpuUsage(data, run); peak.isMeasured())
        addFieldMeter("gpu_utilization", peak.used, Unit::Count, QObject::tr("%1 of %2 busy at its peak"),
                      UsageSource::Slurm);
    if (const ResourceUsage memory = getGpuMemoryUsage(data, run); memory.isMeasured())
        addFieldMeter("gpu_mem_efficiency", memory.used, Unit::Bytes, QObject::tr("%1 at its peak, of %2"),
                      derived.gpuMemorySource[run]);
    addFieldMeter("time_efficiency", toDoubleOrNan(data.runs.elapsed[run]), Unit::Seconds,
                  QObject::tr("Ran %1 of a limit of %2"), std::nullopt);
}

void addSeffAndResourcePanels(QBoxLayout& row, const JobReport& jobReport, const QTimeZone& zone)
{
    const JobPanel seffPanel(row, QObject::tr("seff's report"), 1);
    seffPanel.addButton(QObject::tr("Copy"),
                        [text = jobReport.seff](QWidget*) { QGuiApplication::clipboard()->setText(text + u'\n'); });
    QLabel* seffLabel = makeParagraph(jobReport.seff);
    seffLabel->setObjectName("seff");
    seffLabel->setStyleSheet("font-family: monospace; font-size: 12px");
    seffPanel.column().addWidget(seffLabel);

    const JobPanel resourcePanel(row, QObject::tr("Resources"), 1);
    if (jobReport.tres.rowCount() > 0)
        resourcePanel.addTable(QObject::tr("TRES"), jobReport.tres, zone);
    else
        resourcePanel.addCaption(QObject::tr("What it asked for and got needs ReqTRES and AllocTRES."));
    if (jobReport.disk.rowCount() > 0)
        resourcePanel.addTable(QObject::tr("Disk"), jobReport.disk, zone);
    else
        resourcePanel.addCaption(
            QObject::tr("No disk I/O is known: that needs finished steps with TRESUsageInTot and TRESUsageOutTot."));
}

void addNodesPanel(QVBoxLayout& column, const JobReport& jobReport, const QTimeZone& zone,
                   const JobPanelActions& actions)
{
    const JobPanel panel(column, QObject::tr("Usage on each node"));
    if (jobReport.nodes.rowCount() == 0) {
        panel.addCaption(QObject::tr("It never started, or the data lacks its NodeList."));
        return;
    }
    panel.addExportButton(TableSource::fromTable(jobReport.nodes, zone), "nodes");
    panel.addCaption(
        jobReport.nodes.rowCount() == 1 ? QObject::tr("Click the node to list its jobs.")
        : std::ranges::contains(jobReport.nodes.columns, QStringLiteral("node_peak_memory"), &ResultColumn::key)
            ? QObject::tr("Jobstats measured each node. Click a node to list its jobs.")
            : QObject::tr("Slurm keeps few figures for each node: they are exact where the steps allow it, and "
                          "otherwise an equal split. Click a node to list its jobs."));
    ResultView* view = panel.addTable(QObject::tr("Nodes"), jobReport.nodes, zone);
    const auto activateCurrentNode = [view, nodeNames = jobReport.nodes["node"].texts,
                                      callback = actions.showJobsOnNode] {
        if (view->currentIndex().isValid())
            callback(nodeNames[qsizetype(view->resultModel().sourceRow(view->currentIndex().row()))]);
    };
    view->viewport()->setCursor(Qt::PointingHandCursor);
    QObject::connect(view, &QTableView::clicked, view, activateCurrentNode);
    new QShortcut(Qt::Key_Return, view, view, activateCurrentNode, Qt::WidgetShortcut);
}

void addStepsPanel(QVBoxLayout& column, const JobReport& jobReport, const QTimeZone& zone)
{
    const JobPanel panel(column, QObject::tr("Steps"));
    if (jobReport.steps.rowCount() == 0) {
        panel.addCaption(QObject::tr("The data holds no steps of this run. sacct leaves them out with -X."));
        return;
    }
    panel.addExportButton(TableSource::fromTable(jobReport.steps, zone), "steps");
    panel.addTable(QObject::tr("Steps"), jobReport.steps, zone);
}

void addArrayPanel(QVBoxLayout& column, const std::shared_ptr<const QueryEngine>& engine, const ViewState& view,
                   const JobReport& jobReport, const JobPanelActions& actions)
{
    const JobPanel panel(column, QObject::tr("Array %1").arg(engine->data().runs.idNumber[jobReport.run]));
    QStringList stateCounts;
    for (const auto& [state, count] : jobReport.arraySummary.tasksByState)
        stateCounts.append(formatValue(double(count), Unit::Count, FormatStyle::Table) + u' ' +
                           (state.isEmpty() ? QObject::tr("of unknown state") : state));
    panel.addCaption((jobReport.arraySummary.isTaskCountLowerBound ? QObject::tr("At least ") : QString()) +
                     QObject::tr("%1 in the data: %2. Double-click a task to open it.")
                         .arg(formatCountWithNoun(jobReport.arraySummary.taskCount(), "task"), stateCounts.join(", ")));
    panel.addTable(QObject::tr("Spread"), jobReport.arraySummary.quartiles, view.zone);

    auto* taskTable = new RunTableView;
    panel.column().addWidget(taskTable);
    taskTable->setRuns(
        engine, view, jobReport.arrayRuns,
        {"job_id", "state", "start", "elapsed", "max_rss", "cpu_efficiency", "mem_efficiency", "node_list"});

    const int visibleRowCount = int(std::min<std::size_t>(jobReport.arrayRuns->size(), maxJobPanelRowCount));
    taskTable->setFixedHeight(2 * taskTable->frameWidth() + taskTable->horizontalHeader()->sizeHint().height() +
                              visibleRowCount * taskTable->rowHeight(0));
    panel.addExportButton(taskTable->allRows(), "tasks");
    QObject::connect(taskTable, &RunTableView::runActivated, taskTable, actions.showRun);
}

void addRecordPanel(QVBoxLayout& column, const ResultTable& record, const QTimeZone& zone)
{
    constexpr int pairsPerRow = 3;
    constexpr qsizetype maxInlineTextLength = 28;
    auto* grid = new QGridLayout;
    JobPanel(column, QObject::tr("Record")).column().addLayout(grid);
    int pairIndex = 0;
    for (const ResultColumn& recordField : record.columns) {
        const QString text = formatCell(recordField, 0, FormatStyle::Exact, zone);
        const bool spansRow = text.size() > maxInlineTextLength;
        if (spansRow)
            pairIndex += (pairsPerRow - pairIndex % pairsPerRow) % pairsPerRow;
        QLabel* valueLabel = makeParagraph(text);
        valueLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        const int row = pairIndex / pairsPerRow;
        const int labelColumn = 2 * (pairIndex % pairsPerRow);
        grid->addWidget(makeLabel(recordField.title, TextRole::Muted), row, labelColumn, Qt::AlignTop);
        grid->addWidget(valueLabel, row, labelColumn + 1, 1, spansRow ? 2 * pairsPerRow - 1 : 1);
        grid->setColumnStretch(labelColumn + 1, 1);
        pairIndex += spansRow ? pairsPerRow : 1;
    }
}

} // namespace

void addJobPanels(QVBoxLayout& column, const std::shared_ptr<const QueryEngine>& engine, const ViewState& view,
                  const JobReport& jobReport, const JobPanelActions& actions)
{
    for (const QString& warning : jobReport.warnings) {
        auto* banner = new Banner;
        column.addWidget(banner);
        banner->showMessage(Banner::Severity::Warning, warning);
    }
    addEfficiencyMeters(addPanelRow(column), *engine, jobReport.run);
    addSeffAndResourcePanels(addPanelRow(column), jobReport, view.zone);
    if (!jobReport.arrayRuns->empty())
        addArrayPanel(column, engine, view, jobReport, actions);
    addNodesPanel(column, jobReport, view.zone, actions);
    addStepsPanel(column, jobReport, view.zone);
    if (!jobReport.properties.columns.empty())
        addRecordPanel(column, jobReport.properties, view.zone);
}

} // namespace corehours
