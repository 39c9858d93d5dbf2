// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/data_page.h"

#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/value_format.h"
#include "model/sources/export_command.h"
#include "views/dialogs/source_prompts.h"
#include "views/pages/data_tables.h"
#include "views/widgets/flow_layout.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/panel.h"
#include "views/widgets/result_view.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/table_actions.h"
#include "views/widgets/time_zone_popup.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace corehours {
namespace {

constexpr qsizetype maxDisplayedLocationCount = 6;

QString formatDatasetSummary(const Dataset& data, const QTimeZone& zone)
{
    QString text = DataPage::tr("After merging: %1 and %2.")
                       .arg(formatCountWithNoun(data.size(), "run"), formatCountWithNoun(data.steps.size(), "step"));
    for (const auto& [cluster, coverage] : data.coverage) {
        QStringList ranges;
        for (const TimeRange& range : coverage.ranges())
            ranges += formatRange(range, zone);
        if (!ranges.isEmpty())
            text +=
                (cluster.isEmpty() ? DataPage::tr(" Complete for %1.").arg(ranges.join(", "))
                                   : DataPage::tr(" Cluster %1 is complete for %2.").arg(cluster, ranges.join(", ")));
    }
    return text;
}

} // namespace

struct DataPage::Contents {
    std::shared_ptr<const QueryEngine> engine;
    ResultTable sources;
    ResultTable notes;
    MetricSupport support;
};

DataPage::DataPage(DocumentController& controller, SourcePrompts& prompts, QWidget* parent)
    : Page(parent), m_controller(controller), m_summaryLabel(makeParagraph({}, TextRole::Caption)),
      m_sourceTable(new ResultView(tr("Sources"))), m_changeZoneButton(new QPushButton(tr("Change zone…"))),
      m_noNotesLabel(makeParagraph(tr("Every row was read, with no warnings."))),
      m_noteTable(new ResultView(tr("Import report"))), m_exportReportButton(new QPushButton(tr("Export…"))),
      m_supportedMetricsWidget(new QWidget), m_missingInputTable(new ResultView(tr("Missing inputs")))
{
    m_sourceTable->fitHeightToRows(10);
    m_noteTable->fitHeightToRows(10);
    m_missingInputTable->fitHeightToRows(50);
    QVBoxLayout* column = makeScrollableColumnLayout(*this);
    column->addWidget(makeSourcesPanel(prompts));
    column->addWidget(makeReportPanel());
    column->addWidget(makeSupportPanel());
    column->addWidget(makeCommandPanel(prompts));
    column->addStretch(1);
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) {
        m_summaryLabel->setText(message);
        emit updateFinished();
    });
}

QWidget* DataPage::makeSourcesPanel(SourcePrompts& prompts)
{
    auto* addButton = new QPushButton(tr("Add files…"));
    auto* refreshButton = new QPushButton(tr("Refresh"));
    m_changeZoneButton->setEnabled(false);
    m_changeZoneButton->setToolTip(makePlainToolTip(tr("Reads the selected sources, or all, in another time zone")));
    connect(addButton, &QPushButton::clicked, this,
            [&prompts] { prompts.promptForFiles(SourcePrompts::OpenMode::Add); });
    connect(refreshButton, &QPushButton::clicked, &m_controller, &DocumentController::reloadSources);
    connect(m_changeZoneButton, &QPushButton::clicked, this, &DataPage::promptForTimeZone);
    connect(m_sourceTable->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { m_changeZoneButton->setEnabled(!getSourcesWithTimeZone().empty()); });

    QFrame* panel = makePanel();
    QVBoxLayout* column =
        makePanelLayout(*panel, tr("Sources"), tr("sacct prints local times, so check each source's zone."),
                        {m_changeZoneButton, addButton, refreshButton});
    column->addWidget(m_sourceTable);
    column->addWidget(m_summaryLabel);
    return panel;
}

QWidget* DataPage::makeReportPanel()
{
    m_noNotesLabel->hide();
    m_exportReportButton->hide();
    connect(m_exportReportButton, &QPushButton::clicked, this, [this] {
        const ResultTable notes = makeImportNoteTable(m_engine->data(), ImportNote::maxLocationCount);
        exportTable(window(), TableSource::fromTable(notes, QTimeZone::utc()), "import-report");
    });
    QFrame* panel = makePanel();
    QVBoxLayout* column =
        makePanelLayout(*panel, tr("Import report"), tr("Skipped rows are in no figure. Rows with warnings count."),
                        {m_exportReportButton});
    column->addWidget(m_noNotesLabel);
    column->addWidget(m_noteTable);
    return panel;
}

