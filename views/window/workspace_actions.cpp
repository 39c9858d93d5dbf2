// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/workspace_actions.h"

#include "model/document/document_controller.h"
#include "model/query/value_format.h"
#include "views/dialogs/report_dialog.h"
#include "views/dialogs/subset_export_dialog.h"
#include "views/widgets/banner.h"
#include "views/widgets/controls.h"
#include "views/widgets/transient_dialog.h"
#include "views/window/view_history.h"

#include <QActionGroup>
#include <QInputDialog>
#include <QMenu>

namespace corehours {

WorkspaceActions::WorkspaceActions(QWidget& window, DocumentController& controller, ViewHistory& history,
                                   Banner& banner)
    : m_window(window), m_controller(controller), m_history(history), m_banner(banner),
      m_saveActions(window, controller, history, banner)
{
}

QList<QAction*> WorkspaceActions::addToFileMenu(QMenu& menu)
{
    return {menu.addAction(tr("&Save"), QKeySequence::Save, this, [this] { m_saveActions.save(); }),
            menu.addAction(tr("Sa&ve as…"), tr("Ctrl+Shift+S"), &m_saveActions, &SaveActions::saveAs),
            menu.addAction(tr("&Hand over…"), this, [this] { m_saveActions.promptForSubsetExport(true); }),
            menu.addAction(tr("Re&port…"), tr("Ctrl+P"), this, &WorkspaceActions::showReportDialog)};
}

QList<QAction*> WorkspaceActions::addToViewMenu(QMenu& menu)
{
    QAction* saveViewAction =
        menu.addAction(tr("Save this &view…"), tr("Ctrl+B"), this, &WorkspaceActions::promptForViewName);
    QMenu* savedViewsMenu = menu.addMenu(tr("Save&d views"));
    auto* removeMenu = new QMenu(tr("&Remove"), savedViewsMenu);
    connect(savedViewsMenu, &QMenu::aboutToShow, this,
            [this, savedViewsMenu, removeMenu] { populateSavedViewsMenu(*savedViewsMenu, *removeMenu); });
    addAnonymizationMenu(menu);
    return {saveViewAction, savedViewsMenu->menuAction()};
}

void WorkspaceActions::addAnonymizationMenu(QMenu& parent)
{
    QMenu* menu = parent.addMenu(tr("A&nonymize"));
    auto* group = new QActionGroup(this);
    for (const auto& choice : getAnonymizationChoices()) {
        QAction* action = menu->addAction(choice.label, this,
                                          [this, level = choice.level] { m_controller.setAnonymizationLevel(level); });
        action->setCheckable(true);
        group->addAction(action);
        connect(menu, &QMenu::aboutToShow, action, [this, action, level = choice.level] {
            action->setChecked(level == m_controller.document().anonymizationLevel());
        });
    }
    connect(&m_controller.loader(), &BackgroundLoader::loadingChanged, group, &QActionGroup::setDisabled);
}

void WorkspaceActions::pinCard(const QString& chartId)
{
    std::vector<PinnedCard> cards = m_controller.document().state().cards;
    if (const PinnedCard card = makePinnedCard(chartId, m_controller.document().toPersistentView(m_history.current()));
        !std::ranges::contains(cards, card)) {
        cards.push_back(card);
        m_controller.setPinnedCards(cards);
    }
    m_banner.showMessage(
        Banner::Severity::Notice,
        tr("Pinned with its filters. The report has %1.").arg(formatCountWithNoun(cards.size(), "card")),
        {tr("Open the report…"), [this] { showReportDialog(); }});
}

void WorkspaceActions::showReportDialog()
{
    auto* dialog = new ReportDialog(m_controller, m_history.current(), &m_window);
    connect(dialog, &ReportDialog::reportWritten, this,
            [this](const QString& message) { m_banner.showMessage(Banner::Severity::Notice, message); });
    openTransientDialog(dialog);
}

void WorkspaceActions::promptForViewName()
{
    auto* dialog = new QInputDialog(&m_window);
    dialog->setWindowTitle(tr("Save this view"));
    dialog->setLabelText(tr("A name for this page, range and filters. A view of the same name is replaced."));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& enteredName) {
        std::vector<SavedView> views = m_controller.document().state().views;
        const QString name = enteredName.trimmed().isEmpty() ? tr("Unnamed view") : enteredName.trimmed();
        std::erase_if(views, [&](const SavedView& view) { return view.name == name; });
        views.push_back({name, m_controller.document().toPersistentView(m_history.current())});
        m_controller.setSavedViews(std::move(views));
    });
    openTransientDialog(dialog);
}

void WorkspaceActions::populateSavedViewsMenu(QMenu& menu, QMenu& removeMenu)
{
    menu.clear();
    removeMenu.clear();
    int viewNumber = 0;
    for (const SavedView& savedView : m_controller.document().state().views) {
        const bool shouldShowName = m_controller.document().anonymizationLevel() == AnonymizationLevel::Off;
        const QString label = shouldShowName ? escapeMnemonics(savedView.name) : tr("View %1").arg(++viewNumber);
        menu.addAction(label, this, [this, savedView] {
            m_controller.warnAboutRemovedFilters(savedView.view);
            m_history.navigateTo(m_controller.document().toDisplayView(savedView.view));
        });
        removeMenu.addAction(label, this, [this, name = savedView.name] {
            std::vector<SavedView> views = m_controller.document().state().views;
            std::erase_if(views, [&](const SavedView& view) { return view.name == name; });
            m_controller.setSavedViews(std::move(views));
        });
    }
    menu.addSeparator();
    menu.addMenu(&removeMenu)->setEnabled(!removeMenu.isEmpty());
}

} // namespace corehours
