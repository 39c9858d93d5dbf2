// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dictionary.h"

#include <algorithm>
#include <array>

namespace corehours {

// DICTIONARY(member, stored name). Stored names are file format: never change one.
#define COREHOURS_DICTIONARIES(DICTIONARY)                                                                             \
    DICTIONARY(cluster, "cluster")                                                                                     \
    DICTIONARY(user, "user")                                                                                           \
    DICTIONARY(group, "group")                                                                                         \
    DICTIONARY(account, "account")                                                                                     \
    DICTIONARY(partition, "partition")                                                                                 \
    DICTIONARY(qos, "qos")                                                                                             \
    DICTIONARY(wckey, "wckey")                                                                                         \
    DICTIONARY(state, "state") /* canonical names, of runs and steps */                                                \
    DICTIONARY(jobName, "jobName")                                                                                     \
    DICTIONARY(stepName, "stepName")                                                                                   \
    DICTIONARY(comment, "comment")                                                                                     \
    DICTIONARY(workDir, "workDir")                                                                                     \
    DICTIONARY(submitLine, "submitLine")                                                                               \
    DICTIONARY(reservation, "reservation")                                                                             \
    DICTIONARY(reason, "reason")           /* sacct's name, such as `QOSMaxJobsPerUserLimit` */                        \
    DICTIONARY(flags, "flags")             /* in sacct's format: `SchedBackfill,StartReceived` */                      \
    DICTIONARY(suspensions, "suspensions") /* intervals in seconds from Start: `120-300,900-960` */                    \
    DICTIONARY(jobstats, "jobstats")       /* see formatJobstatsRecord() */                                            \
    DICTIONARY(idText, "idText")           /* the task list of a pending array, or a truncated id */                   \
    DICTIONARY(nodeList, "nodeList")       /* host lists and single hosts */                                           \
    DICTIONARY(tres, "tres")               /* in sacct's format: `cpu=8,mem=6G,gres/gpu=1` */

#define COREHOURS_DECLARE_DICTIONARY(member, storedName) Dictionary member;
#define COREHOURS_DESCRIBE_DICTIONARY(member, storedName) DictionaryDescriptor{storedName, &Dictionaries::member},

struct Dictionaries {
    COREHOURS_DICTIONARIES(COREHOURS_DECLARE_DICTIONARY)
};

struct DictionaryDescriptor {
    std::string_view storedName;
    Dictionary Dictionaries::* dictionary;
};

inline constexpr std::array dictionaryDescriptors = {COREHOURS_DICTIONARIES(COREHOURS_DESCRIBE_DICTIONARY)};

#undef COREHOURS_DICTIONARIES
#undef COREHOURS_DECLARE_DICTIONARY
#undef COREHOURS_DESCRIBE_DICTIONARY

/// Returns the index of `dictionary` in `dictionaryDescriptors`.
constexpr std::size_t getDictionaryIndex(Dictionary Dictionaries::* dictionary)
{
    return std::size_t(std::ranges::find(dictionaryDescriptors, dictionary, &DictionaryDescriptor::dictionary) -
                       dictionaryDescriptors.begin());
}

} // namespace corehours