QWidget* DataPage::makeSupportPanel()
{
    QFrame* panel = makePanel();
    QVBoxLayout* column =
        makePanelLayout(*panel, tr("What this data supports"),
                        tr("These figures can be shown. One whose input is missing shows as a dash, never as zero."));
    new FlowLayout(m_supportedMetricsWidget);
    column->addWidget(m_supportedMetricsWidget);
    column->addSpacing(gridStep);
    column->addWidget(m_missingInputTable);
    return panel;
}

QWidget* DataPage::makeCommandPanel(SourcePrompts& prompts)
{
    auto* commandEdit = new QPlainTextEdit(buildSacctCommand());
    commandEdit->setReadOnly(true);
    commandEdit->setTabChangesFocus(true);
    commandEdit->setAccessibleName(tr("Export command"));
    commandEdit->setWordWrapMode(QTextOption::WrapAnywhere);
    commandEdit->setFixedHeight(14 * gridStep);
    setStyleRole(*commandEdit, "code");
    auto* copyButton = new QPushButton(tr("Copy"));
    auto* assistantButton = new QPushButton(tr("Export assistant…"));
    connect(copyButton, &QPushButton::clicked, this,
            [commandEdit] { QGuiApplication::clipboard()->setText(commandEdit->toPlainText()); });
    connect(assistantButton, &QPushButton::clicked, &prompts, &SourcePrompts::showExportAssistant);

    QFrame* panel = makePanel();
    makePanelLayout(
        *panel, tr("Export command"),
        tr("Gives every field that Corehours uses. The assistant's command also brings nodes and accounts."),
        {copyButton, assistantButton})
        ->addWidget(commandEdit);
    return panel;
}

void DataPage::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    if (engine == m_engine && view.zone == m_zone) {
        m_task.cancel();
        emit updateFinished();
        return;
    }
    m_task.run(
        [engine, zone = view.zone](const std::stop_token&) {
            const Dataset& data = engine->data();
            return Contents{engine, makeSourceTable(data, zone), makeImportNoteTable(data, maxDisplayedLocationCount),
                            computeMetricSupport(*engine)};
        },
        [this, zone = view.zone](Contents contents) { showContents(std::move(contents), zone); });
}

void DataPage::showContents(Contents contents, const QTimeZone& zone)
{
    m_sourceTable->setTable(std::move(contents.sources), zone);
    m_zone = zone;
    m_engine = contents.engine;
    m_summaryLabel->setText(formatDatasetSummary(m_engine->data(), zone));
    m_changeZoneButton->setEnabled(!getSourcesWithTimeZone().empty());

    const bool hasNotes = contents.notes.rowCount() > 0;
    m_noNotesLabel->setVisible(!hasNotes);
    m_exportReportButton->setVisible(hasNotes);
    m_noteTable->setVisible(hasNotes);
    m_noteTable->setTable(std::move(contents.notes), zone);

    showSupportedMetrics(contents.support.supportedTitles);
    m_missingInputTable->setVisible(contents.support.missingInputTable.rowCount() > 0);
    m_missingInputTable->setTable(std::move(contents.support.missingInputTable), zone);
    emit updateFinished();
}

void DataPage::showSupportedMetrics(const QStringList& titles)
{
    // Hide the container, because each tag added to a visible one triggers a layout of the entire page.
    m_supportedMetricsWidget->hide();
    qDeleteAll(m_supportedMetricsWidget->findChildren<QLabel*>());
    for (const QString& title : titles) {
        QLabel* tag = makeLabel(title);
        setStyleRole(*tag, "tag");
        m_supportedMetricsWidget->layout()->addWidget(tag);
    }
    m_supportedMetricsWidget->show();
}

std::vector<const SourceInfo*> DataPage::getSourcesWithTimeZone() const
{
    std::vector<const SourceInfo*> sources;
    const QItemSelectionModel* selection = m_sourceTable->selectionModel();
    for (int row = 0; row < m_sourceTable->resultModel().rowCount() && !m_engine->data().isDemo; ++row) {
        const SourceInfo& source = m_engine->data().sources[m_sourceTable->resultModel().sourceRow(row)];
        if (!source.zone.isEmpty() && (!selection->hasSelection() || selection->isRowSelected(row)))
            sources.push_back(&source);
    }
    return sources;
}

void DataPage::promptForTimeZone()
{
    const std::vector<const SourceInfo*> sources = getSourcesWithTimeZone();
    QStringList names;
    for (const SourceInfo* source : sources)
        names += source->name;
    showTimeZonePopup(m_changeZoneButton, QTimeZone(sources.front()->zone),
                      [this, names](const QTimeZone& zone) { m_controller.setSourceTimeZone(names, zone); });
}

} // namespace corehours
