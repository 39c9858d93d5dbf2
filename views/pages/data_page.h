// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/latest_task_runner.h"
#include "views/pages/page.h"

class QLabel;
class QPushButton;

namespace corehours {

class DocumentController;
class ResultView;
class SourcePrompts;

/// Shows the sources, the import report, the metrics that the data supports, and the export command that supplies the
/// missing inputs.
class DataPage : public Page {
    Q_OBJECT

public:
    DataPage(DocumentController& controller, SourcePrompts& prompts, QWidget* parent = nullptr);

    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view) override;

private:
    struct Contents;

    QWidget* makeSourcesPanel(SourcePrompts& prompts);
    QWidget* makeReportPanel();
    QWidget* makeSupportPanel();
    QWidget* makeCommandPanel(SourcePrompts& prompts);
    void showContents(Contents contents, const QTimeZone& zone);
    void showSupportedMetrics(const QStringList& titles);
    void promptForTimeZone();

    /// Returns the selected sources (all, if none is selected) that were parsed with a time zone.
    std::vector<const SourceInfo*> getSourcesWithTimeZone() const;

    DocumentController& m_controller;
    std::shared_ptr<const QueryEngine> m_engine; ///< the engine of the displayed contents
    QTimeZone m_zone;
    QLabel* m_summaryLabel;
    ResultView* m_sourceTable;
    QPushButton* m_changeZoneButton;
    QLabel* m_noNotesLabel;
    ResultView* m_noteTable;
    QPushButton* m_exportReportButton;
    QWidget* m_supportedMetricsWidget;
    ResultView* m_missingInputTable;
    LatestTaskRunner m_task;
};

} // namespace corehours
