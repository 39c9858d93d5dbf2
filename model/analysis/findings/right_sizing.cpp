// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/right_sizing.h"

#include "model/query/applications.h"
#include "model/query/value_format.h"
#include "model/slurm/values.h"

#include <cmath>
#include <functional>

namespace corehours {
namespace {

/// A recommendation must save more than this fraction of the selected runs' original request.
constexpr double minSavingFraction = 0.2;

/// Returns the worst-case duration of `run` on `cpus` CPUs, measured like its time limit.
inline double estimateWorstCaseSeconds(const Dataset& data, const RunMetrics& run, double cpus)
{
    const double seconds =
        run.elapsed + (run.isResized ? valueOr(toDoubleOrNan(data.derived.submitOffset[run.row]), 0) : 0);
    if (!(cpus < run.cpus))
        return seconds;
    // An average hides bursts. In the worst case all work ran in bursts on every CPU, and is now serialized on fewer
    // cores.
    const double cores = std::max(1.0, std::floor(cpus / run.maxThreadsPerCore));
    const double busyCpus =
        run.isCompleted() ? valueOr(double(run.busyCpus), cores) : maxKnown<double>(run.busyCpus, cores);
    return seconds * (1 + busyCpus * (1 / cores - 1.0 / run.cpus));
}

/// Returns a lower bound of the memory per node that `run` required, in MiB.
double getRequiredNodeMemory(const RunMetrics& run)
{
    return run.outcome == RunOutcome::OutOfMemory ? maxKnown<double>(run.peakNodeMemory, run.memoryPerNode())
                                                  : run.peakNodeMemory;
}

double roundUpToMultiple(double step, double value)
{
    return std::ceil(value / step) * step;
}

QString formatSizingValue(double value, Unit unit)
{
    return formatValue(unit == Unit::Bytes ? value * bytesPerMebibyte : value, unit, FormatStyle::Compact);
}

/// The maximum requirement of a workload's runs for one resource.
struct ResourceDemand {
    double maxCompleted = 0;
    double maxIncomplete = 0;   ///< a lower bound, because these runs did not complete
    double maxGrowthFactor = 1; ///< the largest ratio of a completed run's requirement to the maximum before it
    double sampleCount = 0;     ///< measured, completed runs of at least the minimum duration
    bool hasGaps = false;       ///< such a run was not measured, although earlier ones were

    double maxValue() const { return std::max(maxCompleted, maxIncomplete); }
};

/// Derives resource recommendations from a workload's past runs.
class DemandEstimator {
public:
    DemandEstimator(const Dataset& data, std::span<const RunMetrics> runs, const Thresholds& thresholds)
        : m_data(data), m_runs(runs), m_thresholds(thresholds)
    {
    }

    ResourceRecommendation recommendCpus() const;
    ResourceRecommendation recommendMemory() const;
    ResourceRecommendation recommendTime(double cpus) const;
    std::optional<Proposal> proposeForCpus(const ResourceRecommendation& cpus, ResourceRecommendation memory) const;

private:
    template <class RequirementGetter>
    ResourceDemand computeDemand(RequirementGetter getRequirement) const;
    double addHeadroom(const ResourceDemand& demand) const;
    bool hasEnoughSamples(const ResourceDemand& demand) const;
    bool hasOutcome(RunOutcome outcome) const { return std::ranges::contains(m_runs, outcome, &RunMetrics::outcome); }
    ResourceRecommendation getMaxPreviousMemory() const;

