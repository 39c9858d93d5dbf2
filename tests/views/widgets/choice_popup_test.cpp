// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "views/widgets/choice_popup.h"

#include <QAbstractItemModelTester>
#include <QTest>

namespace corehours::test {

class ChoicePopupTest : public QObject {
    Q_OBJECT

    static std::vector<Choice> makeUserChoices(int userCount)
    {
        std::vector<Choice> choices;
        for (int i = userCount; i > 0; --i)
            choices.push_back({QString::number(i), "user" + QString::number(i)});
        return choices;
    }

private slots:
    void filtersAndTogglesModelRows()
    {
        ChoiceModel model;
        const QAbstractItemModelTester tester(&model);
        model.setChoices(makeUserChoices(30));
        model.setCheckedValues({"2"});
        model.setSearchText(" USER2 ");
        QCOMPARE(model.rowCount(), 11);
        QCOMPARE(model.index(0).data(), "user2");
        QCOMPARE(model.index(0).data(Qt::CheckStateRole), Qt::Checked);
        model.toggleRow(1);
        model.setSearchText("nobody");
        QCOMPARE(model.checkedValues(), (QStringList{"2", "29"}));
    }

    void checksItemsByKeyboardInLargeList()
    {
        QWidget anchor;
        auto* popup = new ChoicePopup(&anchor, "Search");
        ChoiceModel& model = popup->model();
        model.setChoices(makeUserChoices(20'000));
        model.setCheckedValues({});
        connect(popup, &ChoicePopup::rowActivated, &model, &ChoiceModel::toggleRow);
        popup->showAtAnchor();

        QWidget* searchBox = popup->focusWidget();
        QTest::keyClicks(searchBox, "user1234");
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Space, Qt::Key_Down, Qt::Key_Space, Qt::Key_Return})
            QTest::keyClick(searchBox, key);
        QCOMPARE(model.checkedValues(), (QStringList{"12348", "12349"}));
        QVERIFY(!popup->isVisible());
    }
};

COREHOURS_TEST(ChoicePopupTest)

} // namespace corehours::test

#include "choice_popup_test.moc"
