// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QFrame>
#include <QTimer>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace corehours {

class FilterChips;
class ViewHistory;

/// The header above every page: back and forward buttons, title, date range, job id search and filter chips.
class PageHeader : public QFrame {
    Q_OBJECT

public:
    explicit PageHeader(ViewHistory& history, QWidget* parent = nullptr);

    /// Shows the history's current view.
    void displayCurrentView(const Dataset& data, TimeRange defaultRange);

    /// Shows the "Updating…" label once `isUpdating` has been true for the interval of m_updatingDelayTimer.
    void setUpdating(bool isUpdating);

    void focusJobSearch();

signals:
    void jobRequested(const QString& id);
    void clearRequested();

    /// The user has replaced or confirmed the zone that was a guess.
    void zoneSelected(const QTimeZone& zone);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpJobSearch();
    void layOutFilterChips();

    ViewHistory& m_history;
    QToolButton* m_backButton;
    QToolButton* m_forwardButton;
    QLabel* m_titleLabel;
    QLabel* m_subtitleLabel;
    QPushButton* m_zoneButton;
    QLabel* m_updatingLabel;
    QLineEdit* m_jobSearchEdit;
    FilterChips* m_filterChips;
    QBoxLayout* m_rowLayout;
    QTimer m_updatingDelayTimer;
};

} // namespace corehours
