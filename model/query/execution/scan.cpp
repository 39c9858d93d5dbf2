// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/execution/scan.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/time_interval.h"
#include "model/support/errors.h"

#include <numeric>
#include <ranges>

namespace corehours {
namespace {

/// Finds the slice that contains a timestamp with one table lookup, rarely followed by a linear search.
class SliceFinder {
public:
    explicit SliceFinder(const std::vector<TimeRange>& slices)
    {
        constexpr unsigned tableBits = 13;
        if (slices.empty()) {
            m_table = {0};
            sliceEnds = {1};
            return;
        }
        totalRange = {slices.front().from, slices.back().to};
        m_shift =
            unsigned(std::max(int(std::bit_width(totalRange.length())) - int(slices.size() == 1 ? 0 : tableBits), 0));
        for (const TimeRange slice : slices) {
            m_table.resize((std::uint64_t(slice.to - 1 - totalRange.from) >> m_shift) + 1, Count(sliceEnds.size()));
            sliceEnds.push_back(slice.to);
        }
    }

    Count findSlice(Time time) const
    {
        Count slice = m_table[std::uint64_t(time - totalRange.from) >> m_shift];
        while (time >= sliceEnds[slice]) [[unlikely]]
            ++slice;
        return slice;
    }

    TimeRange totalRange = {0, 0};
    std::vector<Time> sliceEnds;

private:
    unsigned m_shift = 0;
    std::vector<Count> m_table;
};

template <Timing timing>
COREHOURS_INLINE_CALLS void readIntervals(const Dataset& data, std::span<const Row> rows,
                                          TimeInterval* __restrict intervals)
{
    for (std::size_t i = 0; i < rows.size(); ++i)
        intervals[i] = getRunInterval<timing>(data, rows[i]);
}

/// Indexed by Timing.
constexpr std::array intervalReaders = {
    readIntervals<Timing::WhileRunning>, readIntervals<Timing::WhileWaiting>, readIntervals<Timing::AtSubmit>,
    readIntervals<Timing::AtStart>,      readIntervals<Timing::Once>,         readIntervals<Timing::Once>,
};

void applyRowFilters(const QueryPlan& plan, std::vector<Row>& rows, std::vector<Count>& codes)
{
    codes.resize(rows.size());
    // In reverse order: filters on tuple dimensions are the cheapest, and reduce the rows that the others read.
    for (const Axis& axis : plan.axes | std::views::reverse) {
        if (!axis.rowFilter)
            continue;
        axis.rowFilter->read(rows, codes.data());
        std::size_t count = 0;
        for (std::size_t i = 0, end = rows.size(); i < end; ++i) {
            rows[count] = rows[i];
            count += codes[i] != Axis::droppedCode ? 1 : 0;
        }
        rows.resize(count);
    }
}

/// For each block of a stripe, the rows that pass a plan's row filters, as offsets from the block's first row.
using FilteredRowOffsets = JaggedArray<std::uint16_t>;

struct FilteredRowsKey {
    using Value = FilteredRowOffsets;

    std::vector<SharedKey<AxisKey>> rowFilters;
    Row firstRow = 0; ///< of the stripe

    bool operator==(const FilteredRowsKey&) const = default;
    friend auto tieMembers(const FilteredRowsKey& key) { return std::tie(key.rowFilters, key.firstRow); }
};

/// Returns null if `plan` has no row filters.
std::shared_ptr<const FilteredRowOffsets> filterStripe(const QueryContext& context, const QueryPlan& plan,
                                                       std::span<const RunBlock> blocks)
{
    std::vector<SharedKey<AxisKey>> rowFilters;
    for (const Axis& axis : plan.axes) {
        if (axis.rowFilter)
            rowFilters.push_back(axis.rowFilter->key);
    }
    if (rowFilters.empty() || blocks.empty())
        return nullptr;
    return context.engine.cache().getOrCreate(FilteredRowsKey{std::move(rowFilters), blocks.front().first}, [&] {
        FilteredRowOffsets filteredOffsets;
        std::vector<Row> rows;
        std::vector<Count> codes;
        std::vector<std::uint16_t> offsets;
        for (const RunBlock& block : blocks) {
            throwIfStopped(context.stop);
            rows.resize(block.end - block.first);
            std::ranges::iota(rows, block.first);
            applyRowFilters(plan, rows, codes);
            offsets.resize(rows.size());
            std::ranges::transform(rows, offsets.begin(), [](Row row) { return std::uint16_t(row % rowsPerBlock); });
            filteredOffsets.appendList(offsets);
        }
        return filteredOffsets;
    });
}

class BlockScanner {
public:
    BlockScanner(const QueryContext& context, const QueryPlan& plan, Timing timing)
        : m_data(context.data()), m_plan(plan), m_timing(timing), m_slices(plan.slices),
          m_cellsPerSlice(plan.cellCount() / plan.timeAxis.size)
    {
    }

