// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/result_table.h"
#include "model/query/view_state.h"
#include "model/support/latest_task_runner.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace corehours {

struct AdviceItem {
    QString metricValue, metricLabel;
    QString heading, text;
    QString details;         ///< shown below `text`, muted
    QString ruleDescription; ///< shown in a popup by the Rule button
    QString code;            ///< copied by the Copy button
    DrillDown drillDown;
};

/// A panel of ranked advice. It shows `initialRowCount` items, and more on request.
class AdviceList : public QFrame {
    Q_OBJECT

public:
    struct Content {
        std::vector<AdviceItem> items;
        QString emptyMessage;
        QString footnote;
        ResultTable table; ///< for export
    };

    AdviceList(const QString& title, const QString& caption, const QString& exportFileName, std::size_t initialRowCount,
               QList<QWidget*> headerWidgets);

    void setContent(Content content);
    const std::vector<AdviceItem>& items() const { return m_content.items; }

signals:
    void jobsRequested(const corehours::DrillDown& drillDown);

private:
    void showRows(std::size_t count);
    QWidget* makeRow(const AdviceItem& item);
    QLayout* makeActionButtons(const AdviceItem& item);

    Content m_content;
    std::size_t m_initialRowCount;
    QVBoxLayout* m_rowLayout;
    QPushButton* m_exportButton;
    QPushButton* m_showMoreButton;
    QLabel* m_emptyLabel;
    QLabel* m_footnoteLabel;
    LatestTaskRunner m_cleanupTask;
};

} // namespace corehours
