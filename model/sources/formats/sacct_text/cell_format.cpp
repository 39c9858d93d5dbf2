// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/cell_format.h"

#include "model/slurm/job_id.h"
#include "model/slurm/values.h"

namespace corehours::sacct {

bool matchesFormat(ValueFormat format, std::string_view cell, DateOrder dateOrder)
{
    switch (format) {
    case ValueFormat::Id:
        return parseJobId(cell).has_value();
    case ValueFormat::State:
        return isPlausibleState(cell);
    case ValueFormat::Time:
        return parseTimestamp(cell, dateOrder).has_value();
    case ValueFormat::Duration:
        return parseDuration(cell).has_value();
    case ValueFormat::Seconds:
    case ValueFormat::Integer:
        return parseInteger(cell).has_value();
    case ValueFormat::TimeLimit:
        return parseTimeLimit(cell).has_value();
    case ValueFormat::ScaledNumber:
    case ValueFormat::Energy:
        return parseScaled(cell).has_value();
    case ValueFormat::Memory:
        return parseMemoryRequest(cell).has_value();
    case ValueFormat::ExitCode:
        return parseExitCode(cell).has_value();
    case ValueFormat::Tres:
        return isPlausibleTres(cell);
    case ValueFormat::Empty:
        return cell.empty();
    default:
        return true;
    }
}

const char* describeValueFormat(ValueFormat format)
{
    switch (format) {
    case ValueFormat::Id:
        return "a job id";
    case ValueFormat::State:
        return "a state";
    case ValueFormat::Time:
        return "a date and time";
    case ValueFormat::Duration:
    case ValueFormat::TimeLimit:
        return "a duration";
    case ValueFormat::Memory:
        return "a size";
    case ValueFormat::ExitCode:
        return "an exit code";
    case ValueFormat::Tres:
        return "a TRES list";
    default:
        return "a number";
    }
}

} // namespace corehours::sacct
