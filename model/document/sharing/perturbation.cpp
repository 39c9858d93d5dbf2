// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/perturbation.h"

#include "model/data/job_chains.h"
#include "model/data/jobstats.h"
#include "model/document/sharing/keyed_permutation.h"
#include "model/document/sharing/record_copy.h"
#include "model/support/parallel.h"

#include <cmath>
#include <numeric>

namespace corehours {
namespace {

/// The noise of one job or node.
class Noise {
public:
    explicit Noise(Count seed) : m_seed(seed) {}

    /// Adds a delay that is random at each knot and linear in between. Its slope is at most 55 min / 48 h = 1.9%.
    Time delayTime(Time time) const
    {
        if (time >= TimeRange::maxTime - maxDelay)
            return time;
        const Count knotIndex = time / knotInterval;
        const Seconds offset = time % knotInterval;
        const std::uint64_t weightedDelay =
            getKnotDelay(knotIndex) * (knotInterval - offset) + getKnotDelay(knotIndex + 1) * offset;
        return time + Seconds(weightedDelay / knotInterval);
    }

    /// Returns the factor by which delayTime() scales an interval. A nonempty interval stays nonempty.
    double computeDurationFactor(Time start, Seconds duration) const
    {
        if (duration == 0 || !isKnown(duration))
            return 1;
        const Time end = narrowOrUnknown<Time>(std::uint64_t(start) + duration);
        return std::max(1.0, double(delayTime(end)) - delayTime(start)) / duration;
    }

