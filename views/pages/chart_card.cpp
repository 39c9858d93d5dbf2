// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/chart_card.h"

#include "model/query/view_gestures.h"
#include "views/dialogs/chart_data_dialog.h"
#include "views/dialogs/chart_export_dialog.h"
#include "views/render/export/chart_export.h"
#include "views/widgets/chart_view.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/option_controls.h"
#include "views/widgets/popup.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/table_actions.h"
#include "views/widgets/transient_dialog.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QToolButton>

namespace corehours {

ChartCard::ChartCard(const ChartDefinition& chart, Size size, QWidget* parent)
    : QFrame(parent), m_chart(chart), m_size(size), m_titleLabel(makeParagraph(chart.title, TextRole::Heading)),
      m_subtitleLabel(makeParagraph({}, TextRole::Caption)), m_optionControls(new OptionControls(chart.options)),
      m_chartView(new ChartView), m_caveatLabel(makeParagraph({}, TextRole::Caption)),
      m_ratesButton(makeFlatButton(tr("Set rates…"), "link"))
{
    setObjectName(chart.id);
    setAccessibleName(chart.title);
    setStyleRole(*this, "panel");
    m_chartView->setAccessibleName(chart.title);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2 * gridStep, 3 * gridStep / 2, 2 * gridStep, 3 * gridStep / 2);
    column->setSpacing(gridStep);
    auto* headingLayout = new QVBoxLayout;
    headingLayout->setSpacing(0);
    headingLayout->addLayout(m_titleRow = makeTitleRow());
    headingLayout->addWidget(m_subtitleLabel);
    column->addLayout(headingLayout);
    column->addWidget(m_chartView, 1);
    column->addWidget(m_caveatLabel);
    column->addWidget(m_ratesButton, 0, Qt::AlignHCenter);
    m_optionControls->setVisible(!chart.options.empty());
    m_caveatLabel->hide();
    m_ratesButton->hide();
    connectInteractions();
}

QBoxLayout* ChartCard::makeTitleRow()
{
    QToolButton* definitionButton = makeIconButton("info", tr("Definition"));
    QToolButton* menuButton = makeIconButton("more", tr("Chart menu"));
    connect(definitionButton, &QToolButton::clicked, this,
            [this, definitionButton] { showDefinition(definitionButton); });
    connect(menuButton, &QToolButton::clicked, this,
            [this, menuButton] { showContextMenu({}, {}, menuButton->mapToGlobal(menuButton->rect().bottomLeft())); });

    auto* row = new QHBoxLayout;
    row->setSpacing(gridStep / 2);
    row->addWidget(m_titleLabel, 1);
    row->addWidget(m_optionControls);
    row->addWidget(definitionButton);
    row->addWidget(menuButton);
    return row;
}

void ChartCard::connectInteractions()
{
    connect(m_chartView, &ChartView::activated, this, &ChartCard::onElementActivated);
    connect(m_chartView, &ChartView::brushed, this,
            [this](const DrillDown& selection) { emit viewRequested(m_view.narrowedTo(selection)); });
    connect(m_chartView, &ChartView::contextRequested, this, &ChartCard::showContextMenu);
    connect(&m_exportTask, &LatestTaskRunner::failed, this, &ChartCard::showExportError);
    connect(m_ratesButton, &QPushButton::clicked, this, &ChartCard::settingsRequested);
    connect(m_optionControls, &OptionControls::optionChanged, this, [this](const QString& key, const QString& value) {
        ViewState view = m_view;
        view.options[key] = value;
        emit viewRequested(view);
    });
}

const ChartSpec& ChartCard::spec() const
{
    return m_chartView->spec();
}

void ChartCard::setView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view)
{
    m_engine = engine;
    m_view = view;
    m_optionControls->displayView(view);
    layOutOptionControls();
}

void ChartCard::setSpec(ChartSpec spec)
{
    m_titleLabel->setText(spec.title.isEmpty() ? m_chart.title : spec.title);
    m_subtitleLabel->setText(spec.subtitle);
    m_subtitleLabel->setVisible(!spec.subtitle.isEmpty());
    QStringList notes;
    for (const ChartCaveat& caveat : spec.caveats) {
        // The page header shows the demo caveat once for all cards.
        if (caveat.kind != ChartCaveat::Kind::DemoData || m_size == Size::Enlarged)
            notes << caveat.text;
    }
    if ((m_size == Size::Enlarged || m_chart.showsSummaryOnCard) && !spec.summary.isEmpty())
        notes.prepend(spec.summary);
    m_caveatLabel->setText(notes.join(QStringLiteral("  ·  ")));
    m_caveatLabel->setVisible(!notes.isEmpty());
    m_chartView->setSpec(std::move(spec));
    layOutOptionControls();
}

void ChartCard::setRatesButtonVisible(bool isVisible)
{
    m_ratesButton->setVisible(isVisible);
}

bool ChartCard::event(QEvent* event)
{
    if (event->type() == QEvent::Polish || event->type() == QEvent::StyleChange)
        m_chartView->setTheme(getCurrentTheme());
    else if (event->type() == QEvent::Resize)
        layOutOptionControls();
    return QFrame::event(event);
}

