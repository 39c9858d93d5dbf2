// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/column.h"
#include "model/data/column_descriptor.h"
#include "model/slurm/job_id.h"
#include "model/slurm/values.h"

// The fields of a run and a step as read from a source. A reader sets the fields that its input has and leaves the rest
// unknown; dependent values are derived when the dataset is frozen. One list defines a record, its columns and their
// descriptors.
namespace corehours {

/// A boolean field whose unknown value is `No`.
enum class Flag : std::uint8_t { No, Yes };

/// How a run relates to the other runs of its job, as packed bits.
using JobLink = std::uint64_t;

/// A set of bits that say where a run's allocation comes from if its record lacks it. The values are file format.
enum class Fallbacks : std::uint8_t {
    None = 0,
    RequestedCpus = 1,
    CpuTime = 2,
    UnknownCpus = 4, ///< the run used time, and nothing stands in for its CPUs
    ListedNodes = 8,
    RequestedNodes = 16,
    RequestedGpus = 32,
};

// COLUMN(type, member, stored name, privacy class[, dictionary]). Stored names are file format: never change one.
// clang-format off
#define COREHOURS_RUN_COLUMNS(COLUMN)                                                                                  \
    COLUMN(Count,       rawId,            "rawId",          JobId)                                                     \
    COLUMN(IdKind,      idKind,           "idKind",         Public)                                                    \
    COLUMN(Count,       idNumber,         "idNumber",       JobId)                                                     \
    COLUMN(Count,       idIndex,          "idIndex",        Public)                                                    \
    COLUMN(Code,        idText,           "idText",         JobId,    &Dictionaries::idText)                           \
    COLUMN(Code,        cluster,          "cluster",        SiteName, &Dictionaries::cluster)                          \
    COLUMN(Code,        user,             "user",           Person,   &Dictionaries::user)                             \
    COLUMN(Code,        group,            "group",          Person,   &Dictionaries::group)                            \
    COLUMN(Code,        account,          "account",        Project,  &Dictionaries::account)                          \
    COLUMN(Code,        partition,        "partition",      SiteName, &Dictionaries::partition)                        \
    COLUMN(Code,        qos,              "qos",            SiteName, &Dictionaries::qos)                              \
    COLUMN(Code,        wckey,            "wckey",          Project,  &Dictionaries::wckey)                            \
    COLUMN(Code,        state,            "state",          Public,   &Dictionaries::state)                            \
    COLUMN(Code,        jobName,          "jobName",        Private,  &Dictionaries::jobName)                          \
    COLUMN(Code,        comment,          "comment",        Private,  &Dictionaries::comment)                          \
    COLUMN(Code,        workDir,          "workDir",        Private,  &Dictionaries::workDir)                          \
    COLUMN(Code,        submitLine,       "submitLine",     Private,  &Dictionaries::submitLine)                       \
    COLUMN(Count,       uid,              "uid",            Private)                                                   \
    COLUMN(Count,       gid,              "gid",            Private)                                                   \
    COLUMN(ExitCode,    exitCode,         "exitCode",       Public)                                                    \
    COLUMN(Time,        submit,           "submit",         Timestamp)                                                 \
    COLUMN(Time,        eligible,         "eligible",       Timestamp)                                                 \
    COLUMN(Time,        start,            "start",          Timestamp)                                                 \
    COLUMN(Time,        end,              "end",            Timestamp)                                                 \
    COLUMN(Seconds,     elapsed,          "elapsed",        Duration)                                                  \
    COLUMN(Seconds,     suspended,        "suspended",      Duration)                                                  \
    COLUMN(Seconds,     timeLimit,        "timeLimit",      Public)                                                    \
    /* Start is `None` or `Unknown`, or the node list is `None assigned`. */                                           \
    COLUMN(Flag,        neverStarted,     "neverStarted",   Public)                                                    \
    /* Submit or Start is in the hour that repeats when DST ends. */                                                   \
    COLUMN(Flag,        hasAmbiguousTime, "repeatedHour",   Public)                                                    \
    COLUMN(Code,        nodeList,         "nodeList",       HostList, &Dictionaries::nodeList)                         \
    COLUMN(Code,        allocTres,        "allocTres",      TresList, &Dictionaries::tres)                             \
    COLUMN(Code,        reqTres,          "reqTres",        TresList, &Dictionaries::tres)                             \
    /* Allocated counts; allocTres takes precedence. */                                                                \
    COLUMN(Count,       cpuCount,         "cpus",           Public)                                                    \
    COLUMN(Count,       nodeCount,        "nodes",          Public)                                                    \
    COLUMN(Count,       gpuCount,         "gpus",           Public)                                                    \
    COLUMN(Count,       reqCpuCount,      "reqCpus",        Public)                                                    \
    COLUMN(Count,       reqNodeCount,     "reqNodes",       Public)                                                    \
    COLUMN(Count,       reqGpuCount,      "reqGpus",        Public)                                                    \
    /* CPUTime in seconds; set only where cpuCount or elapsed is unknown. */                                           \
    COLUMN(std::uint64_t, cpuTime,          "cpuTime",        CumulativeUsage)                                         \
    /* Set by applyFallbacks(). */                                                                                     \
    COLUMN(Fallbacks,   fallbacks,        "fallbacks",      Public)                                                    \
    /* Per job, node or CPU, as memoryBasis specifies. */                                                              \
    COLUMN(Mebibytes,   reqMemoryPerUnit, "memoryAsked",    Public)                                                    \
    COLUMN(MemoryBasis, memoryBasis,      "memoryBasis",    Public)                                                    \
    COLUMN(Micros,      totalCpu,         "totalCpu",       CumulativeUsage)                                           \
    COLUMN(Joules,      energy,           "energy",         CumulativeUsage)                                           \
    COLUMN(Code,        jobstats,         "jobstats",       Jobstats, &Dictionaries::jobstats)                         \
    /* Zero if the run had no reservation. */                                                                          \
    COLUMN(Count,       reservationId,    "reservationId",  Public)                                                    \
    COLUMN(Code,        reservation,      "reservation",    Project,  &Dictionaries::reservation)                      \
    COLUMN(Code,        reason,           "reason",         Public,   &Dictionaries::reason)                           \
    COLUMN(Count,       priority,         "priority",       Private)                                                   \
    COLUMN(Code,        flags,            "flags",          Public,   &Dictionaries::flags)                            \
    COLUMN(Code,        failedNode,       "failedNode",     HostList, &Dictionaries::nodeList)                         \
    COLUMN(Code,        suspensions,      "suspensions",    Public,   &Dictionaries::suspensions)                      \
    /* Set by a subset export: see encodeJobLink(). */                                                                 \
    COLUMN(JobLink,     jobLink,          "jobLink",        Public)                                                    \
    /* An index into the sources; set by the builder. */                                                               \
    COLUMN(Count,       source,           "source",         Public)

#define COREHOURS_STEP_COLUMNS(COLUMN)                                                                                 \
    COLUMN(Row,         run,              "run",            Public)                                                    \
    COLUMN(StepId,      id,               "id",             Public)                                                    \
    COLUMN(Count,       component,        "component",      Public)                                                    \
    COLUMN(Code,        stepName,         "stepName",       Private,  &Dictionaries::stepName)                         \
    COLUMN(Code,        state,            "state",          Public,   &Dictionaries::state)                            \
    COLUMN(Code,        nodeList,         "nodeList",       HostList, &Dictionaries::nodeList)                         \
    COLUMN(Code,        allocTres,        "allocTres",      TresList, &Dictionaries::tres)                             \
    COLUMN(ExitCode,    exitCode,         "exitCode",       Public)                                                    \
    COLUMN(Time,        start,            "start",          Timestamp)                                                 \
    COLUMN(Time,        end,              "end",            Timestamp)                                                 \
    COLUMN(Seconds,     elapsed,          "elapsed",        Duration)                                                  \
    COLUMN(Count,       taskCount,        "tasks",          Public)                                                    \
    COLUMN(Count,       cpuCount,         "cpus",           Public)                                                    \
    COLUMN(Count,       nodeCount,        "nodes",          Public)                                                    \
    COLUMN(Micros,      totalCpu,         "totalCpu",       CumulativeUsage)                                           \
    /* cpu in TRESUsageInTot; needed only where totalCpu is zero or unknown. */                                        \
    COLUMN(Micros,      usageCpu,         "usageCpu",       CumulativeUsage)                                           \
    /* The largest task's peak. */                                                                                     \
    COLUMN(Bytes,       maxRss,           "maxRss",         PeakUsage)                                                 \
    /* mem in TRESUsageInTot: the sum of the tasks' peaks. */                                                          \
    COLUMN(Bytes,       totalMemory,      "totalMemory",    PeakUsage)                                                 \
    COLUMN(Bytes,       maxDiskRead,      "maxDiskRead",    CumulativeUsage)                                           \
    COLUMN(Bytes,       maxDiskWrite,     "maxDiskWrite",   CumulativeUsage)                                           \
    COLUMN(Bytes,       totalDiskRead,    "totalDiskRead",  CumulativeUsage)                                           \
    COLUMN(Bytes,       totalDiskWrite,   "totalDiskWrite", CumulativeUsage)                                           \
    /* gres/gpuutil in TRESUsageInTot: percent, summed over GPUs. */                                                   \
    COLUMN(Count,       gpuUtilization,   "gpuUtilization", Public)                                                    \
    /* gres/gpumem in TRESUsageInTot: the sum of the tasks' peaks. */                                                  \
    COLUMN(Bytes,       gpuMemory,        "gpuMemory",      PeakUsage)                                                 \
    COLUMN(Joules,      energy,           "energy",         CumulativeUsage)                                           \
    /* The tasks with the maximum and minimum CPU time. */                                                             \
    COLUMN(Micros,      maxTaskCpu,       "busiestCpu",     CumulativeUsage)                                           \
    COLUMN(Micros,      minTaskCpu,       "idlestCpu",      CumulativeUsage)                                           \
    COLUMN(Code,        maxTaskCpuNode,   "busiestNode",    HostList, &Dictionaries::nodeList)                         \
    COLUMN(Code,        minTaskCpuNode,   "idlestNode",     HostList, &Dictionaries::nodeList)                         \
    COLUMN(Code,        maxRssNode,       "maxRssNode",     HostList, &Dictionaries::nodeList)
// clang-format on

#define COREHOURS_DECLARE_MEMBER(Type, member, ...) Field<Type> member;
#define COREHOURS_DECLARE_DESCRIPTOR(Type, member, storedName, ...)                                                    \
    static constexpr ColumnDescriptor member = describeColumn<Type>(storedName, PrivacyClass::__VA_ARGS__);
#define COREHOURS_VISIT_RUN_FIELD(Type, member, ...) visit(RunSchema::member, records.member...);
#define COREHOURS_VISIT_STEP_FIELD(Type, member, ...) visit(StepSchema::member, records.member...);

template <template <class> class Field>
struct RunFields {
    COREHOURS_RUN_COLUMNS(COREHOURS_DECLARE_MEMBER)
};

template <template <class> class Field>
struct StepFields {
    COREHOURS_STEP_COLUMNS(COREHOURS_DECLARE_MEMBER)
};

/// The ColumnDescriptor of each run field, under the field's name.
struct RunSchema {
    COREHOURS_RUN_COLUMNS(COREHOURS_DECLARE_DESCRIPTOR)
};

struct StepSchema {
    COREHOURS_STEP_COLUMNS(COREHOURS_DECLARE_DESCRIPTOR)
};

/// Calls `visit(descriptor, records.field...)` for every run field. Each of `records` is a record or a set of columns.
template <class Visit, class... Records>
constexpr void forEachRunField(Visit visit, Records&... records)
{
    COREHOURS_RUN_COLUMNS(COREHOURS_VISIT_RUN_FIELD)
}

template <class Visit, class... Records>
constexpr void forEachStepField(Visit visit, Records&... records)
{
    COREHOURS_STEP_COLUMNS(COREHOURS_VISIT_STEP_FIELD)
}

#undef COREHOURS_RUN_COLUMNS
#undef COREHOURS_STEP_COLUMNS
#undef COREHOURS_DECLARE_MEMBER
#undef COREHOURS_DECLARE_DESCRIPTOR
#undef COREHOURS_VISIT_RUN_FIELD
#undef COREHOURS_VISIT_STEP_FIELD

struct Run : RunFields<std::type_identity_t> {
    Run()
    {
        forEachRunField([]<class T>(const ColumnDescriptor&, T& field) { field = unknown<T>; }, *this);
    }
};

struct Step : StepFields<std::type_identity_t> {
    Step()
    {
        forEachStepField([]<class T>(const ColumnDescriptor&, T& field) { field = unknown<T>; }, *this);
    }
};

struct RunColumns : RunFields<Column> {
    Row size() const { return Row(source.size()); }
    Run getRecord(Row row) const;
    void set(Row row, const Run& record);
    void append(std::span<const Run> records);
};

struct StepColumns : StepFields<Column> {
    Row size() const { return Row(run.size()); }
    Step getRecord(Row row) const;
    void set(Row row, const Step& record);
    void append(std::span<const Step> records);
};

/// Returns the descriptor of `column`, a member of RunColumns.
template <class T, class Columns>
const ColumnDescriptor* getRunColumnDescriptor(Column<T> Columns::* column)
{
    const RunColumns columns;
    const ColumnDescriptor* result = nullptr;
    forEachRunField(
        [&](const ColumnDescriptor& descriptor, const auto& candidate) {
            if (static_cast<const void*>(&candidate) == &(columns.*column))
                result = &descriptor;
        },
        columns);
    return result;
}

} // namespace corehours
