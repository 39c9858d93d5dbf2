// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slurm/host_list.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace corehours {
namespace {

constexpr std::size_t maxHostNameLength = 255;

struct HostRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::size_t width = 0;
};

/// Literal text and the bracket group that follows it, if any.
struct HostSegment {
    std::string_view text;
    std::vector<HostRange> ranges;
};

using HostPattern = std::vector<HostSegment>;

std::optional<std::vector<HostRange>> parseHostRanges(std::string_view group)
{
    std::vector<HostRange> ranges;
    const char* const end = group.data() + group.size();
    for (const char* cursor = group.data();; ++cursor) {
        HostRange range;
        auto result = std::from_chars(cursor, end, range.first);
        range.width = std::size_t(result.ptr - cursor);
        range.last = range.first;
        if (result.ec == std::errc() && result.ptr != end && *result.ptr == '-')
            result = std::from_chars(result.ptr + 1, end, range.last);
        if (result.ec != std::errc() || range.last < range.first || range.last - range.first >= maxHostsInList ||
            range.width > maxHostNameLength)
            return std::nullopt;
        ranges.push_back(range);
        cursor = result.ptr;
        if (cursor == end)
            return ranges;
        if (*cursor != ',')
            return std::nullopt;
    }
}

/// Parses the first item of `hostList` and removes it from the view.
std::optional<HostPattern> consumeHostPattern(std::string_view& hostList)
{
    HostPattern pattern;
    std::size_t nameLength = 0;
    while (true) {
        HostSegment& segment =
            pattern.emplace_back(HostSegment{hostList.substr(0, hostList.find_first_of("[], \t\n")), {}});
        hostList.remove_prefix(segment.text.size());
        nameLength += segment.text.size() + 1;
        if (hostList.starts_with(']') || nameLength > maxHostNameLength)
            return std::nullopt;
        if (!hostList.starts_with('['))
            return pattern;
        const std::size_t closeIndex = hostList.find(']');
        auto ranges =
            closeIndex == std::string_view::npos ? std::nullopt : parseHostRanges(hostList.substr(1, closeIndex - 1));
        if (!ranges)
            return std::nullopt;
        segment.ranges = std::move(*ranges);
        hostList.remove_prefix(closeIndex + 1);
    }
}

std::size_t countPatternHosts(const HostPattern& pattern)
{
    std::size_t product = 1;
    for (const HostSegment& segment : pattern) {
        std::size_t choiceCount = segment.ranges.empty() ? 1 : 0;
        for (const HostRange& range : segment.ranges)
            choiceCount += range.last - range.first + 1;
        product = std::min(product * std::min(choiceCount, maxHostsInList + 1), maxHostsInList + 1);
    }
    return product;
}

struct ParsedHostList {
    std::vector<HostPattern> patterns;
    std::size_t hostCount = 0;
};

std::optional<ParsedHostList> parseHostList(std::string_view hostList)
{
    if (hostList.ends_with('+'))
        return std::nullopt;
    ParsedHostList parsed;
    while (true) {
        hostList.remove_prefix(std::min(hostList.find_first_not_of(", \t\n"), hostList.size()));
        if (hostList.empty())
            return parsed;
        auto pattern = consumeHostPattern(hostList);
        if (!pattern || (parsed.hostCount += countPatternHosts(*pattern)) > maxHostsInList)
            return std::nullopt;
        parsed.patterns.push_back(std::move(*pattern));
    }
}

void expandHostPattern(const HostPattern& pattern, std::size_t depth, std::string name, std::vector<std::string>& hosts)
{
    name += pattern[depth].text;
    if (depth + 1 == pattern.size()) {
        hosts.push_back(std::move(name));
        return;
    }
    for (const HostRange& range : pattern[depth].ranges) {
        for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
            std::string number = std::to_string(range.first + offset);
            number.insert(0, range.width - std::min(range.width, number.size()), '0');
            expandHostPattern(pattern, depth + 1, name + number, hosts);
        }
    }
}

/// Removes the leading digits from `text` and returns them without leading zeros.
std::string_view consumeSignificantDigits(std::string_view& text)
{
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

} // namespace

std::optional<std::size_t> countHosts(std::string_view hostList)
{
    const auto parsed = parseHostList(hostList);
    return parsed ? std::optional(parsed->hostCount) : std::nullopt;
}

std::optional<std::vector<std::string>> expandHosts(std::string_view hostList)
{
    const auto parsed = parseHostList(hostList);
    if (!parsed)
        return std::nullopt;
    std::vector<std::string> hosts;
    hosts.reserve(parsed->hostCount);
    for (const HostPattern& pattern : parsed->patterns)
        expandHostPattern(pattern, 0, {}, hosts);
    return hosts;
}

bool isNaturallyLess(std::string_view a, std::string_view b)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::string_view left = a;
    std::string_view right = b;
    while (!left.empty() && !right.empty()) {
        if (isDigit(left.front()) && isDigit(right.front())) {
            const std::string_view leftDigits = consumeSignificantDigits(left);
            const std::string_view rightDigits = consumeSignificantDigits(right);
            if (leftDigits != rightDigits)
                return std::pair(leftDigits.size(), leftDigits) < std::pair(rightDigits.size(), rightDigits);
        } else if (left.front() != right.front()) {
            return left.substr(0, 1) < right.substr(0, 1);
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? a < b : left.empty();
}

} // namespace corehours
