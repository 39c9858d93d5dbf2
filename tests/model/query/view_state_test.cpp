// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/view_state.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTest>

namespace corehours::test {

class ViewStateTest : public QObject {
    Q_OBJECT

    const QTimeZone m_zone = QTimeZone("Europe/Amsterdam");

    static QJsonObject serializeAndParse(const QJsonObject& json)
    {
        return QJsonDocument::fromJson(QJsonDocument(json).toJson()).object();
    }

private slots:
    void roundTripsViewThroughJson()
    {
        const ViewState view = {{100, 200},
                                m_zone,
                                Period::Week,
                                {{"user", {"a", ""}, true}},
                                {{"wait", 60, std::numeric_limits<double>::infinity()}},
                                "account",
                                "timing",
                                {{"weight", "hours"}}};
        QCOMPARE(ViewState::fromJson(serializeAndParse(view.toJson())), view);
    }
};

COREHOURS_TEST(ViewStateTest)

} // namespace corehours::test

#include "view_state_test.moc"