/// Puts the option controls beside the title if they fit, otherwise on a separate row.
void ChartCard::layOutOptionControls()
{
    const int requiredWidth = m_titleLabel->fontMetrics().horizontalAdvance(m_titleLabel->text()) +
                              m_optionControls->sizeHint().width() + 13 * gridStep;
    moveToRowOrBelow(*m_optionControls, requiredWidth <= width(), *m_titleRow, 1);
}

void ChartCard::showDefinition(QWidget* anchor)
{
    auto* popup = new Popup(anchor);
    popup->setAccessibleName(m_chart.description);
    popup->setFixedWidth(52 * gridStep);
    QVBoxLayout* column = makeColumnLayout(popup, 2, 1);
    column->addWidget(makeParagraph(m_titleLabel->text(), TextRole::Heading));
    column->addWidget(makeParagraph(m_chart.description));
    for (const ChartMetric& metric : spec().metrics) {
        if (!metric.definition.isEmpty())
            column->addWidget(makeParagraph(metric.label + ": " + metric.definition, TextRole::Caption));
    }
    popup->showAtAnchor();
}

void ChartCard::showContextMenu(const DrillDown& drillDown, const QString& elementName, const QPoint& position)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!drillDown.isEmpty())
        addElementActions(*menu, drillDown, escapeMnemonics(elementName));
    addChartActions(*menu);
    if (drillDown.isEmpty())
        menu->addAction(tr("Show &jobs"), this, [this] { showJobs({}); });
    menu->popup(position);
}

void ChartCard::addElementActions(QMenu& menu, const DrillDown& drillDown, const QString& elementName)
{
    menu.addAction(tr("Show &jobs: %1").arg(elementName), this, [this, drillDown] { showJobs(drillDown); });
    menu.addAction(tr("&Keep only this"), this,
                   [this, drillDown] { emit viewRequested(m_view.narrowedTo(drillDown)); });
    if (canExcludeDrillDown(drillDown))
        menu.addAction(tr("E&xclude this"), this,
                       [this, drillDown] { emit viewRequested(excludeDrillDown(m_view, drillDown)); });
    menu.addSeparator();
}

void ChartCard::addChartActions(QMenu& menu)
{
    const bool hasChart = spec().unavailableReason.isEmpty() && !spec().title.isEmpty();
    const bool hasData = hasChart && !spec().data.columns.empty();
    if (m_size == Size::Normal)
        menu.addAction(tr("&Enlarge"), this, &ChartCard::enlargeRequested);
    const auto addExportAction = [&](const QString& text, bool isEnabled, const ExportCallback& onReady) {
        menu.addAction(text, this, [this, onReady] { computeExportSpec(onReady); })->setEnabled(isEnabled);
    };
    addExportAction(tr("Show &data"), hasData, [this](const ChartSpec& exportSpec) {
        showChartDataDialog(this, m_chart.id, exportSpec, m_view.zone);
    });
    menu.addSeparator();
    addExportAction(tr("&Copy chart"), hasChart, [](const ChartSpec& exportSpec) { copyChart(exportSpec); });
    addExportAction(tr("Export c&hart…"), hasChart, [this](const ChartSpec& exportSpec) {
        openTransientDialog(new ChartExportDialog(m_chart.id, exportSpec, this));
    });
    addExportAction(tr("Export d&ata…"), hasData, [this](const ChartSpec& exportSpec) {
        exportTable(window(), TableSource::fromTable(exportSpec.data, m_view.zone), m_chart.id);
    });
    menu.addAction(tr("&Pin to the report"), this, [this] { emit pinRequested(m_chart.id); });
    menu.addSeparator();
}

void ChartCard::computeExportSpec(const ExportCallback& onReady)
{
    m_exportTask.run(
        [chart = &m_chart, engine = m_engine, view = m_view](const std::stop_token& stopToken) {
            return makeChart(*chart, {*engine, view, stopToken}, AxisFilterMode::Hide);
        },
        [this, onReady](const ChartSpec& exportSpec) {
            if (exportSpec.unavailableReason.isEmpty())
                onReady(exportSpec);
            else
                showExportError(exportSpec.unavailableReason);
        });
}

void ChartCard::showExportError(const QString& message)
{
    auto* messageBox = new QMessageBox(QMessageBox::Warning, m_chart.title, message, QMessageBox::Ok, this);
    messageBox->setTextFormat(Qt::PlainText);
    openTransientDialog(messageBox);
}

void ChartCard::onElementActivated(const DrillDown& drillDown, Qt::KeyboardModifiers modifiers)
{
    const bool isNode = std::ranges::any_of(
        drillDown.filters, [](const Filter& filter) { return filter.key == "node" && !filter.exclude; });
    if (modifiers.testFlag(Qt::ControlModifier))
        emit viewRequested(extendSelection(m_view, drillDown));
    else if (isNode)
        showJobs(drillDown);
    else
        emit viewRequested(toggleDrillDown(m_view, drillDown));
}

void ChartCard::showJobs(const DrillDown& drillDown)
{
    ViewState view = m_view.narrowedTo(drillDown);
    view.page = QStringLiteral("jobs");
    emit viewRequested(view);
}

} // namespace corehours
