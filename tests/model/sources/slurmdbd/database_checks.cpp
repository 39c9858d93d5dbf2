// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/sources/slurmdbd/database_checks.h"

#include "model/query/calendar.h"
#include "model/query/capacity.h"
#include "model/query/group_by.h"
#include "model/sources/transport/stream_adapters.h"
#include "model/sources/transport/zstd_stream.h"
#include "model/support/errors.h"
#include "tests/support/datasets.h"
#include "tests/support/record_text.h"
#include "tests/support/suite.h"

#include <QFile>

#include <cmath>

namespace corehours::test {
namespace {

QString formatTresCell(const Tres& tres)
{
    QString text = QString("cpu=%1 mem=%2 node=%3 billing=%4")
                       .arg(tres.cpuCount)
                       .arg(tres.memory)
                       .arg(tres.nodeCount)
                       .arg(tres.billing);
    for (const GpuCount& gpus : tres.gpuTypes)
        text += QString(" gpu:%1=%2").arg(toQString(gpus.type)).arg(gpus.count);
    return text;
}

QString formatCodeCell(const Dataset& data, const ColumnDescriptor& descriptor, Code code)
{
    if (descriptor.dictionary == &Dictionaries::tres)
        return formatTresCell(data.tres[toIndex(code)]);
    return ((*data.dictionaries).*descriptor.dictionary).text(code);
}

/// Returns a field visitor that formats each column's value at `row` into `cells`.
auto makeSnapshotWriter(const Dataset& data, Row row, QMap<QString, QString>& cells)
{
    return [&data, row, &cells]<class T>(const ColumnDescriptor& descriptor, const Column<T>& column) {
        const char* const field = descriptor.storedName;
        if constexpr (std::is_same_v<T, Code>)
            cells[field] = isKnown(column[row]) ? formatCodeCell(data, descriptor, column[row]) : QString();
        else
            cells[field] = isKnown(column[row]) ? QString::number(qulonglong(column[row])) : QString();
    };
}

/// Returns the rows of the `|`-delimited sreport output in `file`, without its banner and header.
QList<QStringList> readSeasonReportRows(const QString& file)
{
    QList<QStringList> rows;
    for (const QString& line : QString::fromUtf8(readTestData("slurm/season/" + file)).split('\n')) {
        if (line.startsWith("season|"))
            rows << line.split('|');
    }
    return rows;
}

class SreportComparison {
public:
    SreportComparison(const QueryEngine& engine, const QString& window, QStringList& differences)
        : m_context{engine, {}}, m_window(window), m_differences(differences)
    {
        m_context.view.zone = QTimeZone(testDataZone);
        const auto parseDayStart = [&](int offset) {
            return getStartOfDay(QDate::fromString(window.mid(offset, 10), Qt::ISODate), m_context.view.zone);
        };
        m_context.view.range = {parseDayStart(0), parseDayStart(11)};
    }

    void compareUserReport()
    {
        const QMap<QString, QString> measuresByTres{
            {"cpu", "cpu_hours"}, {"gres/gpu", "gpu_hours"}, {"billing", "billing_hours"}, {"mem", "mem_gb_hours"}};
        const ResultTable table = groupBy(m_context, {{"account", "user"}, measuresByTres.values()});
        QMap<QString, double> secondsByName;
        for (qsizetype row = 0; row < qsizetype(table.rowCount()); ++row) {
            for (const auto& [tres, key] : measuresByTres.asKeyValueRange()) {
                secondsByName[table["account"].texts[row] + ' ' + table["user"].texts[row] + ' ' + tres] =
                    table[key].numbers[std::size_t(row)] * secondsPerHour * (tres == "mem" ? 1024 : 1);
            }
        }
        for (const QStringList& row : readSeasonReportRows("sreport-users_" + m_window)) {
            const QString name = row[1] + ' ' + row[2] + ' ' + row[4];
            if (!row[2].isEmpty() && measuresByTres.contains(row[4]))
                compareSeconds(name, secondsByName.take(name), row[5]);
        }
        for (const auto& [name, unreportedSeconds] : secondsByName.asKeyValueRange())
            compareSeconds(name, unreportedSeconds, "0");
    }

