// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"

#include "model/data/dictionary.h"
#include "model/support/errors.h"

#include <algorithm>

namespace corehours::slurmdbd {
namespace {

constexpr ColumnSpec makeTextColumn(std::string_view name)
{
    return {.name = name, .isText = true};
}

constexpr ColumnSpec makeOptionalNumber(std::string_view name, Protocol firstProtocol = Slurm2011)
{
    return {.name = name, .isOptional = true, .firstProtocol = firstProtocol};
}

constexpr ColumnSpec makeOptionalText(std::string_view name, Protocol firstProtocol = Slurm2011)
{
    return {.name = name, .isText = true, .isOptional = true, .firstProtocol = firstProtocol};
}

// clang-format off
constexpr ColumnSpec jobColumns[] = {
    {"job_db_inx"}, {"mod_time"}, {"id_job"}, {"id_array_job"}, {"id_array_task"}, makeTextColumn("array_task_str"),
    {"array_max_tasks"}, {"het_job_id"}, {"het_job_offset"}, {"id_assoc"}, {"id_qos"}, {"id_user"}, {"id_group"},
    {"state"}, {"exit_code"}, {"time_submit"}, {"time_eligible"}, {"time_start"}, {"time_end"}, {"time_suspended"},
    {"timelimit"}, {"cpus_req"}, {"mem_req"}, {"nodes_alloc"}, makeTextColumn("nodelist"), makeTextColumn("tres_alloc"),
    makeTextColumn("tres_req"), makeTextColumn("account"), makeTextColumn("partition"), makeTextColumn("wckey"),
    makeTextColumn("job_name"), makeTextColumn("derived_es"), makeTextColumn("work_dir"),
    makeOptionalNumber("id_resv"), makeOptionalNumber("state_reason_prev"), makeOptionalNumber("priority"),
    makeOptionalNumber("flags"), makeOptionalText("failed_node", Slurm2302),
    makeOptionalText("admin_comment"), makeOptionalText("submit_line", Slurm2108),
};
constexpr ColumnSpec stepColumns[] = {
    {"job_db_inx"}, {"id_step"}, {"step_het_comp"}, makeTextColumn("step_name"), {"state"}, {"exit_code"}, {"time_start"},
    {"time_end"}, {"time_suspended"}, {"nodes_alloc"}, makeTextColumn("nodelist"), {"task_cnt"}, makeTextColumn("tres_alloc"),
    {"user_sec"}, {"user_usec"}, {"sys_sec"}, {"sys_usec"}, {"consumed_energy"}, makeTextColumn("tres_usage_in_max"),
    makeTextColumn("tres_usage_in_max_nodeid"), makeTextColumn("tres_usage_in_min"), makeTextColumn("tres_usage_in_min_nodeid"),
    makeTextColumn("tres_usage_in_tot"), makeTextColumn("tres_usage_out_max"), makeTextColumn("tres_usage_out_tot"),
};
constexpr ColumnSpec assocColumns[] = {
    {"id_assoc"}, makeTextColumn("user"), makeTextColumn("acct"), makeTextColumn("parent_acct"), {"shares"}, {"deleted"},
    makeOptionalText("partition"), makeOptionalText("qos"), makeOptionalText("delta_qos"),
    makeOptionalText("grp_tres"), makeOptionalText("grp_tres_mins"), makeOptionalText("grp_tres_run_mins"),
    makeOptionalText("grp_jobs"), makeOptionalText("grp_submit_jobs"), makeOptionalText("grp_wall"),
    makeOptionalText("max_tres_pj"), makeOptionalText("max_tres_pn"), makeOptionalText("max_tres_mins_pj"),
    makeOptionalText("max_wall_pj"), makeOptionalText("max_jobs"), makeOptionalText("max_submit_jobs"),
};
constexpr ColumnSpec qosColumns[] = {
    {"id"}, makeTextColumn("name"), makeOptionalNumber("deleted"), makeOptionalText("priority"),
    makeOptionalText("usage_factor"), makeOptionalText("flags"),
    makeOptionalText("grp_tres"), makeOptionalText("grp_tres_mins"), makeOptionalText("grp_tres_run_mins"),
    makeOptionalText("grp_jobs"), makeOptionalText("grp_submit_jobs"), makeOptionalText("grp_wall"),
    makeOptionalText("max_tres_pj"), makeOptionalText("max_tres_pn"), makeOptionalText("max_tres_mins_pj"),
    makeOptionalText("max_wall_duration_per_job"), makeOptionalText("max_jobs_per_user"),
    makeOptionalText("max_submit_jobs_per_user"), makeOptionalText("max_tres_pu"),
    makeOptionalText("max_tres_run_mins_pu"), makeOptionalText("max_tres_pa"), makeOptionalText("max_tres_run_mins_pa"),
    makeOptionalText("max_jobs_pa"), makeOptionalText("max_submit_jobs_pa"),
};
constexpr ColumnSpec reservationColumns[] = {
    {"id_resv"}, makeTextColumn("resv_name"), {"time_start"}, {"time_end"}, {"flags"}, makeTextColumn("tres"),
    makeTextColumn("nodelist"), makeTextColumn("assoclist"), makeOptionalNumber("time_force", Slurm2505),
};
constexpr ColumnSpec eventColumns[] = {
    makeTextColumn("node_name"), {"time_start"}, {"time_end"}, {"state"}, makeTextColumn("tres"), makeTextColumn("cluster_nodes"),
    makeTextColumn("reason"),
};
// clang-format on
constexpr ColumnSpec rollupColumns[] = {{"hourly_rollup"}};
constexpr ColumnSpec tresColumns[] = {{"id"}, makeTextColumn("type"), makeTextColumn("name")};
constexpr ColumnSpec suspensionColumns[] = {{"job_db_inx"}, {"time_start"}, {"time_end"}};
constexpr ColumnSpec dailyUsageColumns[] = {{"time_start"}};
constexpr ColumnSpec clusterColumns[] = {makeTextColumn("name"), {"rpc_version"}};

static_assert(std::size(jobColumns) == job::SubmitLine + 1 && std::size(stepColumns) == step::OutTotal + 1);
static_assert(std::size(assocColumns) == std::size_t(assoc::FirstLimit) + limit::SubmitJobsPerUser + 1);
static_assert(std::size(qosColumns) == std::size_t(qos::FirstLimit) + limit::SubmitJobsPerAccount + 1);

struct TableSpec {
    TableKind kind;
    std::string_view name;
    std::span<const ColumnSpec> columns;
};

constexpr TableSpec tableSpecs[] = {
    {TableKind::Jobs, "_job_table", jobColumns},
    {TableKind::Steps, "_step_table", stepColumns},
    {TableKind::Associations, "_assoc_table", assocColumns},
    {TableKind::Events, "_event_table", eventColumns},
    {TableKind::Reservations, "_resv_table", reservationColumns},
    {TableKind::Suspensions, "_suspend_table", suspensionColumns},
    {TableKind::DailyUsage, "_usage_day_table", dailyUsageColumns},
    {TableKind::Rollups, "_last_ran_table", rollupColumns},
    {TableKind::Tres, "tres_table", tresColumns},
    {TableKind::Qos, "qos_table", qosColumns},
    {TableKind::Clusters, "cluster_table", clusterColumns},
};

} // namespace

std::string_view getTableName(TableKind kind)
{
    return std::ranges::find(tableSpecs, kind, &TableSpec::kind)->name;
}

std::span<const ColumnSpec> getColumnSpecs(TableKind kind)
{
    return std::ranges::find(tableSpecs, kind, &TableSpec::kind)->columns;
}

std::optional<Table> identifyTable(std::string_view database, std::string_view name)
{
    // These would otherwise match `_usage_day_table`.
    constexpr std::string_view ignoredSuffixes[] = {"_assoc_usage_day_table", "_qos_usage_day_table",
                                                    "_wckey_usage_day_table"};
    if (std::ranges::any_of(ignoredSuffixes, [name](std::string_view suffix) { return name.ends_with(suffix); }))
        return std::nullopt;
    for (const TableSpec& spec : tableSpecs) {
        const bool hasCluster = name.size() > spec.name.size();
        if (name.ends_with(spec.name) && hasCluster == spec.name.starts_with('_')) {
            return Table{std::string(database), std::string(name), spec.kind,
                         std::string(name.substr(0, name.size() - spec.name.size()))};
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> mapColumnIndices(const Table& table, const std::vector<std::string>& columnNames)
{
    std::vector<std::size_t> specIndices(columnNames.size(), ignoredColumn);
    const std::span<const ColumnSpec> expectedColumns = getColumnSpecs(table.kind);
    for (std::size_t specIndex = 0; specIndex < expectedColumns.size(); ++specIndex) {
        const auto found = std::find(columnNames.begin(), columnNames.end(), expectedColumns[specIndex].name);
        if (found != columnNames.end()) {
            specIndices[std::size_t(found - columnNames.begin())] = specIndex;
        } else if (!expectedColumns[specIndex].isOptional) {
            throw InputError(QStringLiteral("The table %1 has no column %2, so this is not the accounting database "
                                            "of Slurm 20.11 or later.")
                                 .arg(toQString(table.name), toQString(expectedColumns[specIndex].name)));
        }
    }
    return specIndices;
}

QString getSlurmRelease(unsigned protocol)
{
    constexpr const char* earlyReleases[] = {"20.11", "21.08", "22.05", "23.02", "23.11"};
    if (protocol < Slurm2405)
        return protocol < Slurm2011 ? QString() : QString::fromLatin1(earlyReleases[protocol - Slurm2011]);
    // From 24.05, Slurm is released each May and November.
    const unsigned index = protocol - Slurm2405;
    return QStringLiteral("%1.%2").arg(24 + index / 2).arg(QLatin1StringView(index % 2 == 0 ? "05" : "11"));
}

} // namespace corehours::slurmdbd
