// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/job_state.h"

#include <algorithm>

namespace corehours {
namespace {

struct StateName {
    std::string_view name;
    std::string_view abbreviation;
    std::uint32_t number;
};

constexpr std::uint32_t baseStateMask = 0xff;

// The last three are flags, stored alone: masking would make them PENDING.
constexpr StateName stateNames[] = {
    {"PENDING", "PD", 0},     {"RUNNING", "R", 1},      {"SUSPENDED", "S", 2},     {"COMPLETED", "CD", 3},
    {"CANCELLED", "CA", 4},   {"FAILED", "F", 5},       {"TIMEOUT", "TO", 6},      {"NODE_FAIL", "NF", 7},
    {"PREEMPTED", "PR", 8},   {"BOOT_FAIL", "BF", 9},   {"DEADLINE", "DL", 10},    {"OUT_OF_MEMORY", "OOM", 11},
    {"REQUEUED", "RQ", 1024}, {"RESIZING", "RS", 8192}, {"REVOKED", "RV", 524288},
};

} // namespace

std::string canonicalizeState(std::string_view text)
{
    std::string token(text.substr(0, text.find(' ')));
    for (char& c : token)
        c = c >= 'a' && c <= 'z' ? char(c & ~0x20) : c;
    const bool isTruncated = token.ends_with('+');
    if (isTruncated)
        token.pop_back();

    const auto matches = [&](const StateName& state) {
        return isTruncated ? state.name.starts_with(token) : state.name == token || state.abbreviation == token;
    };
    if (std::ranges::count_if(stateNames, matches) == 1)
        return std::string(std::ranges::find_if(stateNames, matches)->name);
    return std::string(text);
}

bool isRecognizedState(std::string_view canonical)
{
    return std::ranges::contains(stateNames, canonical, &StateName::name);
}

std::string decodeStateNumber(std::uint32_t state)
{
    std::string_view name;
    for (const StateName& entry : stateNames) {
        if (entry.number > baseStateMask ? (state & entry.number) != 0 : (state & baseStateMask) == entry.number)
            name = entry.name;
    }
    return name.empty() ? "STATE_" + std::to_string(state) : std::string(name);
}

bool isUnfinishedState(std::string_view canonical)
{
    return canonical == "PENDING" || canonical == "RUNNING" || canonical == "SUSPENDED";
}

bool isFailureState(std::string_view canonical)
{
    return canonical == "FAILED" || canonical == "TIMEOUT" || canonical == "OUT_OF_MEMORY" ||
           canonical == "NODE_FAIL" || canonical == "BOOT_FAIL";
}

bool isEarlyEndState(std::string_view canonical)
{
    return isFailureState(canonical) || canonical == "PREEMPTED" || canonical == "REQUEUED";
}

} // namespace corehours
