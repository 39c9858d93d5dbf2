// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/selection.h"

#include "model/query/cache/query_cache.h"
#include "model/query/execution/fold.h"
#include "model/query/execution/scan.h"
#include "model/support/parallel_chunks.h"

namespace corehours {
namespace {

/// Calls `visit(segments, routes)` in parallel for blocks of runs. All segments of a run are in the same block.
template <class Visit>
void visitSelectedSegments(const QueryContext& context, Timing timing, Visit visit)
{
    const QueryPlan plan = makePlan(context, {});
    parallelFor(getStripeCount(context.data()), [&](std::size_t stripe) {
        Fold fold(plan);
        scanStripe(context, plan, timing, stripe,
                   [&](const RunSegmentBatch& segments) { visit(segments, fold.computeRoutes(segments.cells)); });
    });
}

/// Runs in ascending order, with the fraction of each that `routes` select.
struct SelectedRunShares {
    std::vector<Row> rows;
    std::vector<double> shares;

    SelectedRunShares(const QueryEngine& engine, const RunSegmentBatch& segments, std::span<const Fold::Route> routes)
    {
        std::vector<double> segmentShares;
        segments.readAmounts(engine, makeRunReader([](const Dataset&, Row) { return 1.0; }), segmentShares);
        const auto getRow = [&](const Fold::Route& route) { return segments.rows[route.cellIndex]; };
        std::vector<Fold::Route> sorted;
        if (!std::ranges::is_sorted(routes, {}, getRow)) {
            sorted.assign(routes.begin(), routes.end());
            std::ranges::stable_sort(sorted, {}, getRow);
            routes = sorted;
        }
        rows.reserve(routes.size());
        shares.reserve(routes.size());
        for (const Fold::Route& route : routes) {
            if (rows.empty() || rows.back() != getRow(route)) {
                rows.push_back(getRow(route));
                shares.push_back(0);
            }
            shares.back() += segmentShares[route.cellIndex] * route.share;
        }
    }
};

struct SelectionMask {
    std::vector<std::uint8_t> isSelected;

    SelectionMask(const QueryContext& context, const std::vector<Timing>& timings) : isSelected(context.data().size())
    {
        const auto selectSegments = [&](const RunSegmentBatch& segments, std::span<const Fold::Route> routes) {
            for (const Fold::Route& route : routes)
                isSelected[segments.rows[route.cellIndex]] = 1;
        };
        for (const Timing timing : timings)
            visitSelectedSegments(context, timing, selectSegments);
    }

    std::size_t byteCount() const { return isSelected.size(); }
};

struct SelectionMaskKey {
    using Value = SelectionMask;

    SharedKey<SelectionKey> selection;
    std::vector<Timing> timings;

    bool operator==(const SelectionMaskKey&) const = default;
    friend auto tieMembers(const SelectionMaskKey& key) { return std::tie(key.selection, key.timings); }
};

/// Returns the runs that `context` selects under any of `timings`.
std::vector<Row> selectRunsByTimings(const QueryContext& context, const std::vector<Timing>& timings)
{
    const SplitQueryContext split(context);
    const auto residualMask = context.engine.cache().getOrCreate(
        SelectionMaskKey{split.residualKey, timings}, [&] { return SelectionMask(split.residual, timings); });
    const Column<Count>& tuples = context.data().derived.tuple;
    std::vector<Row> rows;
    parallelFilter(
        context.stop, context.data().size(), rows, [](std::size_t row) { return Row(row); },
        [&](Row row) { return residualMask->isSelected[row] & split.tupleMask[tuples[row]]; });
    return rows;
}

} // namespace

std::vector<Row> selectRuns(const QueryContext& context)
{
    return selectRunsByTimings(context, {Timing::EveryPeriod});
}

std::vector<Row> selectContributingRuns(const QueryContext& context)
{
    // A run's interval under EveryPeriod contains its intervals under the other timings.
    return selectRunsByTimings(context, {Timing::EveryPeriod, Timing::WhileWaiting, Timing::AtSubmit});
}

ResultTable buildRunTable(const QueryContext& context, std::span<const Row> rows, const QStringList& columns)
{
    ResultTable table;
    for (const QString& key : columns) {
        const Field& field = getField(key);
        if (!field.isColumn())
            throw UsageError(QString("Field \"%1\" is not a column: it has no per-run value").arg(key));
        ResultColumn& column = table.columns.emplace_back(ResultColumn{field.key, field.title, field.unit});
        if (field.readNumbers) {
            column.numbers.resize(rows.size());
            field.readNumbers(context.engine, rows, column.numbers.data());
        }
        for (std::size_t i = 0; i < rows.size() && field.getText; ++i)
            column.texts.append(field.getText(context, rows[i]));
    }
    return table;
}

std::vector<double> computeSelectedShares(const QueryContext& context, std::span<const Row> rows)
{
    const QueryPlan plan = makePlan(context, {});
    const RunSegmentBatch segments = splitIntoSegments(context, plan, Timing::WhileRunning, rows);
    const SelectedRunShares selected(context.engine, segments, Fold(plan).computeRoutes(segments.cells));
    std::vector<double> shares;
    for (const Row row : rows) {
        const auto position = std::ranges::lower_bound(selected.rows, row);
        shares.push_back(position != selected.rows.end() && *position == row
                             ? selected.shares[position - selected.rows.begin()]
                             : 0);
    }
    return shares;
}

void visitShares(const QueryContext& context,
                 const std::function<void(std::span<const Row>, std::span<const double>)>& visit)
{
    visitSelectedSegments(context, Timing::WhileRunning,
                          [&](const RunSegmentBatch& segments, std::span<const Fold::Route> routes) {
                              const SelectedRunShares selected(context.engine, segments, routes);
                              visit(selected.rows, selected.shares);
                          });
}

SplitQueryContext::SplitQueryContext(const QueryContext& fullContext)
    : residual(fullContext.withView(
          {.range = fullContext.view.range, .zone = fullContext.view.zone, .brushes = fullContext.view.brushes}))
{
    ViewState tupleView;
    for (const Filter& filter : fullContext.view.filters)
        (getField(filter.key).dimensionSource == DimensionSource::Tuple ? tupleView : residual.view)
            .filters.push_back(filter);
    const QueryPlan plan = makePlan(fullContext.withView(tupleView), {});
    for (const Count code : plan.tupleCodes)
        tupleMask.push_back(code != Axis::droppedCode ? 1 : 0);
    residualKey = SharedKey(SelectionKey::fromView(residual.view));
}

} // namespace corehours