    /// Returns a factor from 0.99 to 1.01.
    double computePeakFactor() const { return 0.99 + double(generateRandom(unknown<Count>) % 2001) / 100'000; }

private:
    static constexpr Seconds minDelay = 5 * 60;
    static constexpr Seconds maxDelay = secondsPerHour;
    static constexpr Seconds knotInterval = 2 * secondsPerDay;

    std::uint64_t getKnotDelay(Count knotIndex) const
    {
        return minDelay + generateRandom(knotIndex) % (maxDelay - minDelay);
    }

    /// SplitMix64's output function, of the seed and `index`.
    std::uint64_t generateRandom(Count index) const
    {
        std::uint64_t bits = std::uint64_t(m_seed) << 32 | index;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    Count m_seed;
};

struct RecordNoise {
    Noise noise;
    double durationFactor = 1;
};

std::uint64_t roundToThreeDigits(double value)
{
    double unit = 1;
    while (value >= 1000 * unit)
        unit *= 10;
    return std::uint64_t(std::min(std::round(value / unit) * unit, 1e19));
}

std::uint64_t perturbValue(std::uint64_t value, PrivacyClass privacyClass, const RecordNoise& record)
{
    switch (privacyClass) {
    case PrivacyClass::Timestamp:
        return record.noise.delayTime(Time(value));
    case PrivacyClass::Duration:
        return std::uint64_t(std::round(double(value) * record.durationFactor));
    case PrivacyClass::CumulativeUsage:
        return roundToThreeDigits(double(value) * record.durationFactor);
    case PrivacyClass::PeakUsage:
        return roundToThreeDigits(double(value) * record.noise.computePeakFactor());
    default:
        return value;
    }
}

template <class T>
T perturbKnownValue(T value, PrivacyClass privacyClass, const RecordNoise& record)
{
    return isKnown(value) ? narrowOrUnknown<T>(perturbValue(value, privacyClass, record)) : value;
}

std::string perturbJobstats(std::string_view text, const RecordNoise& noise)
{
    using enum PrivacyClass;
    JobstatsRecord record = parseJobstatsRecord(text);
    record.duration = perturbKnownValue(record.duration, Duration, noise);
    for (JobstatsNode& node : record.nodes) {
        node.usedCpu = perturbKnownValue(node.usedCpu, CumulativeUsage, noise);
        node.peakMemory = perturbKnownValue(node.peakMemory, PeakUsage, noise);
        node.gpuMemory = perturbKnownValue(node.gpuMemory, PeakUsage, noise);
        if (isKnown(node.meanGpuUtilization))
            node.meanGpuUtilization =
                std::min(perturbKnownValue(node.meanGpuUtilization, PeakUsage, noise), partsPerMillion);
    }
    return record.nodes.empty() ? std::string() : formatJobstatsRecord(record);
}

/// For each column, adds to `tasks` a task that perturbs it with the noise of each row.
struct ColumnPerturber {
    const std::vector<RecordNoise>& noiseByRow;
    std::vector<std::function<void()>>& tasks;

    template <class T>
    void operator()([[maybe_unused]] const ColumnDescriptor& descriptor, [[maybe_unused]] Column<T>& column) const
    {
        if constexpr (std::is_integral_v<T>) {
            tasks.emplace_back([&noise = noiseByRow, privacyClass = descriptor.privacyClass, &column] {
                column = Column<T>::generate(column.size(), [&](std::size_t row) {
                    return perturbKnownValue(column[row], privacyClass, noise[row]);
                });
            });
        }
    }
};

/// Returns the value that selects a run's noise: its job number or, without one, a substitute.
Count getNoiseSelector(const RunColumns& runs, Row row)
{
    return valueOr(runs.idNumber[row], valueOr(runs.rawId[row], valueOr(runs.submit[row], row)));
}

/// Returns the rows in the order of their perturbed times, since the original order is sacct's.
std::vector<Row> sortRowsByDelayedTime(const RunColumns& runs, const KeyedPermutation& seeds)
{
    std::vector<std::tuple<Time, Count, Count>> sortKeys;
    sortKeys.reserve(runs.size());
    for (Row row = 0; row < runs.size(); ++row) {
        const Count seed = seeds.apply(getNoiseSelector(runs, row));
        sortKeys.emplace_back(Noise(seed).delayTime(valueOr(runs.submit[row], runs.start[row])), seed,
                              runs.idIndex[row]);
    }
    std::vector<Row> rows(runs.size());
    std::ranges::iota(rows, 0);
    std::ranges::stable_sort(rows, {}, [&](Row row) { return sortKeys[row]; });
    return rows;
}

} // namespace

std::shared_ptr<const Dataset> perturbRuns(const Dataset& data, const QByteArray& key)
{
    const KeyedPermutation seeds(key, "noise seeds");
    const std::vector<Row> rows = sortRowsByDelayedTime(data.runs, seeds);
    // Exact times of outages and reservations would identify the nodes and the groups.
    const auto delayTime = [&](Time time, Count noiseSelector) {
        return Noise(seeds.apply(noiseSelector)).delayTime(time);
    };
    DatasetBuilder builder(data.zone);
    MergedRecords records = copyRecords(
        data, rows, builder.dictionaries(),
        [](const ColumnDescriptor& column, std::string_view text) {
            // The exact figures must not enter the new dictionary.
            return std::string(
                column.privacyClass == PrivacyClass::Jobstats || &column == &RunSchema::suspensions ? "" : text);
        },
        {.mapTime = delayTime});

    std::vector<RecordNoise> runNoise;
    runNoise.reserve(rows.size());
    for (const Row row : rows) {
        const Noise noise(seeds.apply(getNoiseSelector(data.runs, row)));
        runNoise.push_back(
            {noise, noise.computeDurationFactor(valueOr(data.runs.start[row], 0), data.derived.wallTime[row])});
    }
    std::vector<RecordNoise> stepNoise;
    stepNoise.reserve(records.steps.size());
    for (Row step = 0; step < records.steps.size(); ++step) {
        RecordNoise& record = stepNoise.emplace_back(runNoise[records.steps.run[step]]);
        if (const Time start = records.steps.start[step]; isKnown(start) && isKnown(records.steps.elapsed[step]))
            record.durationFactor = record.noise.computeDurationFactor(start, records.steps.elapsed[step]);
    }
    std::vector<std::function<void()>> tasks;
    forEachRunField(ColumnPerturber{runNoise, tasks}, records.runs);
    forEachStepField(ColumnPerturber{stepNoise, tasks}, records.steps);
    runInParallel(tasks);
    records.runs.jobstats = Column<Code>::generate(rows.size(), [&](std::size_t i) {
        return builder.dictionaries().jobstats.intern(
            perturbJobstats(data.dictionaries->jobstats[data.runs.jobstats[rows[i]]], runNoise[i]));
    });
    records.runs.jobLink = Column<JobLink>::generate(rows.size(), [&](std::size_t i) {
        return mapJobLinkTimes(data.runs, rows[i], [&](Time time) { return runNoise[i].noise.delayTime(time); });
    });
    return freezeCopy(std::move(builder), std::move(records), data);
}

} // namespace corehours
