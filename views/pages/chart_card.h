// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_catalogue.h"
#include "model/support/latest_task_runner.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QMenu;
class QPushButton;

namespace corehours {

class ChartView;
class OptionControls;

/// One chart with its title, option controls, caveats, definition and menu. Its object name is the chart id.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    enum class Size { Normal, Enlarged };

    explicit ChartCard(const ChartDefinition& chart, Size size = Size::Normal, QWidget* parent = nullptr);

    const ChartDefinition& chart() const { return m_chart; }
    const ChartSpec& spec() const;

    /// Sets the view that the option controls display, that interactions modify and that exports are computed for. The
    /// plot changes only on setSpec().
    void setView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view);
    void setSpec(ChartSpec spec);

    /// Shows or hides the button that opens the settings, for a chart that needs rates.
    void setRatesButtonVisible(bool isVisible);

signals:
    void viewRequested(const corehours::ViewState& view);
    void settingsRequested();
    void enlargeRequested();
    void pinRequested(const QString& chartId);

protected:
    bool event(QEvent* event) override;

private:
    using ExportCallback = std::function<void(const ChartSpec&)>;

    QBoxLayout* makeTitleRow();
    void connectInteractions();
    void layOutOptionControls();
    void showDefinition(QWidget* anchor);
    void showContextMenu(const DrillDown& drillDown, const QString& elementName, const QPoint& position);
    void addElementActions(QMenu& menu, const DrillDown& drillDown, const QString& elementName);
    void addChartActions(QMenu& menu);

    /// Computes the chart without the values that a filter on its own axis excludes, which spec() includes as dimmed
    /// categories, and passes it to `onReady`.
    void computeExportSpec(const ExportCallback& onReady);
    void showExportError(const QString& message);

    void onElementActivated(const DrillDown& drillDown, Qt::KeyboardModifiers modifiers);
    void showJobs(const DrillDown& drillDown);

    const ChartDefinition& m_chart;
    Size m_size;
    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    QLabel* m_titleLabel;
    QLabel* m_subtitleLabel;
    OptionControls* m_optionControls;
    ChartView* m_chartView;
    QLabel* m_caveatLabel;
    QPushButton* m_ratesButton;
    QBoxLayout* m_titleRow = nullptr;
    LatestTaskRunner m_exportTask;
};

} // namespace corehours
