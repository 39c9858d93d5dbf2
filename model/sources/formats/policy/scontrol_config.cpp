// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/config_parameters.h"
#include "model/sources/formats/nodes/cluster_file_text.h"
#include "model/sources/formats/nodes/scontrol_records.h"
#include "model/sources/formats/policy/config_entries.h"
#include "model/sources/formats/policy/policy_files.h"
#include "model/support/errors.h"

#include <QRegularExpression>

namespace corehours {

bool isScontrolConfig(std::string_view head)
{
    // slurm.conf has the same keys, but never SLURM_VERSION, and rarely spaces around `=`.
    static const QRegularExpression linePattern(
        QStringLiteral(R"((*ANYCRLF)(?im)^\h*+(Configuration data as of |SLURM_VERSION\h*+=|)"
                       R"((PriorityType|PriorityDecayHalfLife|SchedulerType|ClusterName)\h{2,}+=\h))"));
    static const QRegularExpression confLinePattern(QStringLiteral(R"((*ANYCRLF)(?im)^\h*+(Node|Partition)Name\h*+=)"));
    const QString text = toQString(head);
    return linePattern.match(text).hasMatch() && !confLinePattern.match(text).hasMatch();
}

void readScontrolConfig(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("scontrol show config");
    QHash<QString, QString> settings;
    for (const QString& line : readClusterLines(bytes, source)) {
        const QString key = line.section('=', 0, 0).trimmed().toLower(), value = line.section('=', 1).trimmed();
        if (key == "clustername" && settings.value(key, value) != value)
            throw InputError(QStringLiteral("it holds the configurations of two clusters, %1 and %2. Save each in a "
                                            "file of its own.")
                                 .arg(settings[key], value));
        // The sections of plugins follow the controller's, and may repeat a key.
        if (line.contains('=') && !settings.contains(key))
            settings.insert(key, value);
    }
    source.slurmRelease = extractSlurmRelease(settings.value("slurm_version"));
    addConfigEntries(settings, settings.value("clustername", context.options.cluster), {}, context.builder.metadata());
}

bool isScontrolPartitions(std::string_view head)
{
    static const QRegularExpression namePattern(QStringLiteral(R"((*ANYCRLF)(?m)^\h*PartitionName=)"));
    return head.contains("TotalCPUs=") && namePattern.match(toQString(head)).hasMatch();
}

void readScontrolPartitions(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("scontrol show partition");
    forEachScontrolRecord(
        readClusterLines(bytes, source), u"PartitionName=", [&](const ScontrolFields& fields, const QString& location) {
            const QString partition = fields.value("PartitionName");
            if (partition.isEmpty())
                source.addNote(ImportNote::Severity::Skipped, "PartitionName is empty", location);
            else
                addConfigEntries(fields, context.options.cluster, partition, context.builder.metadata());
        });
}

bool isSlurmVersion(std::string_view head)
{
    static const QRegularExpression versionPattern(QStringLiteral(R"((?i)\A\s*+slurm[\w-]*+\h++\d\d\.\d\d\S*+\s*+\z)"));
    return head.size() < 256 && versionPattern.match(toQString(head)).hasMatch();
}

void readSlurmVersion(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacct --version");
    source.slurmRelease = extractSlurmRelease(QString::fromUtf8(readClusterFile(bytes)));
}

} // namespace corehours
