// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/subset_export.h"

#include "model/data/job_chains.h"
#include "model/document/sharing/record_copy.h"
#include "model/document/sharing/subset_application_rules.h"
#include "model/document/sharing/subset_metadata.h"
#include "model/query/capacity.h"
#include "model/query/filter_matcher.h"
#include "model/query/selection.h"
#include "model/support/errors.h"

#include <map>
#include <numeric>
#include <set>

namespace corehours {
namespace {

bool dictionaryContains(const Dictionary& dictionary, const QString& text)
{
    return isKnown(dictionary.find(text.toStdString()));
}

void restrictSourcesToSubset(MergedRecords& records, TimeRange range, bool includesAllUsers)
{
    for (SourceInfo& source : records.sources) {
        source.lineCount = source.runCount = source.stepCount = source.duplicateCount = 0;
        source.metadataCounts = {};
        source.includesAllUsers = source.includesAllUsers && includesAllUsers;
        source.subsetOrigin.reset();
        if (source.window)
            source.window = source.window->intersected(range);
        // Notes on skipped rows stay, since any of those rows could belong to the subset.
        std::erase_if(source.notes,
                      [](const ImportNote& note) { return note.severity != ImportNote::Severity::Skipped; });
    }
    for (Row run = 0; run < records.runs.size(); ++run)
        ++records.sources[records.runs.source[run]].runCount;
    for (Row step = 0; step < records.steps.size(); ++step)
        ++records.sources[records.runs.source[records.steps.run[step]]].stepCount;
    for (auto& [cluster, coverage] : records.coverage) {
        const Coverage fullCoverage = std::exchange(coverage, {});
        for (const TimeRange coveredRange : fullCoverage.ranges())
            coverage.add(coveredRange.intersected(range));
    }
}

SubsetOrigin makeSubsetOrigin(const QueryContext& context)
{
    const Dataset& data = context.data();
    const bool hasTimestamps = !data.extent.isUnbounded();
    SubsetOrigin origin = {
        .bounds = hasTimestamps ? context.withView({}).boundedRange().intersected(context.view.range) : TimeRange{0, 0},
        .extentEnd = hasTimestamps ? std::min(data.extent.to, context.view.range.to) : 0,
        .hasRunTimes = data.hasRunTimes,
        .accountCompleteness =
            std::max(getAccountCompleteness(data), computeAccountCompleteness(context.view.filters))};
    for (const Field& field : getAllFields()) {
        if (field.isMeasure() && findMissingInputs(context.engine, field).isEmpty())
            origin.availableMeasures.append(field.key);
    }
    return origin;
}

/// Returns the node list with the partitions that the site settings assign, and with the nodes that only runs and site
/// settings name: the settings apply only to nodes of the dataset.
std::vector<Node> listCapacityNodes(const QueryEngine& engine)
{
    std::map<std::pair<QString, QString>, Node> listedNodes;
    for (const Node& node : engine.data().metadata.nodes)
        listedNodes[{node.cluster, node.name}] = node;
    std::vector<Node> nodes;
    for (const Node& node : engine.capacity().nodes()) {
        const Node unsizedNode = {node.cluster, node.name};
        const auto listedNode = listedNodes.find({node.cluster, node.name});
        if (listedNode != listedNodes.end() || node != unsizedNode)
            nodes.emplace_back(listedNode != listedNodes.end() ? listedNode->second : unsizedNode).partitions =
                node.partitions;
    }
    return nodes;
}

/// Partitions are often named after the groups that own them, so only those that a run or an inclusion filter names
/// stay. Others that pass the filters are renamed, since their nodes count as capacity.
void removeUnusedPartitions(std::vector<Node>& nodes, const Dictionary& usedNames, const std::vector<Filter>& filters)
{
    const FilterMatcher matcher(filters, "partition");
    const bool hasInclusionFilter = !std::ranges::all_of(matcher.filters(), &Filter::exclude);
    for (Node& node : nodes) {
        for (const QString& partition : std::exchange(node.partitions, {})) {
            if (dictionaryContains(usedNames, partition))
                node.partitions.append(partition);
            else if (!matcher.isEmpty() && matcher.matches(node.cluster, partition))
                node.partitions.append(hasInclusionFilter ? partition : QStringLiteral("(other)"));
        }
        node.partitions.removeDuplicates();
    }
}

/// A cluster that passes the filters stays even without runs, since its nodes count as capacity.
void removeExcludedClusters(MergedRecords& records, Site& site, const std::vector<Filter>& filters)
{
    const FilterMatcher matcher(filters, "cluster");
    const auto isInExcludedCluster = [&]<class Item>(const Item& item) {
        const bool appliesToAllClusters = std::is_same_v<Item, Qos> && item.cluster.isEmpty();
        return !appliesToAllClusters && !matcher.matches({item.cluster});
    };
    forEachMetadataList([&](auto& items) { std::erase_if(items, isInExcludedCluster); }, records.metadata);
    std::erase_if(site.nodes, isInExcludedCluster);
    std::erase_if(records.coverage, [&](const auto& entry) { return !matcher.matches({entry.first}); });
}

std::shared_ptr<const Dataset> extractSubset(const QueryContext& context, WorkspaceState& state)
{
    const std::vector<Row> rows = selectContributingRuns(context);
    if (rows.empty())
        throw InputError("No run matches the range and the filters, so nothing was saved.");
    DatasetBuilder builder(context.data().zone);
    Dictionaries& dictionaries = builder.dictionaries();
    MergedRecords records = copyRecords(context.data(), rows, dictionaries,
                                        [](auto, std::string_view text) { return std::string(text); }, {});
    const bool includesAllUsers = selectsAllUsers(context.view);
    records.runs.jobLink =
        Column<JobLink>::generate(rows.size(), [&](std::size_t i) { return encodeJobLink(context.data(), rows[i]); });
    restrictSourcesToSubset(records, context.view.range.intersected(context.data().computeTotalCoverage().bounds()),
                            includesAllUsers);
    records.sources[records.runs.source[0]].subsetOrigin = makeSubsetOrigin(context);
    records.metadata = selectSubsetMetadata(context, rows);
    records.metadata.nodes = listCapacityNodes(context.engine);
    removeExcludedClusters(records, state.site, context.view.filters);

    state.views.clear();
    state.site.applicationRules = restrictApplicationRules(context.engine, rows);
    std::erase_if(state.cards, [](const PinnedCard& card) { return !card.view.filters.empty(); });
    std::erase_if(state.site.rates, [&](const Rate& rate) {
        return !rate.partition.isEmpty() && !dictionaryContains(dictionaries.partition, rate.partition);
    });
    if (!includesAllUsers) {
        state.site.includesAllUsers = false;
        removeUnusedPartitions(records.metadata.nodes, dictionaries.partition, context.view.filters);
        removeUnusedPartitions(state.site.nodes, dictionaries.partition, context.view.filters);
    }
    return freezeCopy(std::move(builder), std::move(records), context.data());
}

} // namespace

bool SubsetExport::isFiltered() const
{
    return !selection.range.isUnbounded() || !selection.filters.empty() || !selection.brushes.empty();
}

SubsetSummary summarizeSubset(const QueryContext& context)
{
    const Dataset& data = context.data();
    const bool isFiltered = SubsetExport{context.view}.isFiltered();
    std::vector<Row> rows(isFiltered ? 0 : data.size());
    std::ranges::iota(rows, 0);
    if (isFiltered)
        rows = selectContributingRuns(context);

    std::set<QString> users;
    std::set<QString> accounts;
    const ClusterMetadata metadata = isFiltered ? selectSubsetMetadata(context, rows) : data.metadata;
    for (const ShareSample& sample : metadata.shareSamples) {
        users.insert(sample.user);
        accounts.insert(sample.account);
    }
    for (const Association& association : metadata.associations) {
        users.insert(association.user);
        accounts.insert({association.account, association.parent});
    }
    accounts.erase("root");
    for (const DimensionTuple& tuple : collectDistinctTuples(data, rows)) {
        users.insert(data.dictionaries->user.text(tuple.user));
        accounts.insert(data.dictionaries->account.text(tuple.account));
    }
    users.erase(QString());
    accounts.erase(QString());
    return {Row(rows.size()), Count(users.size()), Count(accounts.size())};
}

Row writeSubsetExport(QIODevice& file, const std::shared_ptr<const Dataset>& data, const WorkspaceState& state,
                      const SubsetExport& subsetExport)
{
    std::shared_ptr<const Dataset> exportedData = data;
    WorkspaceState exportedState = state;
    if (subsetExport.isFiltered()) {
        const QueryEngine engine(data, state.site);
        exportedData = extractSubset({engine, subsetExport.selection}, exportedState);
    }
    if (subsetExport.anonymizationLevel != AnonymizationLevel::Off) {
        // Built from the full dataset, so that it recognizes every name that may be embedded in the subset's strings.
        const Anonymizer anonymizer(*data, subsetExport.anonymizationLevel);
        exportedData = anonymizer.anonymize(*exportedData);
        exportedState = anonymizer.anonymize(std::move(exportedState));
    }
    writeWorkspace(file, *exportedData, exportedState);
    return exportedData->size();
}

} // namespace corehours
