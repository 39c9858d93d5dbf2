// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/sources/slurmdbd/sql_fixtures.h"

#include <QByteArrayList>

namespace corehours::test {
namespace {

QByteArray makeInsertStatement(const QByteArray& table, SqlValues values, const SqlValues& overrides)
{
    values.insert(overrides);
    return "INSERT INTO `" + table + "` (" + values.keys().join(", ") + ") VALUES (" + values.values().join(",") +
           ");\n";
}

SqlValues makeDefaultSqlValues(const QByteArray& numericColumns, const QByteArray& textColumns)
{
    SqlValues values;
    for (const QByteArray& name : numericColumns.split(' '))
        values[name] = "0";
    for (const QByteArray& name : textColumns.split(' '))
        values[name] = "''";
    return values;
}

} // namespace

QByteArray makeJobInsert(const SqlValues& overrides)
{
    SqlValues values =
        makeDefaultSqlValues("mod_time id_array_job id_array_task array_max_tasks het_job_id het_job_offset "
                             "id_assoc id_qos id_group exit_code time_eligible time_suspended timelimit mem_req",
                             "array_task_str account partition wckey job_name derived_es work_dir tres_req");
    values.insert({{"job_db_inx", "1"},
                   {"id_job", "7"},
                   {"id_user", "5012"},
                   {"state", "3"},
                   {"cpus_req", "4"},
                   {"time_submit", "1000"},
                   {"time_start", "2000"},
                   {"time_end", "3000"},
                   {"nodes_alloc", "1"},
                   {"nodelist", "'n1'"},
                   {"tres_alloc", "'1=4,4=1'"}});
    return makeInsertStatement("north-2_job_table", values, overrides);
}

QByteArray makeStepInsert(const SqlValues& overrides)
{
    SqlValues values = makeDefaultSqlValues(
        "exit_code time_suspended user_sec user_usec sys_sec sys_usec consumed_energy id_step",
        "step_name tres_alloc tres_usage_in_max tres_usage_in_max_nodeid tres_usage_in_min tres_usage_in_min_nodeid "
        "tres_usage_in_tot tres_usage_out_max tres_usage_out_tot");
    values.insert({{"job_db_inx", "1"},
                   {"step_het_comp", "4294967294"},
                   {"state", "3"},
                   {"time_start", "2000"},
                   {"time_end", "3000"},
                   {"nodes_alloc", "1"},
                   {"nodelist", "'n1'"},
                   {"task_cnt", "1"}});
    return makeInsertStatement("north-2_step_table", values, overrides);
}

} // namespace corehours::test
