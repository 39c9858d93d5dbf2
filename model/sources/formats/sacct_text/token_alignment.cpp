// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/token_alignment.h"

#include "model/slurm/host_list.h"
#include "model/slurm/job_id.h"
#include "model/slurm/job_state.h"
#include "model/sources/formats/sacct_text/ascii.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <span>

namespace corehours::sacct {
namespace {

// Penalties that add up to the cost of an alignment.
constexpr int lowPenalty = 1;
constexpr int mediumPenalty = 2;
constexpr int highPenalty = 4;
constexpr int infiniteCost = 1 << 20;

constexpr std::size_t maxSearchSteps = 200'000;
constexpr std::size_t maxTresItems = 64;

/// sacct sorts a TRES list by name, which shows where one list ends and the next begins.
int computeTresListCost(const std::span<const std::string_view> items)
{
    int cost = 0;
    std::string_view previousPrefix;
    for (const std::string_view item : items) {
        if (item.empty() || !isPlausibleTres(item))
            return infiniteCost;
        const std::string_view namePrefix = item.substr(0, item.find('=') + 1);
        cost += namePrefix <= previousPrefix ? lowPenalty : 0;
        previousPrefix = namePrefix;
    }
    return cost;
}

/// Shortest-path search over (column, token) states, run once for a job row and once for a step row.
class AlignmentSearch {
public:
    AlignmentSearch(const Cells& tokens, const Layout& layout, DateOrder dateOrder,
                    const KnownNamePredicate& isKnownName)
        : m_tokens(tokens), m_layout(layout), m_dateOrder(dateOrder), m_isKnownName(isKnownName),
          m_isWhitespaceSeparated(layout.style != Layout::Style::Delimited)
    {
    }

    std::optional<TokenAlignment> run()
    {
        const int jobCost = computeMinCostFrom({false, 0, 0});
        const int stepCost = computeMinCostFrom({true, 0, 0});
        if (std::min(jobCost, stepCost) >= infiniteCost || m_searchStepCount > maxSearchSteps)
            return std::nullopt;
        m_isColumnAmbiguous.resize(m_layout.columns.size());
        if (jobCost <= stepCost)
            collectBestAlignments({false, 0, 0});
        if (stepCost <= jobCost)
            collectBestAlignments({true, 0, 0});

        for (std::size_t column = 0; column < m_isColumnAmbiguous.size(); ++column) {
            const SacctField& field = m_layout.columns[column];
            if (!m_isColumnAmbiguous[column] || field.id == FieldId::Unused)
                continue;
            const bool isText = field.format == ValueFormat::FreeText;
            m_alignment.ambiguity = std::max(m_alignment.ambiguity, isText ? TokenAlignment::Ambiguity::FreeTextOnly
                                                                           : TokenAlignment::Ambiguity::Structural);
            if (!isText)
                m_alignment.cells[column] = {};
        }
        return m_alignment;
    }

private:
    struct SearchState {
        bool isStep;
        std::size_t column, tokenIndex;

        SearchState advance(std::size_t tokenCount) const { return {isStep, column + 1, tokenIndex + tokenCount}; }
        std::uint64_t key() const { return std::uint64_t(tokenIndex) << 32 | column << 1 | (isStep ? 1 : 0); }
    };

    std::size_t getMaxTokenCount(ValueFormat format) const
    {
        const bool isComma = m_layout.delimiter == ",";
        switch (format) {
        case ValueFormat::FreeText:
        case ValueFormat::Unrecognized:
            return m_tokens.size();
        case ValueFormat::Id:
        case ValueFormat::List:
        case ValueFormat::Name:
        case ValueFormat::Tres:
            return isComma ? maxTresItems : 1;
        case ValueFormat::HostList:
            return isComma ? m_tokens.size() : m_isWhitespaceSeparated ? 2 : 1;
        case ValueFormat::State:
        case ValueFormat::Time:
            return m_isWhitespaceSeparated ? 3 : 1;
        default:
            return 1;
        }
    }

    /// Returns the inclusive minimum and maximum number of tokens that the column may consume.
    std::pair<std::size_t, std::size_t> getTokenCountRange(SearchState state) const
    {
        const std::size_t remainingTokenCount = m_tokens.size() - state.tokenIndex;
        const std::size_t remainingColumnCount = m_layout.columns.size() - state.column - 1;
        const std::size_t minTokenCount = remainingColumnCount == 0 ? remainingTokenCount
                                          : m_isWhitespaceSeparated ? 0
                                                                    : 1;
        const std::size_t maxTokenCount =
            m_isWhitespaceSeparated ? remainingTokenCount : remainingTokenCount - remainingColumnCount;
        return {minTokenCount, std::min(maxTokenCount, getMaxTokenCount(m_layout.columns[state.column].format))};
    }

    std::string_view joinTokens(SearchState state, std::size_t tokenCount) const
    {
        if (tokenCount == 0)
            return {};
        const std::string_view lastToken = m_tokens[state.tokenIndex + tokenCount - 1];
        return trimWhitespace({m_tokens[state.tokenIndex].data(), lastToken.data() + lastToken.size()});
    }