    bool canSkip(TimeRange blockRange) const
    {
        return !blockRange.isUnbounded() && m_slices.totalRange.intersected(blockRange).isEmpty();
    }

    /// Splits `segments.rows` into segments. The rows must have passed the row filters and lie within `range`.
    void scan(RunSegmentBatch& segments, TimeRange range);

private:
    void dropRunsOutsideSlices(std::vector<Row>& rows);
    void applyAxes(RunSegmentBatch& segments, std::uint64_t firstCell);
    void splitAtSliceBoundaries(RunSegmentBatch& segments);
    void addSlowPathSegments(RunSegmentBatch& segments, Row row, std::uint64_t cell, TimeInterval interval) const;

    const Dataset& m_data;
    const QueryPlan& m_plan;
    Timing m_timing;
    SliceFinder m_slices;
    std::uint64_t m_cellsPerSlice;
    std::vector<Count> m_codes;
    std::vector<TimeInterval> m_intervals;
    std::vector<Count> m_slowPathIndexes;
    RunSegmentBatch m_unsplit;
};

void BlockScanner::dropRunsOutsideSlices(std::vector<Row>& rows)
{
    m_intervals.resize(rows.size());
    intervalReaders[std::size_t(m_timing)](m_data, rows, m_intervals.data());
    const TimeRange totalRange = m_slices.totalRange;
    std::size_t count = 0;
    for (std::size_t i = 0, end = rows.size(); i < end; ++i) {
        const TimeInterval interval = m_intervals[i];
        rows[count] = rows[i];
        count += unsigned(interval.from < totalRange.to) &
                 unsigned(std::uint64_t(interval.from) + interval.length >= totalRange.from);
    }
    rows.resize(count);
}

void BlockScanner::applyAxes(RunSegmentBatch& segments, std::uint64_t firstCell)
{
    std::vector<Row>& rows = segments.rows;
    segments.cells.assign(rows.size(), firstCell);
    m_codes.resize(rows.size());
    std::uint64_t stride = 1;
    for (auto axis = m_plan.axes.rbegin(); axis != m_plan.axes.rend(); stride *= (axis++)->size) {
        if (!axis->read)
            continue;
        axis->read(rows, m_codes.data());
        const Count* __restrict const codes = m_codes.data();
        Row* __restrict const rowData = rows.data();
        std::uint64_t* __restrict const cells = segments.cells.data();
        const std::size_t end = rows.size();
        Count droppedCount = 0;
        for (std::size_t i = 0; i < end; ++i)
            droppedCount += codes[i] == Axis::droppedCode ? 1 : 0;
        // SIMD units multiply 32-bit integers in one instruction, but need several for 64-bit integers.
        for (std::size_t i = 0; i < end; ++i)
            cells[i] += std::uint64_t(codes[i]) * Count(stride);
        for (std::size_t i = 0; i < end && stride >> 32 != 0; ++i)
            cells[i] += codes[i] * (stride >> 32) << 32;
        for (std::size_t i = 0, count = 0; droppedCount > 0 && i < end; ++i) {
            rowData[count] = rowData[i];
            cells[count] = cells[i];
            count += codes[i] != Axis::droppedCode ? 1 : 0;
        }
        rows.resize(end - droppedCount);
    }
    segments.cells.resize(rows.size());
}

void BlockScanner::addSlowPathSegments(RunSegmentBatch& segments, Row row, std::uint64_t cell,
                                       TimeInterval interval) const
{
    const auto addSegment = [&](std::size_t slice, Seconds seconds) {
        if (!interval.hasAmount || (isDistributed(m_timing) && seconds < interval.length))
            segments.partialSegments.push_back({Count(segments.rows.size()), seconds, interval.length});
        segments.rows.push_back(row);
        segments.cells.push_back(slice * m_cellsPerSlice + cell);
    };
    if (!isKnown(interval.from)) {
        if (m_plan.includesUndated)
            addSegment(m_plan.slices.size(), 0);
        return;
    }
    const Time end = narrowOrUnknown<Time>(std::uint64_t(interval.from) + std::max<Seconds>(interval.length, 1));
    TimeRange remaining = m_slices.totalRange.intersected({interval.from, end});
    for (Count slice = remaining.isEmpty() ? 0 : m_slices.findSlice(remaining.from); !remaining.isEmpty(); ++slice) {
        const Time segmentEnd = std::min(remaining.to, m_slices.sliceEnds[slice]);
        addSegment(slice, segmentEnd - remaining.from);
        remaining.from = m_timing == Timing::Once ? remaining.to : segmentEnd;
    }
}

void BlockScanner::splitAtSliceBoundaries(RunSegmentBatch& segments)
{
    std::swap(segments.rows, m_unsplit.rows);
    std::swap(segments.cells, m_unsplit.cells);
    const std::size_t count = m_unsplit.rows.size();
    segments.rows.resize(count);
    segments.cells.resize(count);
    m_slowPathIndexes.resize(count);
    m_intervals.resize(count);
    intervalReaders[std::size_t(m_timing)](m_data, m_unsplit.rows, m_intervals.data());

    // Branchless fast path: most runs lie within one slice.
    const TimeRange totalRange = m_slices.totalRange;
    const Seconds length = totalRange.length();
    const std::uint64_t cellsPerSlice = m_cellsPerSlice;
    std::size_t fastPathCount = 0;
    for (Count i = 0; i < count; ++i) {
        const TimeInterval interval = m_intervals[i];
        const bool startsInside = interval.from - totalRange.from < length;
        const Count slice = m_slices.findSlice(startsInside ? interval.from : totalRange.from);
        const bool endsInSlice = std::uint64_t(interval.from) + interval.length <= m_slices.sliceEnds[slice];
        segments.rows[fastPathCount] = m_unsplit.rows[i];
        segments.cells[fastPathCount] = slice * cellsPerSlice + m_unsplit.cells[i];
        m_slowPathIndexes[i - fastPathCount] = i;
        fastPathCount += unsigned(startsInside) & unsigned(endsInSlice) & unsigned(interval.hasAmount);
    }
    segments.rows.resize(fastPathCount);
    segments.cells.resize(fastPathCount);
    for (const Count i : std::span(m_slowPathIndexes).first(count - fastPathCount))
        addSlowPathSegments(segments, m_unsplit.rows[i], m_unsplit.cells[i], m_intervals[i]);
}

void BlockScanner::scan(RunSegmentBatch& segments, TimeRange range)
{
    segments.partialSegments.clear();
    const Count slice = m_slices.totalRange.contains(range.from) ? m_slices.findSlice(range.from) : unknown<Count>;
    if (range.isUnbounded() || !isKnown(slice) || range.to > m_slices.sliceEnds[slice]) {
        if (!range.isUnbounded() && range.intersected(m_slices.totalRange) != range)
            dropRunsOutsideSlices(segments.rows);
        applyAxes(segments, 0);
        splitAtSliceBoundaries(segments);
        return;
    }
    // All runs lie in one slice, so their timestamps need not be read.
    applyAxes(segments, slice * m_cellsPerSlice);
    for (Count i = 0, end = m_timing == Timing::WhileRunning ? Count(segments.rows.size()) : 0; i < end; ++i) {
        if (!hasStarted(m_data, segments.rows[i]))
            segments.partialSegments.push_back({i});
    }
}

} // namespace

void RunSegmentBatch::readAmounts(const QueryEngine& engine, const NumberReader& amount,
                                  std::vector<double>& values) const
{
    values.resize(rows.size());
    amount(engine, rows, values.data());
    // Dividing first keeps integer counts exact.
    for (const PartialSegment& partial : partialSegments)
        values[partial.segmentIndex] =
            partial.totalSeconds == 0 ? -0.0 : values[partial.segmentIndex] / partial.totalSeconds * partial.seconds;
}

void scanStripe(const QueryContext& context, const QueryPlan& plan, Timing timing, std::size_t stripe,
                const std::function<void(const RunSegmentBatch&)>& visit)
{
    const auto stripes = StripeIndex::getOrCreate(context.engine);
    BlockScanner scanner(context, plan, timing);
    if (scanner.canSkip(stripes->getTimeRange(stripe, stripe + 1)))
        return;
    const std::span<const RunBlock> blocks = stripes->getBlocks(stripe);
    const auto filteredOffsets = filterStripe(context, plan, blocks);
    RunSegmentBatch segments;
    for (std::size_t blockIndex = 0; blockIndex < blocks.size();) {
        throwIfStopped(context.stop);
        // Blocks with few rows left after filtering are merged into one batch.
        TimeRange batchRange = {0, 0};
        for (segments.rows.clear(); blockIndex < blocks.size() && segments.rows.size() < rowsPerBlock / 2;
             ++blockIndex) {
            const RunBlock& block = blocks[blockIndex];
            if (scanner.canSkip(block.timeRange))
                continue;
            batchRange = getBoundingRange(batchRange, block.timeRange);
            const std::size_t previousSize = segments.rows.size();
            segments.rows.resize(previousSize +
                                 (filteredOffsets ? (*filteredOffsets)[blockIndex].size() : block.end - block.first));
            const std::span<Row> rows = std::span(segments.rows).subspan(previousSize);
            if (filteredOffsets)
                std::ranges::transform((*filteredOffsets)[blockIndex], rows.begin(),
                                       [first = block.first](Row offset) { return first + offset; });
            else
                std::ranges::iota(rows, block.first);
        }
        scanner.scan(segments, batchRange);
        visit(segments);
    }
}

RunSegmentBatch splitIntoSegments(const QueryContext& context, const QueryPlan& plan, Timing timing,
                                  std::span<const Row> rows)
{
    RunSegmentBatch segments = {{rows.begin(), rows.end()}};
    std::vector<Count> codes;
    applyRowFilters(plan, segments.rows, codes);
    BlockScanner(context, plan, timing).scan(segments, {});
    return segments;
}

} // namespace corehours
