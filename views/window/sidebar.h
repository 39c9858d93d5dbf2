// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/support/latest_task_runner.h"

#include <QFrame>

#include <map>

class QListWidget;
class QMenu;
class QVBoxLayout;

namespace corehours {

class PickerButton;

/// The page list, and the controls that apply to all pages. Like a page, it emits viewRequested() and receives the new
/// view through displayView().
class Sidebar : public QFrame {
    Q_OBJECT

public:
    explicit Sidebar(QWidget* parent = nullptr);

    /// A null `engine` releases the data.
    void displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view, TimeRange defaultRange);

signals:
    void viewRequested(const corehours::ViewState& view);

private:
    void addPageList();
    void addSection(const QString& title);
    PickerButton* addPicker(const QString& name, const std::function<void()>& onClicked);
    void findMissingFields();
    void updateViewControls();
    void updateFilterButtons();

    void showRangePopup();
    void showPeriodMenu();
    void showColorByMenu();
    void showZonePopup();
    void showMoreFiltersMenu();
    void showFilterPopup(QWidget* anchor, const QString& key);

    template <class Value>
    void addViewChoice(QMenu& menu, const QString& label, Value ViewState::* member, const Value& value);

    std::shared_ptr<const QueryEngine> m_engine;
    ViewState m_view;
    TimeRange m_defaultRange;
    std::map<QString, QStringList> m_missingInputs; ///< by dimension key
    QVBoxLayout* m_column;
    QListWidget* m_pageList;
    PickerButton* m_rangeButton = nullptr;
    PickerButton* m_periodButton = nullptr;
    PickerButton* m_colorByButton = nullptr;
    PickerButton* m_zoneButton = nullptr;
    PickerButton* m_moreFiltersButton = nullptr;
    std::map<QString, PickerButton*> m_filterButtons;
    LatestTaskRunner m_task;
};

} // namespace corehours
