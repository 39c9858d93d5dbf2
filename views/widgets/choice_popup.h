// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/widgets/choice_model.h"
#include "views/widgets/popup.h"

class QLabel;
class QLineEdit;
class QListView;

namespace corehours {

/// A list of any length below a search box. The arrow keys navigate the list while the search box keeps the focus.
class ChoicePopup : public Popup {
    Q_OBJECT

public:
    ChoicePopup(QWidget* anchor, const QString& searchPlaceholder);

    ChoiceModel& model() { return m_model; }

    /// Sets the text that is shown while the list is empty.
    void setEmptyText(const QString& text);

signals:
    /// Emitted on a click, Space or Enter. Enter also closes the popup.
    void rowActivated(int row);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleKeyPress(QKeyEvent& keyEvent);
    void onModelReset();

    ChoiceModel m_model;
    QLineEdit* m_searchEdit;
    QListView* m_listView;
    QLabel* m_emptyLabel;
    bool m_isNavigating = false; ///< an arrow key was pressed since the last search edit, so Space activates a row
};

} // namespace corehours
