// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/main_window.h"

#include "model/document/filter_resolution.h"
#include "model/document/recent_files.h"
#include "model/document/site_edits.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "views/dialogs/manual_dialog.h"
#include "views/dialogs/settings_dialog.h"
#include "views/widgets/banner.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/transient_dialog.h"
#include "views/window/analysis_screen.h"
#include "views/window/load_progress_bar.h"
#include "views/window/menus.h"
#include "views/window/start_screen.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDropEvent>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace corehours {
namespace {

constexpr char geometrySettingsKey[] = "window/geometry";

/// Adapts `view` to reloaded data: a range or zone that equals that of `oldDefault` is replaced by that of
/// `newDefault`.
ViewState rebaseView(ViewState view, const ViewState& oldDefault, const ViewState& newDefault)
{
    if (view.range == oldDefault.range)
        view.range = newDefault.range;
    if (view.zone == oldDefault.zone)
        view.zone = newDefault.zone;
    return view;
}

Banner::Action makeExportAssistantAction(SourcePrompts& prompts)
{
    return {MainWindow::tr("Open the export assistant"), [&prompts] { prompts.showExportAssistant(); }};
}

} // namespace

MainWindow::MainWindow()
    : m_prompts(*this, m_controller), m_banner(new Banner),
      m_workspaceActions(*this, m_controller, m_history, *m_banner),
      m_startScreen(new StartScreen(m_controller, m_prompts)),
      m_analysisScreen(new AnalysisScreen({m_controller, m_prompts}, m_history)), m_screenStack(new QStackedWidget)
{
    m_screenStack->addWidget(m_startScreen);
    m_screenStack->addWidget(m_analysisScreen);
    setCentralWidget(new QWidget);
    QVBoxLayout* column = makeColumnLayout(centralWidget(), 0, 0);
    column->addWidget(new LoadProgressBar(m_controller));
    column->addWidget(m_banner);
    column->addWidget(m_screenStack, 1);

    auto* menus = new Menus(*this, m_controller, m_prompts, m_history, *m_analysisScreen, m_workspaceActions);
    connect(menus, &Menus::settingsRequested, this, &MainWindow::showSettings);
    connect(menus, &Menus::manualRequested, this, &MainWindow::showManual);
    connect(menus, &Menus::recentFilesCleared, m_startScreen, &StartScreen::updateRecentList);
    connect(&m_controller, &DocumentController::anonymizationLevelChanged, m_startScreen,
            &StartScreen::updateRecentList);
    connect(m_analysisScreen, &AnalysisScreen::settingsRequested, this, &MainWindow::showSettings);
    connect(&m_prompts, &SourcePrompts::jobIdPasted, m_analysisScreen, &AnalysisScreen::showJob);
    connect(&m_controller, &DocumentController::loaded, this, &MainWindow::onDataLoaded);
    connect(m_analysisScreen, &AnalysisScreen::pinRequested, &m_workspaceActions, &WorkspaceActions::pinCard);
    connect(&m_controller, &DocumentController::modifiedChanged, this, &MainWindow::updateWindowTitle);
    connect(&m_controller, &DocumentController::closed, this, &MainWindow::showStartScreen);
    connectBannerMessages();

    setAcceptDrops(true);
    setMinimumSize(112 * gridStep, 70 * gridStep);
    if (!restoreGeometry(QSettings().value(geometrySettingsKey).toByteArray()))
        resize(QSize(180 * gridStep, 112 * gridStep).boundedTo(screen()->availableSize() - QSize(0, 4 * gridStep)));
    showStartScreen();
    m_controller.restoreSite();
}

MainWindow::~MainWindow()
{
    // The child widgets reference the data members, which would otherwise be destroyed first.
    m_controller.loader().cancel();
    delete takeCentralWidget();
}

void MainWindow::openSources(std::vector<Source> sources, LoadOptions options,
                             const InitialViewTransform& initialViewTransform)
{
    m_controller.openSources(std::move(sources), std::move(options), initialViewTransform);
}

