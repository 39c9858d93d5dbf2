// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/group_sums.h"
#include "model/query/fields/field_lists.h"
#include "model/query/fields/ledger_fields.h"
#include "model/query/fields/measure_builders.h"
#include "model/query/fields/stranded_gpu_fields.h"
#include "model/query/prices.h"

namespace corehours {
namespace {

using MeasureKind = Measure::Kind;

constexpr double mebibyteSecondsPerGibibyteHour = 1024.0 * secondsPerHour;
constexpr double joulesPerKwh = 3.6e6;

Field makeQuantileField(Field field, const QString& column, double fraction)
{
    return attachMeasure(std::move(field), {.kind = MeasureKind::Quantile, .amount = {column}, .quantile = fraction});
}

std::vector<Field> makeCountMeasures()
{
    const Amount jobs = {"jobs", Timing::AtSubmit, makeRunReader([](const Dataset& data, Row row) {
                             return double(data.derived.jobCount[row]);
                         })};
    const Amount started = {"started", Timing::AtStart, makeRunReader([](const Dataset& data, Row row) {
                                return hasStarted(data, row) ? 1.0 : 0.0;
                            })};
    Field jobCount = attachMeasure(
        {"jobs", "Jobs", Unit::Count,
         "Jobs submitted: an array task is a job, and a requeued or resized job counts once, with its last run."},
        {MeasureKind::Sum, jobs});
    jobCount.readNumbers = jobs.read;
    return {
        jobCount,
        attachMeasure({"runs", "Runs", Unit::Count,
                       "Accounting records that overlap the range, or never ran and were submitted in it."},
                      {MeasureKind::Sum, makeRunCountAmount(Timing::Once)}),
        attachMeasure({"started_runs", "Runs started", Unit::Count, "Runs that started in the range."},
                      {MeasureKind::Sum, started}),
        attachMeasure({"users", "Active users", Unit::Count, "Distinct users with a run in the range.", {Input::User}},
                      {MeasureKind::DistinctUsers, makeRunCountAmount(Timing::EveryPeriod)}),
    };
}

double getChargedCpuSeconds(const Dataset& data, Row row)
{
    return wasNeverEligible(data, row) ? 0 : getCpuSeconds(data, row);
}

std::vector<Field> makeHourMeasures()
{
    const auto getBillingSeconds = [](const Dataset& data, Row row) {
        return getResourceSeconds(data, row, data.derived.billing[row]);
    };
    const auto getNodeSeconds = [](const Dataset& data, Row row) {
        return getResourceSeconds(data, row, data.runs.nodeCount[row]);
    };
    return {
        makeSumField({"cpu_hours",
                      "CPU hours",
                      Unit::Hours,
                      "Allocated CPUs × time, without suspension, cut at the range's edges.",
                      {Input::Cpus, Input::Elapsed}},
                     makeCpuAmount(), secondsPerHour),
        attachMeasure({"cpu_charged_hours",
                       "CPU hours charged",
                       Unit::Hours,
                       "CPU hours plus each association's share of unused reservations: what sreport calls Used.",
                       {Input::Cpus, Input::Elapsed}},
                      {.kind = MeasureKind::Charge,
                       .amount = makeDistributedAmount("charged cpu", makeInlineReader<getChargedCpuSeconds>()),
                       .unitDivisor = secondsPerHour}),
        makeSumField({"gpu_hours",
                      "GPU hours",
                      Unit::Hours,
                      "Allocated GPUs × time, with suspension, cut at the range's edges.",
                      {Input::Gpus, Input::Elapsed}},
                     makeGpuAmount(), secondsPerHour),
        makeSumField({"mem_gb_hours",
                      "Memory GiB-hours",
                      Unit::Hours,
                      "Allocated (else requested) GiB × time, with suspension, cut at the range's edges.",
                      {Input::Memory, Input::Elapsed}},
                     makeMemoryAmount(), mebibyteSecondsPerGibibyteHour),
        makeSumField({"billing_hours",
                      "Billing hours",
                      Unit::Hours,
                      "Slurm's billing weight × time, with suspension, cut at the range's edges.",
                      {Input::Billing, Input::Elapsed}},
                     makeDistributedAmount("billing", makeRunReader(getBillingSeconds)), secondsPerHour),
        makeSumField({"node_hours",
                      "Node hours",
                      Unit::Hours,
                      "Nodes × time, whether or not the run had them to itself.",
                      {Input::Nodes, Input::Elapsed}},
                     makeDistributedAmount("nodes", makeRunReader(getNodeSeconds)), secondsPerHour),
    };
}

std::vector<Field> makeTimingMeasures()
{
    const std::vector<Input> waitInputs = {Input::Submit, Input::Start};
    const Amount waitSum = {"wait", Timing::AtStart, makeInlineReader<getWaitSeconds>()};
    const Amount waitCount = {"waited", Timing::AtStart, makeRunReader([](const Dataset& data, Row row) {
                                  return getWaitSeconds(data, row) * 0 + 1;
                              })};
    return {
        attachMeasure({"wait_mean", "Mean wait", Unit::Seconds,
                       "The mean of Start − Submit, over the runs that started in the range.", waitInputs},
                      {MeasureKind::Ratio, waitSum, waitCount}),
        makeQuantileField({"wait_median", "Median wait", Unit::Seconds,
                           "Half of the runs that started in the range waited no longer.", waitInputs},
                          "wait", 0.5),
        makeQuantileField({"wait_p95", "95th percentile wait", Unit::Seconds,
                           "95% of the runs that started in the range waited no longer.", waitInputs},
                          "wait", 0.95),
        makeQuantileField({"duration_median",
                           "Median duration",
                           Unit::Seconds,
                           "Half of the finished runs ran no longer.",
                           {Input::Elapsed}},
                          "duration", 0.5),
    };
}

std::vector<Field> makeCapacityMeasures()
{
    struct ResourceSpec {
        QString key;
        QString name;
        QString inlineName;
        Resource resource;
        Amount amount;
        Input input;
    };
    const ResourceSpec specs[] = {{"cpu", "CPU", "CPU", Resource::Cpu, makeCpuAmount(), Input::Cpus},
                                  {"gpu", "GPU", "GPU", Resource::Gpu, makeGpuAmount(), Input::Gpus},
                                  {"mem", "Memory", "memory", Resource::Memory, makeMemoryAmount(), Input::Memory}};
    std::vector<Field> fields;
    for (const ResourceSpec& spec : specs) {
        fields.push_back(attachMeasure(
            {spec.key + "_allocation",
             spec.name + " allocation",
             Unit::Ratio,
             QString("Allocated %1 hours / capacity hours, over the covered time and the nodes of known capacity.")
                 .arg(spec.inlineName),
             {spec.input, Input::Elapsed, Input::Start, Input::Capacity}},
            {.kind = MeasureKind::Allocation, .amount = spec.amount, .resource = spec.resource}));
        fields.push_back(attachMeasure(
            {spec.key + "_down_share",
             spec.name + " downtime",
             Unit::Ratio,
             QString("The share of the %1 capacity that was down, drained or failed.").arg(spec.inlineName),
             {Input::Capacity, Input::NodeEvents}},
            {.kind = MeasureKind::Downtime, .resource = spec.resource}));
        fields.push_back(attachMeasure(
            {spec.key + "_planned_down_share",
             spec.name + " planned downtime",
             Unit::Ratio,
             QString(
                 "The share of the %1 capacity on nodes that were powered down, in maintenance or not yet in service.")
                 .arg(spec.inlineName),
             {Input::Capacity, Input::NodeEvents}},
            {.kind = MeasureKind::PlannedDowntime, .resource = spec.resource}));
    }
    fields.append_range(makeStrandedGpuFields());
    return fields;
}

double getQueuedCpuCount(const Dataset& data, Row row)
{
    return toDoubleOrNan(valueOr(data.runs.reqCpuCount[row], data.runs.cpuCount[row]));
}

double getQueuedGpuCount(const Dataset& data, Row row)
{
    return valueOr(getRequestedGpuCount(data, row), getGpuCount(data, row));
}

template <double (*getResourceCount)(const Dataset&, Row)>
Amount makeQueuedAmount(const QString& key)
{
    return {key, Timing::WhileWaiting, makeRunReader([](const Dataset& data, Row row) {
                const double taskCount =
                    data.runs.idKind[row] == IdKind::PendingArrayTasks ? data.derived.jobCount[row] : 1;
                return getResourceCount(data, row) * taskCount * toDoubleOrNan(getQueueInterval(data, row).length());
            })};
}

std::vector<Field> makeDemandMeasures()
{
    constexpr MeasureKind average = MeasureKind::PerSecond;
    return {
        attachMeasure({"cpus_running",
                       "CPUs running",
                       Unit::Count,
                       "Allocated CPUs, on average over the covered time.",
                       {Input::Cpus, Input::Start}},
                      {average, makeCpuAmount()}),
        attachMeasure({"cpus_queued",
                       "CPUs queued",
                       Unit::Count,
                       "CPUs asked for by jobs between Submit and Start, on average over the covered time.",
                       {Input::Cpus, Input::Submit, Input::Start}},
                      {average, makeQueuedAmount<getQueuedCpuCount>("queued cpus")}),
        attachMeasure({"gpus_running",
                       "GPUs running",
                       Unit::Count,
                       "Allocated GPUs, on average over the covered time.",
                       {Input::Gpus, Input::Start}},
                      {average, makeGpuAmount()}),
        attachMeasure({"gpus_queued",
                       "GPUs queued",
                       Unit::Count,
                       "GPUs asked for by jobs between Submit and Start, on average over the covered time.",
                       {Input::Gpus, Input::Submit, Input::Start}},
                      {average, makeQueuedAmount<getQueuedGpuCount>("queued gpus")}),
    };
}

/// Wraps `double getValue(const QueryEngine&, Row, double joules)` in a NumberReader.
template <class ValueGetter>
NumberReader makeEnergyReader(ValueGetter getValue)
{
    return [getValue](const QueryEngine& engine, std::span<const Row> rows, double* numbers) {
        readEnergy(engine, rows, numbers);
        for (std::size_t i = 0; i < rows.size(); ++i)
            numbers[i] = getValue(engine, rows[i], numbers[i]);
    };
}

std::vector<Field> makeCostAndEnergyMeasures()
{
    const NumberReader readCost = [](const QueryEngine& engine, std::span<const Row> rows, double* numbers) {
        std::ranges::transform(rows, numbers, [&prices = engine.prices()](Row row) { return prices.computeCost(row); });
    };
    const NumberReader readCo2Grams = makeEnergyReader([](const QueryEngine& engine, Row, double joules) {
        return joules / joulesPerKwh * engine.site().energy.gramsCo2PerKwh;
    });
    const NumberReader readMeasuredJoules = makeEnergyReader([](const QueryEngine& engine, Row row, double joules) {
        return isKnown(engine.data().runs.energy[row]) ? joules : 0;
    });
    const Amount energy = makeDistributedAmount("energy", readEnergy);

    Field power =
        attachMeasure({"power_w", "Power", Unit::Watts, "Energy / covered time.", {Input::Energy, Input::Elapsed}},
                      {MeasureKind::PerSecond, energy});
    power.readNumbers = makeEnergyReader([](const QueryEngine& engine, Row row, double joules) {
        return divideOrUnknown(joules, toDoubleOrNan(engine.data().derived.wallTime[row]));
    });
    return {
        makeSumField({"cost",
                      "Cost",
                      Unit::Money,
                      "Allocated hours × your rates per CPU, GPU, GiB and billing hour.",
                      {Input::Rates, Input::Elapsed}},
                     makeDistributedAmount("cost", readCost), 1),
        makeSumField(
            {"energy_kwh",
             "Energy",
             Unit::KilowattHours,
             "Measured where Slurm has it, scaled by the run's share of its nodes; else estimated from used CPU "
             "time, GPUs and memory.",
             {Input::Energy}},
            energy, joulesPerKwh),
        power,
        makeSumField({"co2_kg", "CO₂", Unit::Kilograms, "Energy × the grid's carbon intensity.", {Input::Energy}},
                     makeDistributedAmount("co2", readCo2Grams), 1000),
        makeMeasuredShareField({"energy_measured_share",
                                "Energy measured",
                                Unit::Ratio,
                                "The share of the energy that Slurm measured; the rest is an estimate.",
                                {Input::Energy}},
                               makeDistributedAmount("metered energy", readMeasuredJoules), energy),
    };
}

} // namespace

Field makeSumField(Field field, const Amount& amount, double unitDivisor)
{
    field.readNumbers = [read = amount.read, unitDivisor](const QueryEngine& engine, std::span<const Row> rows,
                                                          double* numbers) {
        read(engine, rows, numbers);
        for (std::size_t i = 0; i < rows.size(); ++i)
            numbers[i] = hasStarted(engine.data(), rows[i]) ? numbers[i] / unitDivisor + 0.0 : 0;
    };
    return attachMeasure(std::move(field), {.kind = MeasureKind::Sum, .amount = amount, .unitDivisor = unitDivisor});
}

std::vector<Field> makeMeasureFields()
{
    std::vector<Field> fields;
    for (const auto makeFields : {makeCountMeasures, makeHourMeasures, makeEfficiencyMeasures, makeTimingMeasures,
                                  makeCapacityMeasures, makeDemandMeasures, makeCostAndEnergyMeasures})
        std::ranges::move(makeFields(), std::back_inserter(fields));
    std::ranges::move(makeLedgerFields(fields), std::back_inserter(fields));
    return fields;
}

} // namespace corehours
