// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/start_screen.h"

#include "model/document/recent_files.h"
#include "views/dialogs/source_prompts.h"
#include "views/widgets/controls.h"
#include "views/widgets/icon_label.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/style/style_role.h"

#include <QDir>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace corehours {
namespace {

constexpr int startColumnWidth = 96 * gridStep;

QLayout* makeLogoLayout()
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(2 * gridStep);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new IconLabel(7 * gridStep, loadApplicationIcon()), 0, 0, 2, 1);
    grid->addWidget(makeLabel("Corehours", TextRole::Display), 0, 1);
    grid->addWidget(makeLabel(StartScreen::tr("See how your Slurm cluster was used, and how well."), TextRole::Muted),
                    1, 1, Qt::AlignTop);
    return grid;
}

QPushButton* makeTile(const QString& iconName, const QString& title, const QString& description)
{
    auto* tile = new QPushButton;
    setStyleRole(*tile, "tile");
    tile->setAutoDefault(true);
    tile->setAccessibleName(title);
    tile->setAccessibleDescription(description);
    tile->setCursor(Qt::PointingHandCursor);

    QLabel* descriptionLabel = makeLabel(description, TextRole::Caption);
    descriptionLabel->setWordWrap(true);
    QVBoxLayout* column = makeColumnLayout(tile, 2, 0);
    column->addWidget(new IconLabel(5 * gridStep / 2, loadThemedIcon(iconName, &Theme::accent)));
    column->addSpacing(gridStep);
    column->addWidget(makeLabel(title, TextRole::Heading));
    column->addSpacing(gridStep / 2);
    column->addWidget(descriptionLabel, 1, Qt::AlignTop);
    return tile;
}

} // namespace

StartScreen::StartScreen(DocumentController& controller, SourcePrompts& prompts, QWidget* parent)
    : QWidget(parent), m_controller(controller), m_prompts(prompts)
{
    auto* centerWidget = new QWidget;
    centerWidget->setFixedWidth(startColumnWidth);
    m_column = makeColumnLayout(centerWidget, 0, 2);
    m_column->addLayout(makeLogoLayout());
    m_column->addSpacing(gridStep);
    m_column->addWidget(makeDropZone());
    m_column->addLayout(makeTiles());

    QVBoxLayout* pageLayout = makeScrollableColumnLayout(*this);
    pageLayout->addStretch(2);
    pageLayout->addWidget(centerWidget, 0, Qt::AlignHCenter);
    pageLayout->addStretch(3);
}

QWidget* StartScreen::makeDropZone()
{
    QPushButton* openFilesButton = makePrimaryButton(tr("Open files…"));
    auto* openDirectoryButton = new QPushButton(tr("Open a folder…"));
    auto* pasteButton = new QPushButton(tr("Paste"));
    connect(openFilesButton, &QPushButton::clicked, this,
            [this] { m_prompts.promptForFiles(SourcePrompts::OpenMode::Replace); });
    connect(openDirectoryButton, &QPushButton::clicked, &m_prompts, &SourcePrompts::promptForDirectory);
    connect(pasteButton, &QPushButton::clicked, &m_prompts, &SourcePrompts::pasteFromClipboard);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QPushButton* button : {openFilesButton, openDirectoryButton, pasteButton}) {
        button->setAutoDefault(true);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    setFocusProxy(openFilesButton);

    auto* dropZone = new QFrame;
    setStyleRole(*dropZone, "dropZone");
    QVBoxLayout* column = makeColumnLayout(dropZone, 4, 1);
    column->addWidget(new IconLabel(4 * gridStep, loadThemedIcon("open", &Theme::accent)), 0, Qt::AlignHCenter);
    column->addWidget(makeLabel(tr("Drop your files here"), TextRole::Title), 0, Qt::AlignHCenter);
    column->addWidget(makeLabel(tr("Output of sacct, a dump of slurmdbd's database, or a node list. Nothing leaves "
                                   "this computer."),
                                TextRole::Muted),
                      0, Qt::AlignHCenter);
    column->addSpacing(gridStep);
    column->addLayout(buttons);
    return dropZone;
}

QLayout* StartScreen::makeTiles()
{
    auto* row = new QHBoxLayout;
    const auto addTile = [&](QPushButton* tile, void (SourcePrompts::*slot)()) {
        connect(tile, &QPushButton::clicked, &m_prompts, slot);
        row->addWidget(tile, 1);
    };
    addTile(makeTile("demo", tr("Try the demo"), tr("A year of a busy, invented cluster with CPU and GPU nodes.")),
            &SourcePrompts::openDemo);
    addTile(makeTile("terminal", tr("Export assistant"), tr("One command for a login shell gets you your data.")),
            &SourcePrompts::showExportAssistant);
    addTile(
        makeTile("data", tr("Connect to slurmdbd"), tr("Read the accounting database directly. It is never changed.")),
        &SourcePrompts::promptForDatabase);
    return row;
}

void StartScreen::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    updateRecentList();
}

void StartScreen::updateRecentList()
{
    constexpr std::size_t maxVisibleEntryCount = 4;
    delete std::exchange(m_recentList, new QWidget);
    QVBoxLayout* listLayout = makeColumnLayout(m_recentList, 0, 0);
    std::vector<RecentEntry> entries = loadRecentEntries(m_controller.document().anonymizationLevel());
    entries.resize(std::min(entries.size(), maxVisibleEntryCount));
    if (!entries.empty()) {
        listLayout->addSpacing(gridStep);
        listLayout->addWidget(makeLabel(tr("Recent"), TextRole::Section));
        listLayout->addSpacing(gridStep / 2);
    }
    for (const RecentEntry& entry : entries) {
        const auto elideText = [this](const QString& text) {
            return fontMetrics().elidedText(text, Qt::ElideMiddle, startColumnWidth / 2 - 4 * gridStep);
        };
        QPushButton* button = makeFlatButton(u' ' + elideText(entry.title), "row");
        button->setIcon(loadThemedIcon("file"));
        button->setAutoDefault(true);
        auto* row = new QHBoxLayout(button);
        row->setContentsMargins(0, 0, gridStep, 0);
        row->addWidget(makeLabel(elideText(QDir::toNativeSeparators(entry.directory)), TextRole::Caption), 0,
                       Qt::AlignRight);
        connect(button, &QPushButton::clicked, this,
                [this, entry] { m_controller.openSources(entry.sources, entry.options); });
        listLayout->addWidget(button);
    }
    m_column->addWidget(m_recentList);
}

} // namespace corehours