    void compareClusterReport()
    {
        const ResultTable total = groupBy(m_context, {{}, {"cpu_hours", "gpu_hours"}});
        for (const QStringList& row : readSeasonReportRows("sreport-cluster_" + m_window)) {
            const bool isCpu = row[1] == "cpu";
            const CapacityTotals capacityUse = m_context.engine.capacity().computeTotals(
                isCpu ? Resource::Cpu : Resource::Gpu, m_context.view.range, {});
            compareSeconds("Allocated " + row[1], total[isCpu ? "cpu_hours" : "gpu_hours"].numbers[0] * secondsPerHour,
                           row[2]);
            compareSeconds("Down " + row[1], capacityUse.downtime, row[3]);
            compareSeconds("Reported " + row[1], capacityUse.capacity, row[7]);
        }
    }

private:
    void compareSeconds(const QString& name, double seconds, const QString& expected)
    {
        if (std::round(seconds) != expected.toDouble())
            m_differences << QString("%1 %2: actual %3, expected %4")
                                 .arg(m_window, name, QString::number(seconds, 'f'), expected);
    }

    QueryContext m_context;
    QString m_window;
    QStringList& m_differences;
};

} // namespace

RecordSnapshot makeRecordSnapshot(const Dataset& data)
{
    RecordSnapshot snapshot;
    for (Row run = 0; run < data.size(); ++run) {
        QMap<QString, QString> cells;
        const auto writeField = makeSnapshotWriter(data, run, cells);
        forEachRunField(writeField, data.runs);
        writeField(RunSchema::totalCpu, data.derived.usedCpu);
        writeField(describeColumn<Bytes>("peakMemory", PrivacyClass::PeakUsage), data.derived.peakMemory);
        writeField(describeColumn<Mebibytes>("reqMemory", PrivacyClass::Public), data.derived.reqMemory);
        writeField(describeColumn<Count>("jobs", PrivacyClass::Public), data.derived.jobCount);
        cells.remove("source");
        const QString name = cells["cluster"] + ' ' + cells["rawId"] + ' ' + cells["submit"];
        snapshot[name] = cells;
        const auto [first, end] = data.stepRange(run);
        for (Row step = first; step < end; ++step) {
            cells.clear();
            forEachStepField(makeSnapshotWriter(data, step, cells), data.steps);
            cells.remove("run");
            const QString component = cells["component"].isEmpty() ? QString() : '+' + cells["component"];
            snapshot[name + ' ' + toQString(formatStepId(data.steps.id[step])) + component] = cells;
        }
    }
    return snapshot;
}

QStringList diffSnapshots(const RecordSnapshot& actual, const RecordSnapshot& expected)
{
    QStringList differences;
    for (const auto& [name, cells] : actual.asKeyValueRange()) {
        if (!expected.contains(name)) {
            differences << name + ": unexpected record";
            continue;
        }
        for (const auto& [field, text] : cells.asKeyValueRange()) {
            if (const QString expectedText = expected[name].value(field); text != expectedText)
                differences << QString("%1 %2: actual '%3', expected '%4'").arg(name, field, text, expectedText);
        }
    }
    for (const QString& name : expected.keys()) {
        if (!actual.contains(name))
            differences << name + ": missing record";
    }
    return differences;
}

QStringList diffAgainstSeasonReports(const std::shared_ptr<const Dataset>& data)
{
    const QueryEngine engine(data);
    QStringList differences;
    for (const char* window :
         {"2026-09-01_2027-01-01", "2026-10-01_2026-11-01", "2026-10-25_2026-10-26", "2026-11-01_2026-12-01"}) {
        SreportComparison comparison(engine, QString(window) + ".txt", differences);
        comparison.compareUserReport();
        comparison.compareClusterReport();
    }
    return differences;
}

QString joinNoteReasons(const Dataset& data)
{
    QString text;
    for (const SourceInfo& source : data.sources) {
        for (const ImportNote& note : source.notes)
            text += note.reason + u'\n';
    }
    return text;
}

QByteArray readCompressedDump(const QString& directory)
{
    QFile file(getTestDataPath("slurm/" + directory + "/slurmdbd.sql.zst"));
    file.open(QIODevice::ReadOnly);
    DeviceStream compressedStream(file, [](std::size_t) {});
    ZstdStream stream(compressedStream);
    QByteArray dump(32 << 20, Qt::Uninitialized);
    dump.resize(qsizetype(stream.read({dump.data(), std::size_t(dump.size())})));
    return dump;
}

QString captureErrorMessage(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace corehours::test
