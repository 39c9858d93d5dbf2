// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "views/dialogs/export_assistant.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

namespace corehours {

class ExportAssistantTest : public QObject {
    Q_OBJECT

    template <class Widget>
    static Widget* findField(const QDialog& dialog, const QString& name)
    {
        const QList<Widget*> widgets = dialog.findChildren<Widget*>();
        return *std::ranges::find(widgets, name, &Widget::accessibleName);
    }

    static QPushButton* findCopyButton(const QDialog& dialog)
    {
        const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
        return *std::ranges::find_if(buttons, &QPushButton::isDefault);
    }

private slots:
    void copiesCommandForEnteredOptions()
    {
        ExportAssistant dialog;
        dialog.show();
        findField<QLineEdit>(dialog, "First day")->selectAll();
        QTest::keyClicks(findField<QLineEdit>(dialog, "First day"), "2020-03-01");
        QTest::keyClicks(findField<QLineEdit>(dialog, "Account"), "physics, chemistry");
        QTest::mouseClick(findCopyButton(dialog), Qt::LeftButton);
        const QString clipboardText = QGuiApplication::clipboard()->text();
        QVERIFY(clipboardText.contains("--starttime=2020-03-01T00:00:00"));
        QVERIFY(clipboardText.endsWith(" 'physics,chemistry'"));
    }

    void reportsInvalidDateRange()
    {
        ExportAssistant dialog;
        dialog.show();
        findField<QLineEdit>(dialog, "Last day")->setText("2001-01-01");
        QVERIFY(!findCopyButton(dialog)->isEnabled());
        QCOMPARE(dialog.findChild<QLabel*>("problem")->text(), "The last day is before the first.");
    }
};

COREHOURS_TEST(ExportAssistantTest)

} // namespace corehours

#include "export_assistant_test.moc"