    const Dataset& m_data;
    std::span<const RunMetrics> m_runs;
    const Thresholds& m_thresholds;
};

template <class RequirementGetter>
ResourceDemand DemandEstimator::computeDemand(RequirementGetter getRequirement) const
{
    ResourceDemand demand;
    for (const RunMetrics& run : m_runs) {
        const double requirement = getRequirement(run);
        const bool isSample = run.isCompleted() && run.elapsed >= m_thresholds.minElapsedSeconds();
        // Runs before the first measured one do not count as a gap, because sites purge old steps.
        demand.hasGaps =
            demand.hasGaps || (isSample && !isKnown(requirement) && (demand.sampleCount > 0 || !isKnown(run.start)));
        if (!isKnown(requirement))
            continue;
        if (isSample && demand.sampleCount++ >= m_thresholds.minRunCount && demand.maxCompleted > 0)
            demand.maxGrowthFactor = std::max(demand.maxGrowthFactor, requirement / demand.maxCompleted);
        double& currentMax = run.isCompleted() ? demand.maxCompleted : demand.maxIncomplete;
        currentMax = std::max(currentMax, requirement);
    }
    return demand;
}

/// The headroom is at least `maxGrowthFactor`, capped at 2, because past growth may recur.
double DemandEstimator::addHeadroom(const ResourceDemand& demand) const
{
    return demand.maxValue() * std::max(1 + m_thresholds.headroomPercent / 100, std::min(demand.maxGrowthFactor, 2.0));
}

bool DemandEstimator::hasEnoughSamples(const ResourceDemand& demand) const
{
    return demand.sampleCount >= m_thresholds.minRunCount && !demand.hasGaps;
}

ResourceRecommendation DemandEstimator::recommendCpus() const
{
    const auto isSingleTaskCpuRun = [](const RunMetrics& run) {
        return run.nodes == 1 && !run.isGpuRun && (run.isSingleTask || !isKnown(run.busyCpus));
    };
    if (!std::ranges::all_of(m_runs, isSingleTaskCpuRun))
        return {unknown<double>, "CPUs stay: only a job of one task without GPUs can be cut safely."};
    const auto isOverallocated = [this](const RunMetrics& run) {
        return run.cpus > run.maxThreadsPerCore * toDoubleOrNan(m_data.runs.reqCpuCount[run.row]);
    };
    if (std::ranges::any_of(m_runs, isOverallocated))
        return {unknown<double>, "CPUs stay: runs got more than they asked for, so asking for fewer frees none."};
    const ResourceDemand cpuDemand = computeDemand([this](const RunMetrics& run) {
        return run.elapsed >= m_thresholds.minElapsedSeconds() ? std::min(run.busyCpus, run.cpus) : unknown<float>;
    });
    if (!hasEnoughSamples(cpuDemand))
        return {unknown<double>, "CPUs stay: not every run was measured."};
    const double cores = std::max(1.0, std::ceil(cpuDemand.maxValue() - 0.1));
    return {cores * std::ranges::max(m_runs, {}, &RunMetrics::threadsPerCore).threadsPerCore,
            QString("The busiest run averaged %1 CPUs.").arg(cpuDemand.maxValue(), 0, 'f', 1)};
}

ResourceRecommendation DemandEstimator::recommendMemory() const
{
    const ResourceDemand memory = computeDemand(getRequiredNodeMemory);
    const auto isUnbounded = [](const RunMetrics& run) {
        return run.outcome == RunOutcome::OutOfMemory && !isKnown(run.memoryPerNode());
    };
    if (hasOutcome(RunOutcome::OutOfMemory) &&
        (memory.maxIncomplete >= memory.maxCompleted || std::ranges::any_of(m_runs, isUnbounded)))
        return {unknown<double>, "Do not cut memory: a run ran out, and none has shown how much is enough."};
    if (!hasEnoughSamples(memory))
        return {unknown<double>, "Memory stays: not every run was measured on all its nodes."};
    if (memory.maxIncomplete > memory.maxCompleted)
        return {unknown<double>, "Memory stays: the run that took the most did not get to its end."};
    const double required = addHeadroom(memory);
    return {roundUpToMultiple(required > 2048 ? 1024 : 512, required),
            QString("The fullest node held %1 at most.").arg(formatSizingValue(memory.maxValue(), Unit::Bytes))};
}

ResourceRecommendation DemandEstimator::recommendTime(double cpus) const
{
    const ResourceDemand observed =
        computeDemand([this](const RunMetrics& run) { return estimateWorstCaseSeconds(m_data, run, unknown<double>); });
    if (observed.maxIncomplete >= observed.maxCompleted)
        return {unknown<double>, hasOutcome(RunOutcome::TimedOut)
                                     ? "Do not cut the time: runs timed out, and none has shown how long is enough."
                                     : "The time stays: the longest run did not get to its end."};
    if (!hasEnoughSamples(observed))
        return {unknown<double>, "The time stays: too few runs completed."};
    const ResourceDemand worstCase =
        computeDemand([&](const RunMetrics& run) { return estimateWorstCaseSeconds(m_data, run, cpus); });
    const double required = addHeadroom(worstCase);
    QString reason = "The longest run took " + formatSizingValue(observed.maxValue(), Unit::Seconds);
    if (worstCase.maxValue() > observed.maxValue())
        reason += ", and on fewer CPUs could take " + formatSizingValue(worstCase.maxValue(), Unit::Seconds);
    return {roundUpToMultiple(required > 4 * secondsPerHour ? secondsPerHour : 15 * 60, required), reason + u'.'};
}

/// Memory is often allocated per CPU, so it must be requested explicitly when the CPU count is reduced.
ResourceRecommendation DemandEstimator::getMaxPreviousMemory() const
{
    double maxMemory = 0;
    for (const RunMetrics& run : m_runs) {
        if (!isKnown(run.memory))
            return {unknown<double>, {}};
        maxMemory = std::max(maxMemory, double(run.memory));
    }
    return {maxMemory, "Memory is the most that any run had, so that it does not shrink with the CPUs."};
}

std::optional<Proposal> DemandEstimator::proposeForCpus(const ResourceRecommendation& cpus,
                                                        ResourceRecommendation memory) const
{
    if (const ResourceRecommendation previousMemory = getMaxPreviousMemory();
        !isKnown(memory.amount) || memory.amount > previousMemory.amount)
        memory = previousMemory;
    const ResourceRecommendation time = recommendTime(cpus.amount);
    if (!isKnown(memory.amount) || !isKnown(time.amount))
        return std::nullopt;
    Proposal proposal{.request = {cpus.amount, memory.amount, time.amount},
                      .reasons = {cpus.reason, memory.reason, time.reason}};
    proposal.backTest = runBackTest(m_data, m_runs, proposal.request);
    if (proposal.backTest.killedCount > 0)
        return std::nullopt;
    if (std::ranges::all_of(m_runs, [&](const RunMetrics& run) { return run.timeLimit < time.amount; }))
        proposal.reasons << "That is a longer limit than before, so check that the partition allows it.";
    return proposal;
}

/// Adds to `result` what `request` would have saved on the fraction `share` of `run`.
[[gnu::always_inline]] inline void addSavings(BackTestResult& result, const Dataset& data, const RunMetrics& run,
                                              float share, const JobRequest& request)
{
    const double hours = computeSelectedHours(run.elapsed, share);
    const double projectedHours =
        request.cpus < run.cpus ? estimateWorstCaseSeconds(data, run, request.cpus) * share / secondsPerHour : hours;
    result.savedCpuHours += valueOr(run.cpus * hours - request.cpus * projectedHours, 0);
    result.savedGibibyteHours += valueOr(run.memory * hours - request.mebibytes * run.nodes * projectedHours, 0) / 1024;
    result.savedLimitHours += valueOr(run.timeLimit - request.seconds, 0) * share / secondsPerHour;
}

/// Returns what `request` would have saved on the selected runs. Also calls `visit(run, share)` for each of them.
template <class Visit>
BackTestResult computeSelectedSavings(const Dataset& data, std::span<const RunMetrics> runs, RunShares shares,
                                      JobRequest request, Visit visit)
{
    BackTestResult result{.runCount = runs.size()};
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (isKnown(shares[i])) {
            addSavings(result, data, runs[i], shares[i], request);
            visit(runs[i], double(shares[i]));
        }
    }
    return result;
}

/// Returns true if the runs of `workload`, whose application is `name`, come from one script with its own request.
bool isSingleScriptWorkload(const Dataset& data, const WorkloadHistory& workload, const QString& name)
{
    static const QStringList defaultJobNames{"", "bash", "sh", "zsh", "interactive", "wrap", "sbatch"};
    const auto isComponent = [&](const RunMetrics& run) { return data.runs.idKind[run.row] == IdKind::Component; };
    return workload.user != Code::None && !defaultJobNames.contains(name) &&
           std::ranges::none_of(workload.runs, isComponent);
}

} // namespace

