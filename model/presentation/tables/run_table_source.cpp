// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/run_table_source.h"

#include "model/query/selection.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

const Field* findScopedColumn(const QString& key)
{
    const std::vector<Field>& columns = getScopedColumns();
    const auto found =
        std::find_if(columns.begin(), columns.end(), [&](const Field& field) { return field.key == key; });
    return found == columns.end() ? nullptr : &*found;
}

ResultColumn readRunColumn(const QueryContext& context, std::span<const Row> rows, const QString& key)
{
    if (const Field* field = findScopedColumn(key))
        return {key, field->title, field->unit, readRunValues(context, *field, rows)};
    return std::move(buildRunTable(context, rows, {key}).columns.front());
}

} // namespace

QStringList getDefaultRunColumns()
{
    return {"job_id",    "job_name",       "user",           "account",    "state",      "start",     "elapsed",
            "cpu_hours", "cpu_efficiency", "mem_efficiency", "alloc_cpus", "alloc_gpus", "partition", "wait"};
}

const std::vector<Field>& getScopedColumns()
{
    static const std::vector<Field> columns = [] {
        std::vector<Field> fields;
        for (const char* key : {"cpu_hours", "cpu_used_hours", "gpu_hours", "mem_gb_hours"}) {
            const Field& baseField = getField(key);
            fields.push_back({baseField.key + "_in_scope", baseField.title + " here", baseField.unit,
                              "The part of the run's " + baseField.title +
                                  " that lies in the date range and on the chosen nodes, a run being split equally "
                                  "over its nodes.",
                              baseField.requiredInputs, baseField.readNumbers});
        }
        return fields;
    }();
    return columns;
}

bool isScopedColumn(const Field& field)
{
    return findScopedColumn(field.key) != nullptr;
}

bool isJobIdColumn(const Field& field)
{
    return field.key == "job_id";
}

bool hasNodeFilter(const ViewState& view)
{
    return std::any_of(view.filters.begin(), view.filters.end(),
                       [](const Filter& filter) { return filter.key == "node"; });
}

const Field& getRunColumn(const QString& key)
{
    if (const Field* scopedField = findScopedColumn(key))
        return *scopedField;
    return getFieldWithRole(key, &Field::isColumn, "a column of the job table");
}

std::vector<double> readRunValues(const QueryContext& context, const Field& field, std::span<const Row> rows)
{
    std::vector<double> numbers(rows.size());
    field.readNumbers(context.engine, rows, numbers.data());
    if (isScopedColumn(field)) {
        const std::vector<double> shares = computeSelectedShares(context, rows);
        std::transform(numbers.begin(), numbers.end(), shares.begin(), numbers.begin(), std::multiplies());
    }
    return numbers;
}

TableSource makeRunTableSource(std::shared_ptr<const QueryEngine> engine, const ViewState& view, SharedRows rows,
                               const QStringList& columns)
{
    const std::size_t rowCount = rows->size();
    const auto readRows = [engine = std::move(engine), view, rows = std::move(rows), columns](std::size_t first,
                                                                                              std::size_t count) {
        const QueryContext context{*engine, view};
        ResultTable table;
        for (const QString& key : columns)
            table.columns.push_back(readRunColumn(context, std::span(*rows).subspan(first, count), key));
        return table;
    };
    return {rowCount, readRows, view.zone};
}

} // namespace corehours