bool MainWindow::isIdle() const
{
    return !m_controller.isLoading() && !m_workspaceActions.saveActions().isSaving() && m_analysisScreen->isUpToDate();
}

void MainWindow::connectBannerMessages()
{
    connect(&m_controller.loader(), &BackgroundLoader::loadingChanged, this, [this](bool isLoading) {
        if (isLoading)
            m_banner->hide();
    });
    const auto showError = [this](const QString& message) { m_banner->showMessage(Banner::Severity::Error, message); };
    connect(&m_controller, &DocumentController::failed, this, showError);
    connect(&m_controller.loader(), &BackgroundLoader::failed, this, showError);
    connect(&m_controller, &DocumentController::warningRaised, this,
            [this](const QString& message) { m_banner->showMessage(Banner::Severity::Warning, message); });
    connect(&m_controller.loader(), &BackgroundLoader::summaryReportRejected, this, [this](const QString& message) {
        m_banner->showMessage(Banner::Severity::Warning, message, makeExportAssistantAction(m_prompts));
    });
    connect(&m_prompts, &SourcePrompts::pasteFailed, this, [this] {
        m_banner->showMessage(Banner::Severity::Notice,
                              tr("The clipboard holds no text or files. Copy sacct's output first."));
    });
}

void MainWindow::onDataLoaded(const LoadEvent& event)
{
    const Document& document = m_controller.document();
    const bool isNewDocument = event.kind == LoadRequest::Kind::Open;
    const bool hasReadSources = event.kind != LoadRequest::Kind::Anonymize;
    updateWindowTitle();
    if (hasReadSources)
        addRecentEntry(document.sourceSet().sources(), document.sourceSet().options());
    showImportStatus(document.engine()->data());
    // An open popup would request a view of the previous data.
    if (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    m_analysisScreen->destroyPages(!isNewDocument && hasReadSources);
    m_screenStack->setCurrentWidget(m_analysisScreen);
    const ViewState requestedView =
        isNewDocument ? computeInitialView(event.initialViewTransform) : m_history.current();
    m_controller.warnAboutRemovedFilters(requestedView);
    if (isNewDocument) {
        m_history.resetTo(document.names().toDisplay(requestedView));
        m_analysisScreen->setFocus();
    } else {
        m_history.transformViews([&](const ViewState& view) {
            return rebaseView(document.names().toDisplay(event.previousNames.toOriginal(view)),
                              event.previousDefaultView, document.defaultView());
        });
    }
}

ViewState MainWindow::computeInitialView(const InitialViewTransform& transform)
{
    ViewState view = m_controller.document().defaultView();
    view.page = getPageDefinitions().front().id;
    try {
        const ResolvedView resolved = resolveFilters(m_controller.document(), transform ? transform(view) : view);
        if (!resolved.absentValueMessages.isEmpty())
            m_banner->showMessage(Banner::Severity::Warning, resolved.absentValueMessages.join(u' '));
        return resolved.view;
    } catch (const Error& error) {
        m_banner->showMessage(Banner::Severity::Error, (error.message() + u' ' + m_banner->message()).trimmed());
        return view;
    }
}

void MainWindow::showImportStatus(const Dataset& data)
{
    std::uint64_t skippedRowCount = 0;
    std::uint64_t warningCount = 0;
    for (const SourceInfo& source : data.sources) {
        skippedRowCount += source.countSkippedRows();
        warningCount += std::ranges::count(source.notes, ImportNote::Severity::Warning, &ImportNote::severity);
    }
    const Banner::Action showReportAction{tr("Show the import report"), [this] { m_analysisScreen->showPage("data"); }};
    if (skippedRowCount > 0) {
        m_banner->showMessage(
            Banner::Severity::Warning,
            tr("Could not read %1. What was skipped is in no figure.").arg(formatCountWithNoun(skippedRowCount, "row")),
            showReportAction);
    } else if (data.size() == 0) {
        m_banner->showMessage(Banner::Severity::Notice, tr("There are no jobs in what is open."),
                              {tr("Add files…"), [this] { m_prompts.promptForFiles(SourcePrompts::OpenMode::Add); }});
    } else if (data.extent.isUnbounded()) {
        m_banner->showMessage(Banner::Severity::Notice, tr("This export has no dates, which many charts need."),
                              makeExportAssistantAction(m_prompts));
    } else if (warningCount > 0) {
        m_banner->showMessage(
            Banner::Severity::Notice,
            tr("Every row was read, with %1 about the data.").arg(formatCountWithNoun(warningCount, "warning")),
            showReportAction);
    }
}

void MainWindow::updateWindowTitle()
{
    const QString& workspacePath = m_controller.document().sourceSet().workspacePath();
    const std::vector<Source> workspaceSources = {{.path = workspacePath}};
    QString name =
        describeSources(workspacePath.isEmpty() ? m_controller.document().sourceSet().sources() : workspaceSources);
    if (m_controller.document().anonymizationLevel() != AnonymizationLevel::Off)
        name = tr("Anonymized");
    name.replace("[*]", "[*][*]").append(m_controller.document().isModified() ? " (unsaved)" : "");
    setWindowTitle(m_controller.engine() ? name + QStringLiteral(" – Corehours") : QStringLiteral("Corehours"));
}

void MainWindow::showStartScreen()
{
    updateWindowTitle();
    m_banner->hide();
    m_analysisScreen->destroyPages(false);
    m_history.resetTo({});
    m_screenStack->setCurrentWidget(m_startScreen);
    m_startScreen->setFocus();
}

void MainWindow::showSettings()
{
    auto* dialog = new SettingsDialog(m_controller.document().getDisplaySite(), this);
    dialog->selectTabForPage(m_history.current().page);
    if (m_controller.document().anonymizationLevel() != AnonymizationLevel::Off)
        dialog->disableApplicationRules();
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { m_controller.setSite(applySettingsEdits(m_controller.document(), dialog->site())); });
    // A pending load may change the anonymization level, which invalidates the dialog's site.
    connect(&m_controller, &DocumentController::loaded, dialog,
            [this, dialog, anonymizationLevel = m_controller.document().anonymizationLevel()] {
                if (m_controller.document().anonymizationLevel() != anonymizationLevel)
                    dialog->reject();
            });
    openTransientDialog(dialog);
}