QStringList JobRequest::toSbatchLines() const
{
    QStringList options;
    if (isKnown(cpus))
        options << "--ntasks=1" << QString("--cpus-per-task=%1").arg(qint64(cpus));
    if (const auto size = qint64(valueOr(mebibytes, 0)); size > 0)
        options << (size % 1024 == 0 ? QString("--mem=%1G").arg(size / 1024) : QString("--mem=%1M").arg(size));
    if (isKnown(seconds))
        options << "--time=" + QString::fromStdString(formatClock(std::uint64_t(seconds)));
    for (QString& option : options)
        option.prepend("#SBATCH ");
    return options;
}

BackTestResult runBackTest(const Dataset& data, std::span<const RunMetrics> runs, const JobRequest& request)
{
    BackTestResult result{.runCount = runs.size()};
    for (const RunMetrics& run : runs) {
        const double seconds = estimateWorstCaseSeconds(data, run, request.cpus);
        const double requirement = getRequiredNodeMemory(run);
        const bool isKilled =
            (run.outcome == RunOutcome::TimedOut ? seconds >= request.seconds : seconds > request.seconds) ||
            (!isKnown(request.seconds) && request.cpus < run.cpus && seconds > run.timeLimit) ||
            (run.outcome == RunOutcome::OutOfMemory ? requirement >= request.mebibytes
                                                    : requirement > request.mebibytes);
        result.killedCount += isKilled ? 1 : 0;
        result.untestedCount += !isKilled && isKnown(request.mebibytes) && !isKnown(requirement) ? 1 : 0;
        addSavings(result, data, run, 1, request);
    }
    return result;
}

