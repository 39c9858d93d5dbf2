// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/records.h"

#include <cstddef>

namespace corehours {
namespace {

auto makeRowReader(Row row)
{
    return [row](const ColumnDescriptor&, auto& field, const auto& column) { field = column[row]; };
}

auto makeRowWriter(Row row)
{
    return [row](const ColumnDescriptor&, const auto& field, auto& column) { column.set(row, field); };
}

/// Returns a visitor that appends one field of all `records` to its column, given that field of the first record.
template <class Record>
auto makeFieldAppender(std::span<const Record> records)
{
    return [records]<class T>(const ColumnDescriptor&, const T& firstField, Column<T>& column) {
        const char* const first = reinterpret_cast<const char*>(&firstField);
        column.appendUnbuffered(records.size(), [first](std::size_t index) {
            T value;
            std::memcpy(&value, first + index * sizeof(Record), sizeof value);
            return value;
        });
    };
}

// This many records stay in the L1 cache while each field is visited.
constexpr std::size_t recordsPerBatch = 128;

template <class Record, class Append>
void forEachRecordBatch(std::span<const Record> records, Append append)
{
    for (std::size_t first = 0; first < records.size(); first += recordsPerBatch)
        append(records.subspan(first, std::min(recordsPerBatch, records.size() - first)));
}

} // namespace

Run RunColumns::getRecord(Row row) const
{
    Run record;
    forEachRunField(makeRowReader(row), record, *this);
    return record;
}

void RunColumns::set(Row row, const Run& record)
{
    forEachRunField(makeRowWriter(row), record, *this);
}

void RunColumns::append(std::span<const Run> records)
{
    forEachRecordBatch(records,
                       [this](auto batch) { forEachRunField(makeFieldAppender(batch), batch.front(), *this); });
}

Step StepColumns::getRecord(Row row) const
{
    Step record;
    forEachStepField(makeRowReader(row), record, *this);
    return record;
}

void StepColumns::set(Row row, const Step& record)
{
    forEachStepField(makeRowWriter(row), record, *this);
}

void StepColumns::append(std::span<const Step> records)
{
    forEachRecordBatch(records,
                       [this](auto batch) { forEachStepField(makeFieldAppender(batch), batch.front(), *this); });
}

} // namespace corehours