void MainWindow::showManual()
{
    auto* manualDialog = findChild<ManualDialog*>();
    if (!manualDialog)
        manualDialog = new ManualDialog(this);
    manualDialog->show();
    manualDialog->raise();
    manualDialog->activateWindow();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const bool hasUnsavedWork = m_controller.document().isModified() || m_workspaceActions.saveActions().isSaving();
    if (hasUnsavedWork && !std::exchange(m_isCloseConfirmed, false)) {
        event->ignore();
        return m_workspaceActions.saveActions().confirmDiscardChanges([this] {
            m_isCloseConfirmed = true;
            close();
        });
    }
    m_controller.loader().cancel();
    QSettings().setValue(geometrySettingsKey, saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // A drag that starts inside the application carries selected text, not data to load.
    if (!event->source() && SourcePrompts::canLoadMimeData(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const bool shouldAdd = event->modifiers().testFlag(Qt::ControlModifier);
    m_prompts.loadMimeData(*event->mimeData(),
                           shouldAdd ? SourcePrompts::OpenMode::Add : SourcePrompts::OpenMode::Replace);
    // Qt::MoveAction would let the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton)
        m_history.goBack();
    else if (event->button() == Qt::ForwardButton)
        m_history.goForward();
    else
        QMainWindow::mousePressEvent(event);
}

} // namespace corehours