std::unique_ptr<const RightSizer> RightSizer::create(const QueryEngine& engine, const WorkloadHistory& workload,
                                                     const Thresholds& thresholds)
{
    const Dataset& data = engine.data();
    // Without State, a killed run is indistinguishable from one that had sufficient resources.
    if (double(workload.runs.size()) < thresholds.minRunCount || data.runs.state.isAllUnknown())
        return nullptr;
    const QString application = engine.applications().names().text(workload.application);
    return isSingleScriptWorkload(data, workload, application)
               ? std::make_unique<RightSizer>(data, workload, application, thresholds)
               : nullptr;
}

RightSizer::RightSizer(const Dataset& data, const WorkloadHistory& workload, QString application,
                       const Thresholds& thresholds)
    : m_data(data), m_workload(workload), m_application(std::move(application)), m_thresholds(thresholds)
{
    const DemandEstimator estimator(data, workload.runs, thresholds);
    m_cpus = estimator.recommendCpus();
    m_memory = estimator.recommendMemory();
    m_time = estimator.recommendTime(unknown<double>);
    if (isKnown(m_cpus.amount))
        m_fewerCpusProposal = estimator.proposeForCpus(m_cpus, m_memory);
    if (isKnown(m_memory.amount))
        m_memoryBackTest = runBackTest(data, workload.runs, {.mebibytes = m_memory.amount});
    if (isKnown(m_time.amount))
        m_timeBackTest = runBackTest(data, workload.runs, {.seconds = m_time.amount});
}

std::optional<Proposal> RightSizer::proposeWithFewerCpus(RunShares shares) const
{
    if (!m_fewerCpusProposal)
        return std::nullopt;
    Proposal proposal = *m_fewerCpusProposal;
    const double defaultMemoryPerCpu = m_thresholds.gibibytesPerCpu * 1024;
    double cpuSeconds = 0;
    // One request for runs of different sizes can block more CPUs through its memory than it frees.
    double blockedCpuSeconds = 0;
    const auto accumulateRun = [&, memory = proposal.request.mebibytes](const RunMetrics& run, double share) {
        cpuSeconds += valueOr(run.cpus * run.elapsed * share, 0);
        blockedCpuSeconds += valueOr(
            (memory - run.memory) / valueOr(double(run.memoryPerCpu), defaultMemoryPerCpu) * run.elapsed * share, 0);
    };
    proposal.backTest = computeSelectedSavings(m_data, m_workload.runs, shares, proposal.request, accumulateRun);
    proposal.backTest.untestedCount = m_fewerCpusProposal->backTest.untestedCount;
    const double savedHours = proposal.backTest.savedCpuHours - std::max(0.0, blockedCpuSeconds) / secondsPerHour;
    return savedHours > minSavingFraction * cpuSeconds / secondsPerHour ? std::optional(proposal) : std::nullopt;
}

