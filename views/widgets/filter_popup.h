// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/support/latest_task_runner.h"
#include "views/widgets/choice_popup.h"

namespace corehours {

class SegmentedControl;

/// Lists the values of one dimension under the view's other filters, by descending run count. Each check box change is
/// applied immediately.
class FilterPopup : public ChoicePopup {
    Q_OBJECT

public:
    FilterPopup(QWidget* anchor, const QString& key, const std::shared_ptr<const QueryEngine>& engine,
                const ViewState& view);

signals:
    void viewRequested(const corehours::ViewState& view);

private:
    void addFooter();
    void applyFilter();

    QString m_key;
    ViewState m_baseView; ///< the view without this filter
    SegmentedControl* m_modeControl;
    LatestTaskRunner m_choicesTask;
};

} // namespace corehours
