// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/dictionary.h"
#include "model/sources/formats/demo/demo_workload.h"
#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"
#include "model/support/errors.h"
#include "tests/bench/writers.h"

#include <QFile>
#include <QRegularExpression>

#include <unordered_map>

namespace corehours::bench {
namespace {

constexpr std::array<std::string_view, 3> qosNames{"normal", "high", "low"};

/// An SQL literal: a number, or a string that needs no escaping.
struct SqlValue {
    SqlValue(std::integral auto number) : literal(std::to_string(number)) {}
    SqlValue(const std::convertible_to<std::string_view> auto& text) : literal(concat("'", text, "'")) {}

    std::string literal;
};

/// Writes one table as mariadb-dump does. Its definition comes from the template dump, so rows are as wide as real
/// ones.
class DumpTable {
public:
    DumpTable(const QString& templateDump, const QString& templateTableName)
        : m_name(QString(templateTableName).replace("lab_", toQString(demo::clusterName) + '_').toStdString())
    {
        const QString body = templateDump.section("CREATE TABLE `" + templateTableName + '`', 1).section(";\n", 0, 0);
        if (body.isEmpty())
            throw InputError("The template dump has no table " + templateTableName);
        static const QRegularExpression columnPattern(R"(\n  `(\w+)` (\w+)(?:.* DEFAULT ('[^']*'|[^ ,]+))?)");
        for (const QRegularExpressionMatch& match : columnPattern.globalMatch(body)) {
            m_columnIndexes[match.captured(1).toStdString()] = m_defaults.size();
            const QString emptyLiteral = match.captured(2).contains("int") ? "0" : "''";
            m_defaults.push_back((match.hasCaptured(3) ? match.captured(3) : emptyLiteral).toStdString());
        }
        writeStdout(concat("CREATE TABLE `", m_name, "`", body.toStdString(), ";\n"));
    }

    void addRow(std::initializer_list<std::pair<const char*, SqlValue>> values)
    {
        std::vector<std::string_view> cells(m_defaults.begin(), m_defaults.end());
        for (const auto& [name, value] : values)
            cells[m_columnIndexes.at(name)] = value.literal;
        m_statement += m_statement.empty() ? concat("INSERT INTO `", m_name, "` VALUES\n(") : ",\n(";
        for (const std::string_view cell : cells)
            m_statement.append(cell).append(",");
        m_statement.back() = ')';
        if (m_statement.size() > 1'000'000)
            endStatement();
    }

