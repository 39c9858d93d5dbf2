// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/jobcomp/jobcomp_record.h"

#include "model/sources/formats/sacct_text/ascii.h"

#include <algorithm>

namespace corehours {
namespace {

struct JobcompKey {
    std::string_view prefix;
    std::string_view JobcompRecord::* member;
};

/// The keys between Name and WorkDir. Their values have no spaces.
constexpr JobcompKey keysAfterName[] = {
    {" JobState=", &JobcompRecord::state},      {" Partition=", &JobcompRecord::partition},
    {" TimeLimit=", &JobcompRecord::timeLimit}, {" StartTime=", &JobcompRecord::start},
    {" EndTime=", &JobcompRecord::end},         {" NodeList=", &JobcompRecord::nodeList},
    {" NodeCnt=", &JobcompRecord::nodeCount},   {" ProcCnt=", &JobcompRecord::cpuCount},
};

/// The keys after SubmitTime's value. Slurm 17.11 to 19.05 write Pack for Het.
constexpr JobcompKey trailingKeys[] = {
    {" EligibleTime=", &JobcompRecord::eligible},      {" ArrayJobId=", &JobcompRecord::arrayJobId},
    {" ArrayTaskId=", &JobcompRecord::arrayTaskId},    {" HetJobId=", &JobcompRecord::hetJobId},
    {" HetJobOffset=", &JobcompRecord::hetJobOffset},  {" PackJobId=", &JobcompRecord::hetJobId},
    {" PackJobOffset=", &JobcompRecord::hetJobOffset},
};

bool consumeKey(std::string_view& text, std::string_view prefix)
{
    const bool isFound = text.starts_with(prefix);
    text.remove_prefix(isFound ? prefix.size() : 0);
    return isFound;
}

/// Removes `prefix` and the value up to the next space from `text`. Returns false if `text` does not start with it.
bool consumeToken(std::string_view& text, std::string_view prefix, std::string_view& value)
{
    if (!consumeKey(text, prefix))
        return false;
    value = text.substr(0, text.find(' '));
    text.remove_prefix(value.size());
    return true;
}

/// Removes the text before `nextPrefix`, and `nextPrefix`, from `text`. Returns false if `text` does not contain it.
bool consumeUpTo(std::string_view& text, std::string_view nextPrefix, std::string_view& value)
{
    const std::size_t offset = text.find(nextPrefix);
    if (offset == std::string_view::npos)
        return false;
    value = text.substr(0, offset);
    text.remove_prefix(offset + nextPrefix.size());
    return true;
}

/// Splits `ines(4101)`, which `name` holds, into `name` and `number`.
void splitNameAndNumber(std::string_view& name, std::string_view& number)
{
    if (const std::size_t offset = name.rfind('('); offset != std::string_view::npos && name.ends_with(')')) {
        number = name.substr(offset + 1, name.size() - offset - 2);
        name = name.substr(0, offset);
    }
}

/// Name ends at the first ` JobState=` that all of keysAfterName follow.
bool consumeNameAndFollowingKeys(std::string_view& text, JobcompRecord& record)
{
    const std::string_view firstPrefix = keysAfterName[0].prefix;
    for (std::size_t offset = text.find(firstPrefix); offset != std::string_view::npos;
         offset = text.find(firstPrefix, offset + 1)) {
        std::string_view remaining = text.substr(offset);
        if (std::ranges::all_of(
                keysAfterName,
                [&](const JobcompKey& key) { return consumeToken(remaining, key.prefix, record.*key.member); }) &&
            consumeKey(remaining, " WorkDir=")) {
            record.name = text.substr(0, offset);
            text = remaining;
            return true;
        }
    }
    return false;
}

/// `text` starts with the value of ReservationName. The names in it may contain spaces.
bool parseKeysAfterWorkDir(std::string_view text, JobcompRecord& record)
{
    std::string_view derivedExitCode;
    const bool hasResources =
        consumeUpTo(text, " Tres=", record.reservation)
            ? consumeUpTo(text, " Account=", record.requestedTres)
            : consumeUpTo(text, " Gres=", record.reservation) && consumeUpTo(text, " Account=", record.gres.emplace());
    if (!hasResources || !consumeUpTo(text, " QOS=", record.account) || !consumeUpTo(text, " WcKey=", record.qos) ||
        !consumeUpTo(text, " Cluster=", record.wckey) || !consumeUpTo(text, " SubmitTime=", record.cluster) ||
        !consumeToken(text, "", record.submit))
        return false;
    for (const JobcompKey& key : trailingKeys)
        consumeToken(text, key.prefix, record.*key.member);
    return consumeToken(text, " DerivedExitCode=", derivedExitCode) &&
           consumeToken(text, " ExitCode=", record.exitCode) && record.exitCode.contains(':');
}

} // namespace

bool isJobcompRecordStart(std::string_view line)
{
    std::string_view jobId;
    return consumeToken(line, "JobId=", jobId) && line.starts_with(" UserId=");
}

std::optional<JobcompRecord> parseJobcompRecord(std::string_view text)
{
    JobcompRecord record;
    if (!consumeToken(text, "JobId=", record.jobId) || !consumeKey(text, " UserId=") ||
        !consumeUpTo(text, " GroupId=", record.user) || !consumeUpTo(text, " Name=", record.group) ||
        !consumeNameAndFollowingKeys(text, record))
        return std::nullopt;
    splitNameAndNumber(record.user, record.uid);
    splitNameAndNumber(record.group, record.gid);

    constexpr std::string_view reservationPrefix = " ReservationName=";
    const std::size_t offset = text.rfind(reservationPrefix);
    record.workDir = sacct::trimWhitespace(text.substr(0, offset == std::string_view::npos ? text.find('\n') : offset));
    if (offset != std::string_view::npos &&
        !parseKeysAfterWorkDir(text.substr(offset + reservationPrefix.size()), record))
        return std::nullopt;
    return record;
}

} // namespace corehours