Proposal RightSizer::proposeWithSameCpus(RunShares shares) const
{
    double seconds = 0, exclusiveNodeSeconds = 0, gibibyteSeconds = 0, limitSeconds = 0;
    const auto accumulateRun = [&](const RunMetrics& run, double share) {
        seconds += run.elapsed * share;
        exclusiveNodeSeconds += run.hasExclusiveNodes ? run.elapsed * share : 0;
        gibibyteSeconds += valueOr(run.memory / 1024 * run.elapsed * share, 0);
        limitSeconds += valueOr(run.timeLimit * share, 0);
    };
    Proposal proposal{.reasons = {isKnown(m_cpus.amount) ? "CPUs stay: no safe cut saves much." : m_cpus.reason}};
    BackTestResult& result = proposal.backTest;
    if (isKnown(m_memory.amount) || isKnown(m_time.amount))
        result = computeSelectedSavings(m_data, m_workload.runs, shares,
                                        {.mebibytes = m_memory.amount, .seconds = m_time.amount}, accumulateRun);

    const auto resolveRecommendation = [&](const ResourceRecommendation& recommendation,
                                           const BackTestResult& isolatedResult, double& savedHours,
                                           double originalSeconds, const char* noSavingReason) {
        const bool isSignificant =
            isKnown(recommendation.amount) && savedHours > minSavingFraction * originalSeconds / secondsPerHour;
        proposal.reasons << (isSignificant || !isKnown(recommendation.amount) ? recommendation.reason : noSavingReason);
        if (!isSignificant) {
            savedHours = 0;
            return unknown<double>;
        }
        result.killedCount += isolatedResult.killedCount;
        result.untestedCount += isolatedResult.untestedCount;
        return recommendation.amount;
    };
    const ResourceRecommendation exclusiveNodeRecommendation{
        .reason = "Memory stays: on whole nodes, nobody else could use it."};
    proposal.request.mebibytes = resolveRecommendation(
        isKnown(m_memory.amount) && exclusiveNodeSeconds > seconds / 2 ? exclusiveNodeRecommendation : m_memory,
        m_memoryBackTest, result.savedGibibyteHours, gibibyteSeconds, "Memory stays: no safe cut saves much.");
    proposal.request.seconds = resolveRecommendation(m_time, m_timeBackTest, result.savedLimitHours, limitSeconds,
                                                     "The time stays: no safe cut saves much.");
    return proposal;
}

std::optional<Proposal> RightSizer::makeProposal(RunShares shares) const
{
    std::optional<Proposal> proposal = proposeWithFewerCpus(shares);
    if (!proposal)
        proposal = proposeWithSameCpus(shares);
    const BackTestResult& result = proposal->backTest;
    const double savedHours = std::max({result.savedCpuHours, result.savedGibibyteHours, result.savedLimitHours});
    if (result.killedCount > 0 || savedHours <= 0 || savedHours < m_thresholds.minWastedHours)
        return std::nullopt;
    proposal->user = m_data.dictionaries->user.text(m_workload.user);
    proposal->application = m_application;
    return proposal;
}

ResultTable buildProposalsTable(const std::vector<Proposal>& proposals)
{
    ResultTable table;
    const auto addTextColumn = [&](const QString& key, const QString& title, const auto& getText) {
        ResultColumn& column = table.columns.emplace_back(ResultColumn{key, title});
        for (const Proposal& proposal : proposals)
            column.texts << std::invoke(getText, proposal);
    };
    const auto addNumberColumn = [&](const QString& key, const QString& title, Unit unit, auto member) {
        ResultColumn& column = table.columns.emplace_back(ResultColumn{key, title, unit});
        for (const Proposal& proposal : proposals)
            column.numbers.push_back(double(proposal.backTest.*member));
    };
    addTextColumn("user", "User", &Proposal::user);
    addTextColumn("application", "Application", &Proposal::application);
    addTextColumn("sbatch", "Request", [](const Proposal& proposal) {
        return proposal.request.toSbatchLines().join(u' ').remove("#SBATCH ");
    });
    addNumberColumn("cpu_hours_saved", "CPU hours saved", Unit::Hours, &BackTestResult::savedCpuHours);
    addNumberColumn("mem_gb_hours_saved", "GiB-hours saved", Unit::Hours, &BackTestResult::savedGibibyteHours);
    addNumberColumn("limit_hours_saved", "Hours of limit saved", Unit::Hours, &BackTestResult::savedLimitHours);
    addNumberColumn("runs", "Past runs", Unit::Count, &BackTestResult::runCount);
    addNumberColumn("killed", "Would be killed", Unit::Count, &BackTestResult::killedCount);
    addNumberColumn("untested", "Untested", Unit::Count, &BackTestResult::untestedCount);
    addTextColumn("reasons", "Reasons", [](const Proposal& proposal) { return proposal.reasons.join(u' '); });
    return table;
}

QString describeRightSizing(const Site& site)
{
    return substituteThresholds(
        "Each line covers the most that any run of the job needed, in all the data and whatever the filters, plus "
        "{headroom_percent}, or more if the job has outgrown its past before. A run that did not get to its end is a "
        "lower bound: nothing is cut unless a completed run needed more. Steps side by side have their memory added "
        "up. Where CPUs are cut, memory is named and the time allows for the worst slowdown. It takes {least_runs} "
        "measured, completed runs of {shortest_minutes} or more. The lines replace the script's own, --mem-per-cpu "
        "included, and hold for inputs like the past ones.",
        Thresholds::fromSite(site));
}

} // namespace corehours
