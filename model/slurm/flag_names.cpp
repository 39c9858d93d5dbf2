// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/flag_names.h"

#include <span>

namespace corehours {
namespace {

struct FlagName {
    int bitIndex;
    const char* name;
};

// clang-format off
constexpr FlagName reservationFlagNames[] = {
    {0, "MAINT"}, {1, "NO_MAINT"}, {25, "FLEX"}, {14, "OVERLAP"}, {6, "IGNORE_JOBS"}, {35, "HOURLY"}, {36, "NO_HOURLY"},
    {2, "DAILY"}, {3, "NO_DAILY"}, {21, "WEEKDAY"}, {23, "WEEKEND"}, {4, "WEEKLY"}, {5, "NO_WEEKLY"}, {15, "SPEC_NODES"},
    {19, "ALL_NODES"}, {8, "ANY_NODES"}, {9, "NO_ANY_NODES"}, {10, "STATIC"}, {11, "NO_STATIC"}, {12, "PART_NODES"},
    {13, "NO_PART_NODES"}, {16, "FIRST_CORES"}, {17, "TIME_FLOAT"}, {18, "REPLACE"}, {30, "REPLACE_DOWN"},
    {20, "PURGE_COMP"}, {29, "NO_HOLD_JOBS_AFTER_END"}, {32, "MAGNETIC"}, {33, "NO_MAGNETIC"}, {39, "USER_DELETE"},
    {40, "NO_USER_DELETE"}, {42, "FORCE_START"},
};
constexpr FlagName qosFlagNames[] = {
    {6, "DenyOnLimit"}, {3, "EnforceUsageThreshold"}, {0, "PartitionMinNodes"}, {1, "PartitionMaxNodes"},
    {2, "PartitionTimeLimit"}, {5, "RequiresReservation"}, {7, "OverPartQOS"}, {4, "NoReserve"}, {8, "NoDecay"},
    {10, "Relative"}, {9, "UsageFactorSafe"},
};
// clang-format on

QStringList decodeFlagMask(std::uint64_t mask, std::span<const FlagName> flags)
{
    QStringList names;
    for (const FlagName& flag : flags) {
        if ((mask >> flag.bitIndex & 1) != 0)
            names << QString::fromLatin1(flag.name);
    }
    return names;
}

} // namespace

std::string formatJobFlags(std::uint64_t mask)
{
    std::string text = (mask & SchedNotSet) != 0     ? "SchedNotSet"
                       : (mask & SchedSubmit) != 0   ? "SchedSubmit"
                       : (mask & SchedMain) != 0     ? "SchedMain"
                       : (mask & SchedBackfill) != 0 ? "SchedBackfill"
                                                     : "";
    if ((mask & StartReceived) != 0)
        text += text.empty() ? "StartReceived" : ",StartReceived";
    return text;
}

QStringList decodeReservationFlags(std::uint64_t mask)
{
    return decodeFlagMask(mask, reservationFlagNames);
}

QStringList decodeQosFlags(std::uint64_t mask)
{
    return decodeFlagMask(mask, qosFlagNames);
}

} // namespace corehours