    int computeJoinCost(SearchState state, std::size_t tokenCount, std::string_view cell) const
    {
        const auto tokens = std::span(m_tokens).subspan(state.tokenIndex, tokenCount);
        const int emptyEdgeCost = tokens.front().empty() || tokens.back().empty() ? lowPenalty : 0;
        switch (m_layout.columns[state.column].format) {
        case ValueFormat::FreeText:
        case ValueFormat::List:
            return emptyEdgeCost;
        case ValueFormat::Tres:
            return computeTresListCost(tokens);
        case ValueFormat::HostList:
            return cell.starts_with("None as")                                          ? 0
                   : !m_isWhitespaceSeparated && emptyEdgeCost == 0 && countHosts(cell) ? lowPenalty
                                                                                        : infiniteCost;
        case ValueFormat::State:
            return tokens[1] == "by" && tokenCount == 3 ? 0 : cell.ends_with('+') ? lowPenalty : infiniteCost;
        case ValueFormat::Id:
        case ValueFormat::Time:
            return 0;
        default:
            return highPenalty + emptyEdgeCost;
        }
    }

    int computeValueCost(const SacctField& field, std::string_view cell, bool isStep) const
    {
        if (field.format != ValueFormat::FreeText && field.format != ValueFormat::Unrecognized && cell.contains('\n'))
            return infiniteCost;
        if (!matchesFormat(field.format, cell, m_dateOrder))
            return infiniteCost;
        switch (field.format) {
        case ValueFormat::Id:
            return cell.ends_with('+') || parseJobId(cell).value_or(JobId()).isStep == isStep ? 0 : infiniteCost;
        case ValueFormat::State:
            return isRecognizedState(canonicalizeState(cell)) ? 0
                   : m_isWhitespaceSeparated                  ? infiniteCost
                                                              : highPenalty;
        case ValueFormat::HostList:
            return cell == "None" || cell.contains('=') ? highPenalty : 0;
        case ValueFormat::Name:
            return (cell.find_first_of(" /=") != std::string_view::npos ? mediumPenalty : 0) +
                   (m_isKnownName && !m_isKnownName(field.id, cell) ? lowPenalty : 0);
        default:
            return 0;
        }
    }

    int computeCellCost(SearchState state, std::size_t tokenCount) const
    {
        const SacctField& field = m_layout.columns[state.column];
        const std::string_view cell = joinTokens(state, tokenCount);
        const bool isExpected = field.populatedOn == PopulatedOn::All ||
                                field.populatedOn == (state.isStep ? PopulatedOn::Steps : PopulatedOn::Jobs);
        if (cell.empty())
            return field.isRequired() ? (m_isWhitespaceSeparated ? infiniteCost : highPenalty)
                   : isExpected       ? mediumPenalty
                                      : 0;
        return (isExpected || field.populatedOn == PopulatedOn::Any ? 0 : mediumPenalty) +
               computeValueCost(field, cell, state.isStep) +
               (tokenCount > 1 ? computeJoinCost(state, tokenCount, cell) : 0);
    }

    int computeMinCostVia(SearchState state, std::size_t tokenCount)
    {
        const int cellCost = computeCellCost(state, tokenCount);
        return cellCost >= infiniteCost
                   ? infiniteCost
                   : std::min(infiniteCost, cellCost + computeMinCostFrom(state.advance(tokenCount)));
    }

    int computeMinCostFrom(SearchState state)
    {
        if (state.column == m_layout.columns.size())
            return 0;
        if (const auto found = m_minCostByState.find(state.key()); found != m_minCostByState.end())
            return found->second;
        int minCost = infiniteCost;
        const auto [minTokenCount, maxTokenCount] = getTokenCountRange(state);
        for (std::size_t tokenCount = minTokenCount;
             tokenCount <= maxTokenCount && ++m_searchStepCount <= maxSearchSteps; ++tokenCount)
            minCost = std::min(minCost, computeMinCostVia(state, tokenCount));
        return m_minCostByState[state.key()] = minCost;
    }

    /// Stores the first lowest-cost alignment, and flags the columns in which other lowest-cost alignments differ.
    void collectBestAlignments(SearchState state)
    {
        if (state.column == m_layout.columns.size() || !m_visitedStates.insert(state.key()).second)
            return;
        const auto [minTokenCount, maxTokenCount] = getTokenCountRange(state);
        for (std::size_t tokenCount = minTokenCount; tokenCount <= maxTokenCount; ++tokenCount) {
            if (computeMinCostVia(state, tokenCount) != computeMinCostFrom(state))
                continue;
            if (state.column == m_alignment.cells.size())
                m_alignment.cells.push_back(joinTokens(state, tokenCount));
            else if (m_alignment.cells[state.column] != joinTokens(state, tokenCount))
                m_isColumnAmbiguous[state.column] = true;
            collectBestAlignments(state.advance(tokenCount));
        }
    }

    const Cells& m_tokens;
    const Layout& m_layout;
    DateOrder m_dateOrder;
    const KnownNamePredicate& m_isKnownName;
    bool m_isWhitespaceSeparated;
    std::size_t m_searchStepCount = 0;
    absl::flat_hash_map<std::uint64_t, int> m_minCostByState;
    absl::flat_hash_set<std::uint64_t> m_visitedStates;
    std::vector<bool> m_isColumnAmbiguous;
    TokenAlignment m_alignment;
};

} // namespace

std::optional<TokenAlignment> alignTokens(const Cells& tokens, const Layout& layout, DateOrder dateOrder,
                                          const KnownNamePredicate& isKnownName)
{
    const std::size_t minTokenCount = layout.style == Layout::Style::Delimited ? layout.columns.size() : 1;
    if (tokens.size() < minTokenCount)
        return std::nullopt;
    return AlignmentSearch(tokens, layout, dateOrder, isKnownName).run();
}

} // namespace corehours::sacct
