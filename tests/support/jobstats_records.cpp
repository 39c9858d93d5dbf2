// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/jobstats_records.h"

#include "model/query/field.h"

#include <QProcess>

namespace corehours::test {

QByteArray encodeJobstats(QByteArray json)
{
    QProcess gzip;
    gzip.start("gzip", {"-c"});
    gzip.write(json.replace('\'', '"'));
    gzip.closeWriteChannel();
    gzip.waitForFinished();
    return "JS1:" + gzip.readAllStandardOutput().toBase64();
}

double readRunNumber(const std::shared_ptr<const Dataset>& data, const QString& key, Row row)
{
    return getField(key).readNumber(QueryEngine(data), row);
}

QString readRunText(const std::shared_ptr<const Dataset>& data, const QString& key, Row row)
{
    const QueryEngine engine(data);
    return getField(key).getText({engine}, row);
}

} // namespace corehours::test
