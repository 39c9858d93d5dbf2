// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;

namespace corehours {

/// Displays the pages of docs/, which are embedded as Qt resources.
class ManualDialog : public QDialog {
    Q_OBJECT

public:
    explicit ManualDialog(QWidget* parent = nullptr);

private:
    void populatePageList();
    void openLink(const QUrl& link);
    void showPage(const QString& fileName);

    QListWidget* m_pageList;
    QTextBrowser* m_browser;
};

} // namespace corehours
