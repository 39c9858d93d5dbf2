// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/fast_parsers.h"
#include "model/slurm/values.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QTest>

namespace corehours {

class FastParsersTest : public QObject {
    Q_OBJECT

    /// Returns `text` and its variants with one character replaced, inserted or deleted.
    static std::vector<std::string> generateSingleEdits(const std::string& text)
    {
        std::vector<std::string> variants{text};
        for (std::size_t position = 0; position <= text.size(); ++position) {
            variants.push_back(std::string(text).erase(position, 1));
            for (const char character : std::string("01239:-./KT+\xff")) {
                variants.push_back(std::string(text).replace(position, 1, 1, character));
                variants.push_back(std::string(text).insert(position, 1, character));
            }
        }
        return variants;
    }

private slots:
    void matchesGeneralParsers()
    {
        for (const char* sample : {"7", "176956K", "12:34:56", "3-02:00:59", "120-23:59:59", "59:07.125"}) {
            QVERIFY2(parseSizeFast(sample) != fastParseFailed || parseDurationFast(sample) != fastParseFailed, sample);
            for (const std::string& text : generateSingleEdits(sample)) {
                QVERIFY2(parseIntegerFast(text) == fastParseFailed || parseIntegerFast(text) == parseInteger(text),
                         text.c_str());
                QVERIFY2(parseSizeFast(text) == fastParseFailed || parseSizeFast(text) == parseScaled(text),
                         text.c_str());
                QVERIFY2(parseDurationFast(text) == fastParseFailed || parseDurationFast(text) == parseDuration(text),
                         text.c_str());
                QVERIFY2(parseClockFast(text) == fastParseFailed ||
                             parseClockFast(text) * microsPerSecond == parseDuration(text),
                         text.c_str());
            }
        }
    }

    void matchesQtTimestampParser()
    {
        for (const char* sample : {"2024-02-28T23:59:59", "2027-12-31T10:00:00", "2000-03-01T00:00:00"}) {
            QVERIFY(parseLocalTimeFast(sample) != fastParseFailed);
            for (const std::string& text : generateSingleEdits(sample)) {
                const QDateTime time = QDateTime::fromString(QString::fromStdString(text + 'Z'), Qt::ISODate);
                QVERIFY2(parseLocalTimeFast(text) == fastParseFailed ||
                             qint64(parseLocalTimeFast(text)) == time.toSecsSinceEpoch(),
                         text.c_str());
            }
        }
    }
};

COREHOURS_TEST(FastParsersTest)

} // namespace corehours

#include "fast_parsers_test.moc"
