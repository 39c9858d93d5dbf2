// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/records.h"
#include "model/sources/formats/jobstats_decoder.h"
#include "model/sources/formats/sacct_json/json_value.h"

#include <string>
#include <vector>

namespace corehours {

/// Decodes the jobs of `sacct --json` (parser v0.0.37 or later) into records. Not thread-safe: use one per thread.
class JsonJobDecoder {
public:
    explicit JsonJobDecoder(Dictionaries& dictionaries);

    /// Appends the run and steps of `job`; a step's `run` is an index into `runs`. Returns false if `job` is not an
    /// accounting record. Set `hasInvalidStart` for parser v0.0.37, which writes the eligible time as the start.
    bool decode(JsonValue job, bool hasInvalidStart, std::vector<Run>& runs, std::vector<Step>& steps);

private:
    void readId(JsonValue job, Run& run);
    void readNames(JsonValue job, Run& run);
    void readSchedulerFields(JsonValue job, Run& run);
    void readResources(JsonValue job, Run& run);
    Step readStep(JsonValue json);
    void readUsage(JsonValue tres, Step& step);
    Code internTres(JsonValue list);

    Interner m_cluster, m_user, m_group, m_account, m_partition, m_qos, m_wckey, m_state;
    Interner m_jobName, m_stepName, m_comment, m_workDir, m_submitLine, m_idText, m_nodeList, m_tres;
    Interner m_reservation, m_reason, m_flags;
    JobstatsDecoder m_jobstats;
    std::string m_tresText;
};

} // namespace corehours