    void endStatement()
    {
        if (!m_statement.empty())
            writeStdout(m_statement + ";\n");
        m_statement.clear();
    }

private:
    std::string m_name, m_statement;
    std::unordered_map<std::string, std::size_t> m_columnIndexes;
    std::vector<std::string> m_defaults;
};

std::string formatTresById(const std::vector<TresAmount>& list)
{
    std::string text;
    for (const TresAmount& tres : list)
        text += concat(text.empty() ? "" : ",", tres.id, "=", tres.count);
    return text;
}

void dumpJobs(std::uint64_t jobCount, DumpTable table)
{
    demo::Workload workload(jobCount);
    for (std::uint64_t key = 1; const std::optional<demo::SimulatedRun> job = workload.generateNextJob(); ++key) {
        const std::string tres = formatTresById(computeAllocatedTres(*job, job->nodeCount, true));
        const demo::User& user = *job->user;
        table.addRow({{"job_db_inx", key},
                      {"mod_time", valueOr(job->end, workload.cluster().period.to)},
                      {"account", user.group->account},
                      {"cpus_req", job->nodeCount * job->cpusPerNode},
                      {"exit_code", job->state == demo::State::OutOfMemory ? 253 : demo::getExitCode(job->state)},
                      {"job_name", concat(job->application->name, "_", job->nameSuffix)},
                      {"id_assoc", user.uid},
                      {"id_array_job", valueOr(job->arrayId, 0)},
                      {"id_array_task", valueOr(job->arrayTask, slurmdbd::noValue32)},
                      {"id_job", job->rawId},
                      {"id_qos", std::ranges::find(qosNames, job->qos) - qosNames.begin() + 1},
                      {"id_user", user.uid},
                      {"id_group", user.uid},
                      {"het_job_offset", slurmdbd::noValue32},
                      {"mem_req", job->memoryPerNode},
                      {"nodelist", formatJobHosts(workload.cluster(), *job, job->nodeCount)},
                      {"nodes_alloc", job->hasStarted() ? job->nodeCount : 0},
                      {"partition", job->nodeType().partition},
                      {"state", int(job->state)},
                      {"timelimit", job->timeLimit / 60},
                      {"time_submit", job->submit},
                      {"time_eligible", job->eligible},
                      {"time_start", valueOr(job->start, 0)},
                      {"time_end", valueOr(job->end, 0)},
                      {"work_dir", "/home/" + user.name},
                      {"tres_alloc", job->hasStarted() ? tres : ""},
                      {"tres_req", tres}});
    }
    table.endStatement();
}

void dumpSteps(std::uint64_t jobCount, DumpTable table)
{
    demo::Workload workload(jobCount);
    std::vector<demo::JobStep> steps;
    for (std::uint64_t key = 1; const std::optional<demo::SimulatedRun> job = workload.generateNextJob(); ++key) {
        demo::generateSteps(*job, steps);
        for (const demo::JobStep& step : steps) {
            const std::string taskUsage = formatTresById(computeUsageTres(step, 1));
            table.addRow(
                {{"job_db_inx", key},
                 {"exit_code", step.state == demo::State::OutOfMemory ? 253 : step.exitCode},
                 {"id_step", step.id < firstNumberedStep ? int(step.id) - 5 : int(step.id - firstNumberedStep)},
                 {"nodelist", formatJobHosts(workload.cluster(), *job, step.nodeCount)},
                 {"nodes_alloc", step.nodeCount},
                 {"state", int(step.state)},
                 {"step_name", step.name},
                 {"task_cnt", step.taskCount},
                 {"time_start", step.start},
                 {"time_end", valueOr(step.end, 0)},
                 {"user_sec", step.cpuTime / microsPerSecond},
                 {"user_usec", step.cpuTime % microsPerSecond},
                 {"tres_alloc", formatTresById(computeAllocatedTres(*job, step.nodeCount, step.id == externStep))},
                 {"tres_usage_in_ave", taskUsage},
                 {"tres_usage_in_max", taskUsage},
                 {"tres_usage_in_min", taskUsage},
                 {"tres_usage_in_tot", formatTresById(computeUsageTres(step, step.taskCount))}});
        }
    }
    table.endStatement();
}

void dumpAssociations(const demo::Cluster& cluster, DumpTable table)
{
    Count id = 0;
    for (const Association& association : cluster.buildMetadata().associations) {
        if (association.user.isEmpty()) {
            table.addRow({{"id_assoc", ++id},
                          {"acct", association.account.toStdString()},
                          {"parent_acct", association.parent.toStdString()}});
        }
    }
    for (const demo::User& user : cluster.users)
        table.addRow({{"id_assoc", user.uid}, {"user", user.name}, {"acct", user.group->account}});
    table.endStatement();
}

} // namespace

void writeDump(std::uint64_t jobCount, const QString& templateDumpPath)
{
    QFile file(templateDumpPath);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("Cannot read " + templateDumpPath);
    const QString templateDump = QString::fromUtf8(file.readAll());

    writeStdout("-- MariaDB dump\nSET UNIQUE_CHECKS=0;\n");
    dumpAssociations(demo::Workload(jobCount).cluster(), {templateDump, "lab_assoc_table"});
    dumpJobs(jobCount, {templateDump, "lab_job_table"});
    dumpSteps(jobCount, {templateDump, "lab_step_table"});

    DumpTable qos(templateDump, "qos_table");
    for (std::size_t index = 0; index < qosNames.size(); ++index)
        qos.addRow({{"id", index + 1}, {"name", qosNames[index]}});
    qos.endStatement();
    DumpTable tres(templateDump, "tres_table");
    for (const TresAmount& tresType : getDemoTresTypes())
        tres.addRow({{"id", tresType.id}, {"type", tresType.type}, {"name", tresType.name}});
    tres.endStatement();
    writeStdout("\n-- Dump completed\n");
}

void writeSelects()
{
    for (const auto& [kind, suffix] :
         {std::pair(slurmdbd::TableKind::Jobs, "_job_table"), std::pair(slurmdbd::TableKind::Steps, "_step_table")}) {
        std::string columns;
        for (const slurmdbd::ColumnSpec& column : slurmdbd::getColumnSpecs(kind))
            columns += concat(columns.empty() ? "`" : ", `", column.name, "`");
        writeStdout(concat("SELECT ", columns, " FROM `", demo::clusterName, suffix, "`;\n"));
    }
}

} // namespace corehours::bench
