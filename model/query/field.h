// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"
#include "model/query/result_table.h"

#include <functional>

/// Inlines every call in the annotated function. For loops over many runs.
#define COREHOURS_INLINE_CALLS __attribute__((flatten))

namespace corehours {

/// Data that a field requires from the sources or the site settings.
enum class Input {
    JobId,
    JobName,
    Cluster,
    User,
    Group,
    Account,
    Partition,
    Qos,
    State,
    Wckey,
    Uid,
    Gid,
    Comment,
    WorkDir,
    SubmitLine,
    ExitCode,
    Reservation,
    Reason,
    Priority,
    Flags,
    FailedNode,
    Submit,
    Eligible,
    Start,
    End,
    Elapsed,
    TimeLimit,
    NodeList,
    Cpus,
    Nodes,
    Gpus,
    Billing,
    Memory,
    ReqCpus,
    ReqNodes,
    ReqGpus,
    ReqMemory,
    UsedCpu,
    PeakMemory,
    MaxRss,
    DiskRead,
    DiskWrite,
    GpuUtilization,
    MeanGpuUtilization,
    AnyGpuUtilization,
    GpuMemory,
    GpuMemoryCapacity,
    Energy,
    Capacity,
    NodeEvents,
    Rates,
};

enum class Resource { Cpu, Gpu, Memory };

/// Writes one number for each of `rows`; NaN for unknown.
using NumberReader = std::function<void(const QueryEngine&, std::span<const Row> rows, double* numbers)>;

/// Returns a weight for each host of a run's placement, or an empty list if the run is to be split equally.
using NodeWeightReader = std::vector<double> (*)(const Dataset&, Row);

/// How a run's amount is attributed to time, which determines the range and the period that receive it.
enum class Timing {
    WhileRunning, ///< distributed uniformly over the run
    WhileWaiting, ///< distributed uniformly from Submit to Start
    AtSubmit,     ///< at its job's first Submit
    AtStart,
    Once,        ///< in full, in the first period of the range that the run overlaps, or at Submit if it never started
    EveryPeriod, ///< in full, in every period of the range that the run overlaps
};

/// An additive per-run value. Amounts that are distributed over time are also split across nodes and GPU types.
struct Amount {
    QString key; ///< identifies the amount in cache keys
    Timing timing = Timing::WhileRunning;
    NumberReader read;
    NodeWeightReader readNodeWeights = nullptr; ///< optional; called only for runs with a Jobstats record
};

/// How a field is aggregated over many runs.
struct Measure {
    enum class Kind {
        Sum,              ///< the sum of `amount`, divided by `unitDivisor`
        Charge,           ///< like Sum, with the adjustments of sumChargeAdjustments()
        Ratio,            ///< the sum of `amount` divided by the sum of `divisor`
        Share,            ///< like Ratio, but zero if `amount` is unknown for every run
        Quantile,         ///< of the column `amount.key`, by nearest rank
        DistinctUsers,    ///< among the runs that `amount.timing` assigns to the group
        PerSecond,        ///< the sum of `amount` divided by the group's duration in seconds
        Allocation,       ///< the sum of `amount` within the coverage, divided by the capacity of `resource`
        Downtime,         ///< the fraction of the capacity of `resource` in unplanned outages
        PlannedDowntime,  ///< like Downtime, for planned outages
        StrandedGpuShare, ///< the fraction of the GPU capacity that was stranded
        StrandedGpuHours, ///< if `strandingCause` is set, only those that this resource stranded
    };

    Kind kind = Kind::Sum;
    Amount amount;
    Amount divisor;
    double unitDivisor = 1;
    double quantile = 0;
    Resource resource = Resource::Cpu;
    std::optional<Resource> strandingCause = {};

