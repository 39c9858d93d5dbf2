// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"
#include "model/query/view_state.h"
#include "views/widgets/popup.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace corehours {

/// Adds a typed condition on a numeric column, such as a time limit over `24h`, to a view.
class ConditionPopup : public Popup {
    Q_OBJECT

public:
    ConditionPopup(QWidget* anchor, const QueryEngine& engine, ViewState view);

signals:
    void viewRequested(const corehours::ViewState& view);

private:
    void updateForField();
    void applyCondition();

    ViewState m_view;
    QComboBox* m_fieldComboBox;
    QComboBox* m_relationComboBox;
    QLineEdit* m_valueEdit;
    QLabel* m_errorLabel;
};

} // namespace corehours
