// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/sources/slurmdbd/sacctmgr_comparison.h"

#include "model/data/calendar_days.h"
#include "tests/support/datasets.h"

#include <QMap>

namespace corehours::test {
namespace {

using SacctmgrRow = QMap<QString, QString>;

QString formatOptionalCount(Count count)
{
    return isKnown(count) ? QString::number(count) : QString();
}

SacctmgrRow makeSacctmgrRow(const Reservation& reservation)
{
    const auto formatTime = [](Time time) {
        return toDateTime(time, QTimeZone(testDataZone)).toString("yyyy-MM-ddTHH:mm:ss");
    };
    QStringList ids;
    for (const std::int64_t id : reservation.associationIds)
        ids << QString::number(id);
    return {{"Cluster", reservation.cluster},
            {"ID", formatOptionalCount(reservation.id)},
            {"Name", reservation.name},
            {"TimeStart", formatTime(reservation.range.from)},
            {"TimeEnd", formatTime(reservation.range.to)},
            {"Flags", reservation.flags.join(',')},
            {"TRES", "cpu=" + formatOptionalCount(reservation.tres.cpuCount)},
            {"NodeName", reservation.nodeList},
            {"Assocs", ids.join(',')}};
}

SacctmgrRow makeSacctmgrRow(const Qos& qos)
{
    return {{"Name", qos.name},
            {"Priority", formatOptionalCount(qos.priority)},
            {"Flags", qos.flags.join(',')},
            {"UsageFactor", QString::number(qos.usageFactor, 'f')},
            {"GrpTRES", qos.limits.grpTres},
            {"GrpTRESMins", qos.limits.grpTresMinutes},
            {"GrpJobs", formatOptionalCount(qos.limits.grpJobs)},
            {"MaxTRESPU", qos.limits.maxTresPerUser},
            {"MaxJobsPU", formatOptionalCount(qos.limits.maxJobsPerUser)}};
}

SacctmgrRow makeSacctmgrRow(const Association& association)
{
    return {{"Cluster", association.cluster},
            {"ID", formatOptionalCount(association.id)},
            {"Account", association.account},
            {"User", association.user},
            {"Partition", association.partition},
            {"ParentName", association.parent},
            {"Share", formatOptionalCount(association.shares)},
            {"GrpTRESMins", association.limits.grpTresMinutes},
            {"GrpTRES", association.limits.grpTres},
            {"MaxJobs", formatOptionalCount(association.limits.maxJobsPerUser)},
            {"QOS", association.qosNames.join(',')}};
}

template <class Item>
QStringList diffAgainstList(const std::vector<Item>& items, const QString& path)
{
    QStringList lines = QString::fromUtf8(readTestData(path)).split('\n', Qt::SkipEmptyParts);
    const QStringList header = lines.takeFirst().split('|');
    const QStringList columns = makeSacctmgrRow(Item()).keys();
    QStringList differences;
    for (const Item& item : items)
        differences << "unexpected " + makeSacctmgrRow(item).values().join('|');
    for (const QString& line : lines) {
        QStringList cells;
        for (const QString& column : columns)
            cells << line.split('|').value(header.indexOf(column));
        if (!differences.removeOne("unexpected " + cells.join('|')))
            differences << "missing " + cells.join('|');
    }
    return differences;
}

} // namespace

QStringList diffAgainstSacctmgr(const ClusterMetadata& metadata, const QString& directory)
{
    const QString prefix = "slurm/" + directory;
    return diffAgainstList(metadata.reservations, prefix + "/reservations.txt") +
           diffAgainstList(metadata.qos, prefix + "/qos.txt") +
           diffAgainstList(metadata.associations, prefix + "/assoc.txt");
}

} // namespace corehours::test