    /// True if the measure is a property of nodes, and not a sum over the selected runs.
    bool describesHardware() const
    {
        return kind == Kind::Downtime || kind == Kind::PlannedDowntime || kind == Kind::StrandedGpuShare ||
               kind == Kind::StrandedGpuHours;
    }
};

/// The per-run code from which a dimension's values are derived.
enum class DimensionSource { None, Tuple, Application, Reason, GpuType, Node, Time, SubmitWeekday, SubmitHour };

/// The `gpu_type` of GPUs whose type Slurm does not record.
inline constexpr const char* untypedGpuLabel = "untyped";

inline std::string_view getGpuTypeLabel(const GpuCount& gpus)
{
    return gpus.type.empty() ? std::string_view(untypedGpuLabel) : gpus.type;
}

/// One entry of the catalogue. It can be a column of the job table, a dimension, a measure, or several of them.
struct Field {
    QString key;
    QString title;
    Unit unit = Unit::Text;
    QString definition;
    std::vector<Input> requiredInputs;

    // A column has `readNumbers`, `getText`, or both if a keyword such as UNLIMITED can replace the number.
    NumberReader readNumbers;
    std::function<QString(const QueryContext&, Row)> getText;

    // Set for dictionary-encoded text, so that sorting and searching process each distinct string once.
    Column<Code> RunColumns::* codes = nullptr;
    Dictionary Dictionaries::* dictionary = nullptr;

    /// The stored column that the field shows or is extracted from, and whose privacy class it has.
    const ColumnDescriptor* storedColumn = nullptr;

    DimensionSource dimensionSource = DimensionSource::None;
    Code DimensionTuple::* tupleMember = nullptr;

    std::optional<Measure> measure;
    Timing quantileTiming = Timing::Once; ///< selects the runs over which quantiles of the column are computed

    bool isColumn() const { return readNumbers || getText; }
    bool isDimension() const { return dimensionSource != DimensionSource::None; }
    bool isMeasure() const { return measure.has_value(); }

    /// Reads the value of one run. Use `readNumbers` for many runs.
    double readNumber(const QueryEngine& engine, Row row) const;
};

/// Wraps `double getValue(const Dataset&, Row)` in a NumberReader.
template <class ValueGetter>
NumberReader makeRunReader(ValueGetter getValue)
{
    return [getValue = std::move(getValue)](const QueryEngine& engine, std::span<const Row> rows,
                                            double* __restrict numbers) COREHOURS_INLINE_CALLS {
        const Dataset& data = engine.data();
        for (std::size_t i = 0; i < rows.size(); ++i)
            numbers[i] = getValue(data, rows[i]);
    };
}

/// Returns the field catalogue, in the order of docs/reference.md.
const std::vector<Field>& getAllFields();

/// Returns null if no field has `key`.
const Field* findField(const QString& key);

/// Throws UsageError if no field has `key`.
[[gnu::no_dangling]] const Field& getField(const QString& key);

/// Returns the keys of the fields that have `role`, such as `&Field::isMeasure`.
QStringList listFieldKeys(const std::function<bool(const Field&)>& role);

/// Throws UsageError, with the nearest key of a field that has `role`, unless the field `key` has it. `roleName` is for
/// the message, such as `a measure`.
[[gnu::no_dangling]] const Field& getFieldWithRole(const QString& key, const std::function<bool(const Field&)>& role,
                                                   const QString& roleName);

/// Returns the name of the sacct field that supplies `input`; for Capacity, NodeEvents and Rates, a description of the
/// source.
QString getInputName(Input input);

bool isInputAvailable(const QueryEngine& engine, Input input);

/// Returns the inputs that `field` requires and the data lacks, unless the data has a substitute for them.
std::vector<Input> listUnavailableInputs(const QueryEngine& engine, const Field& field);

/// Returns the names of the inputs that `field` requires and the data lacks. Empty if the field can be computed.
QStringList findMissingInputs(const QueryEngine& engine, const Field& field);

/// Returns the union of the missing inputs of the fields in `keys`.
QStringList findMissingInputs(const QueryEngine& engine, const QStringList& keys);

} // namespace corehours
