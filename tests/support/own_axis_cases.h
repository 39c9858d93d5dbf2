// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTest>

namespace corehours::test {

/// Three jobs that differ in user, account, state and node. Ada's has 8 CPU hours, of which she used 4.
inline constexpr char threeGroupJobs[] =
    "JobID|User|Account|State|Submit|Start|End|Elapsed|AllocCPUS|NodeList|TotalCPU\n"
    "1|ada|astro|COMPLETED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T03:00:00|02:00:00|4|n1|04:00:00\n"
    "2|benedict|botany|FAILED|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T04:00:00|03:00:00|8|n2|06:00:00\n"
    "3|cynthia|chemistry|TIMEOUT|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T02:00:00|01:00:00|2|n3|01:00:00\n";

/// Adds a Qt Test data row for each chart with a dimension on its axis. The filter `key=value` keeps Ada's job of
/// `threeGroupJobs`, for which the chart's data has `expectedValue` in `column`.
inline void addOwnAxisRows()
{
    for (const char* name : {"page", "key", "value", "column"})
        QTest::addColumn<QString>(name);
    QTest::addColumn<double>("expectedValue");
    const auto addRow = [](const char* chartId, const char* page, const char* key, const char* value,
                           const char* column, double expectedValue) {
        QTest::newRow(chartId) << page << key << value << column << expectedValue;
    };
    addRow("top-accounts", "Overview", "account", "astro", "cpu_hours", 8);
    addRow("top-users", "Overview", "user", "ada", "cpu_hours", 8);
    addRow("job-outcomes", "Overview", "state", "COMPLETED", "jobs", 1);
    addRow("usage-by-account", "Users", "account", "astro", "cpu_hours", 8);
    addRow("usage-by-user", "Users", "user", "ada", "cpu_hours", 8);
    addRow("user-efficiency", "Efficiency", "user", "ada", "used_hours", 4);
    addRow("unused-by-user", "Efficiency", "user", "ada", "unused_hours", 4);
    addRow("node-usage", "Nodes", "node", "n1", "cpu_hours", 8);
    addRow("ledger-by-account", "Findings", "account", "astro", "cpu_unused_hours", 4);
    addRow("ledger-by-user", "Findings", "user", "ada", "cpu_unused_hours", 4);
}

} // namespace corehours::test
