// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/job_id.h"

#include "model/slurm/fast_parsers.h"

#include <charconv>

namespace corehours {
namespace {

constexpr std::string_view specialStepNames[] = {"batch", "extern", "interactive"};

bool consumeIdNumber(std::string_view& text, Count& number)
{
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(std::size_t(result.ptr - text.data()));
    return result.ec == std::errc();
}

bool consumeIdSeparator(std::string_view& text, char separator)
{
    const bool found = text.starts_with(separator);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

/// Parses `text`, the part of a step id after the dot, into `id`.
bool parseStepSuffix(std::string_view text, JobId& id)
{
    id.isStep = true;
    const bool isTruncated = text.ends_with('+');
    if (Count number = 0; consumeIdNumber(text, number)) {
        if (isTruncated)
            return true;
        id.step = narrowOrUnknown<StepId>(std::uint64_t(firstNumberedStep) + number);
        return text.empty() ||
               (consumeIdSeparator(text, '+') && consumeIdNumber(text, id.stepComponent) && text.empty());
    }
    text.remove_suffix(isTruncated ? 1 : 0);
    for (StepId step = 0; step < firstNumberedStep && !text.empty(); ++step) {
        const std::string_view name =
            isTruncated ? specialStepNames[step].substr(0, text.size()) : specialStepNames[step];
        if (std::ranges::equal(text, name, [](char a, char b) { return (a | 0x20) == b; })) {
            id.step = step;
            return true;
        }
    }
    return isTruncated || text == "TBD";
}

} // namespace

[[gnu::flatten]] std::optional<JobId> parseJobId(std::string_view text)
{
    JobId id;
    if (text.empty())
        return id;
    if (const std::uint64_t number = parseIntegerFast(text); number < unknown<Count>) {
        id.kind = IdKind::Plain;
        id.number = Count(number);
        return id;
    }
    if (!consumeIdNumber(text, id.number))
        return std::nullopt;
    if (text.ends_with('+') && !text.contains('.') && !text.starts_with("_["))
        return JobId();

    id.kind = IdKind::Plain;
    if (text.starts_with("_[")) {
        id.kind = IdKind::PendingArrayTasks;
        const std::size_t closeIndex = text.find(']');
        if (closeIndex == std::string_view::npos && !text.ends_with('+') && !text.ends_with("..."))
            return std::nullopt;
        id.taskList = text.substr(0, closeIndex).substr(2);
        text.remove_prefix(closeIndex == std::string_view::npos ? text.size() : closeIndex + 1);
    } else if (text.starts_with('_') || text.starts_with('+')) {
        id.kind = text.front() == '_' ? IdKind::ArrayTask : IdKind::Component;
        text.remove_prefix(1);
        if (!consumeIdNumber(text, id.index))
            return std::nullopt;
    }
    if (text.empty() || (consumeIdSeparator(text, '.') && parseStepSuffix(text, id)))
        return id;
    return std::nullopt;
}

std::string formatStepId(StepId step)
{
    if (!isKnown(step))
        return "?";
    return step < firstNumberedStep ? std::string(specialStepNames[step]) : std::to_string(step - firstNumberedStep);
}

std::vector<TaskRange> parseTaskList(std::string_view list)
{
    std::vector<TaskRange> ranges;
    do {
        TaskRange range;
        if (!consumeIdNumber(list, range.first))
            break;
        range.last = range.first;
        if (consumeIdSeparator(list, '-') && !consumeIdNumber(list, range.last))
            break;
        if (consumeIdSeparator(list, ':') && !consumeIdNumber(list, range.stride))
            break;
        const bool isTruncated = list.starts_with('+') || list.starts_with('.');
        if (isTruncated || range.last < range.first || range.last >= maxArrayTasks || range.stride == 0)
            break;
        ranges.push_back(range);
    } while (consumeIdSeparator(list, ','));
    return ranges;
}

std::string convertMaskToTaskList(std::string_view mask, Count throttle)
{
    if (!mask.starts_with("0x"))
        return std::string(mask);
    mask.remove_prefix(2);
    const auto containsTask = [mask](std::size_t task) {
        if (task / 4 >= mask.size())
            return false;
        const char* const digit = &mask[mask.size() - 1 - task / 4];
        unsigned bits = 0;
        std::from_chars(digit, digit + 1, bits, 16);
        return (bits >> task % 4 & 1) != 0;
    };

    std::string list;
    for (std::size_t task = 0; task < mask.size() * 4; ++task) {
        if (!containsTask(task))
            continue;
        list += (list.empty() ? "" : ",") + std::to_string(task);
        const std::size_t first = task;
        while (containsTask(task + 1))
            ++task;
        if (task > first)
            list += '-' + std::to_string(task);
    }
    return valueOr(throttle, 0) > 0 ? list + '%' + std::to_string(throttle) : list;
}

} // namespace corehours
