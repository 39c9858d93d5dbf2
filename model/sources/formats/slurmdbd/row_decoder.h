// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/records.h"
#include "model/sources/formats/jobstats_decoder.h"
#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"

namespace corehours::slurmdbd {

/// A job row's references to other tables, which may come later in a dump.
struct JobForeignKeys {
    std::uint32_t association = 0;
    std::uint32_t qos = 0;
    Code allocTres = Code::None; ///< code in the `tresById` dictionary
    Code reqTres = Code::None;
};

/// An item of a step's total usage with a site-defined TRES ID, which may resolve to gres/gpuutil or gres/gpumem.
struct SiteTresUsage {
    Row stepIndex = 0;
    std::uint32_t tresId = 0;
    std::uint64_t value = 0;
};

struct DecodedJobs {
    std::vector<Run> runs;
    std::vector<std::uint64_t> keys;
    std::vector<JobForeignKeys> foreignKeys;
    Time earliestTime = unknown<Time>;
    Time latestTime = 0;

    void clear();
};

struct DecodedSteps {
    std::vector<Step> steps; ///< allocTres is a code in the `tresById` dictionary
    std::vector<std::uint64_t> jobKeys;
    std::vector<SiteTresUsage> siteUsage; ///< sorted by stepIndex
    Time latestTime = 0;

    void clear();
};

/// Returns unknown for zero and for Slurm's sentinel values.
inline Time decodeTimestamp(const Cell& cell)
{
    return cell.number == 0 || cell.number >= noValue32 ? unknown<Time> : Time(cell.number);
}

inline bool wasSuspended(const Run& run)
{
    return valueOr(run.suspended, 0) > 0;
}

/// Decodes rows of the job and step tables into records. Use one instance per thread.
class RowDecoder {
public:
    RowDecoder(Dictionaries& dictionaries, Dictionary& tresById);

    void addJob(Cells row, DecodedJobs& jobs);
    void addStep(Cells row, DecodedSteps& steps);

private:
    void decodeJobId(Cells row, Run& run);
    void decodeMinMaxUsage(Cells row, Step& record);
    void decodeSchedulerFields(Cells row, Run& run);
    Code encodeState(const Cell& state);
    Code encodeHost(Code listCode, std::string_view hostList, std::uint64_t hostIndex);

    Dictionaries* m_dictionaries;
    Interner m_account, m_partition, m_wckey, m_jobName, m_stepName, m_comment, m_workDir, m_submitLine, m_nodeList;
    Interner m_tresById;
    JobstatsDecoder m_jobstats;
    absl::flat_hash_map<std::uint32_t, Code> m_stateCodes, m_reasonCodes, m_flagCodes;

    // Cache of the last expanded host list, which a job's steps often share.
    Code m_expandedList = Code::None;
    std::vector<std::string> m_expandedHosts;
};

} // namespace corehours::slurmdbd
