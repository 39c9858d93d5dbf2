// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/presentation/charts/chart_catalogue.h"

#include <QWidget>

namespace corehours {

/// One control for each chart option: a check box, a segmented control, or a menu if the labels are too long.
class OptionControls : public QWidget {
    Q_OBJECT

public:
    explicit OptionControls(const std::vector<ChartOption>& options, QWidget* parent = nullptr);

    void displayView(const ViewState& view);

signals:
    void optionChanged(const QString& key, const QString& value);

private:
    struct Control {
        QWidget* widget;
        std::function<void(int choiceIndex)> setCurrentIndex;
    };

    Control makeCheckBox(const ChartOption& option);
    Control makeSegmentedControl(const ChartOption& option);
    Control makeMenu(const ChartOption& option);

    const std::vector<ChartOption>& m_options;
    std::vector<Control> m_controls;
};

} // namespace corehours
