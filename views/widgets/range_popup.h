// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/query/view_state.h"
#include "views/widgets/popup.h"

class QLabel;

namespace corehours {

class DateLineEdit;

struct RangePreset {
    QString name;
    TimeRange range;
};

/// Returns the covered range and the unbounded range, then the most recent days, months, quarters and years of the
/// data.
std::vector<RangePreset> makeRangePresets(const Dataset& data, const QTimeZone& zone);

/// Selects a date range from the presets, or by its first and last day.
class RangePopup : public Popup {
    Q_OBJECT

public:
    RangePopup(QWidget* anchor, const Dataset& data, const ViewState& view);

signals:
    void rangeSelected(corehours::TimeRange range);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makePresetButtons(const std::vector<RangePreset>& presets, TimeRange currentRange);
    QLayout* makeDateEdits(TimeRange initialRange);
    void applyEnteredDates();
    void selectRange(TimeRange range);

    QTimeZone m_zone;
    DateLineEdit* m_firstDayEdit = nullptr;
    DateLineEdit* m_lastDayEdit = nullptr;
    QLabel* m_errorLabel = nullptr;
};

} // namespace corehours
