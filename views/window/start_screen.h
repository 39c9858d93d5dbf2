// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QWidget>

class QVBoxLayout;

namespace corehours {

class DocumentController;
class SourcePrompts;

/// The screen shown while no data is open, with all the actions that load data.
class StartScreen : public QWidget {
    Q_OBJECT

public:
    StartScreen(DocumentController& controller, SourcePrompts& prompts, QWidget* parent = nullptr);

    void updateRecentList();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeDropZone();
    QLayout* makeTiles();

    DocumentController& m_controller;
    SourcePrompts& m_prompts;
    QVBoxLayout* m_column;
    QWidget* m_recentList = nullptr;
};

} // namespace corehours
