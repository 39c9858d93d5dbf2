// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/known_layouts.h"

#include "model/slurm/job_id.h"
#include "model/slurm/job_state.h"
#include "model/slurm/values.h"
#include "model/sources/formats/sacct_text/line_splitter.h"

#include <ranges>

namespace corehours::sacct {
namespace {

/// The --format lists of one tool: `parts` joined, where a part with `|` has alternatives that differ by release.
struct ToolFormat {
    const char* toolName;
    bool isUtc;
    QStringList parts;
};

std::vector<Layout> makeKnownLayouts()
{
    const QString xdmodFields = "Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,ExitCode,State,NNodes,"
                                "NCPUS,ReqCPUS,ReqMem";
    const QString shieldFields = "User,Cluster,Account,Partition,CPUTimeRAW,ElapsedRaw,TimelimitRaw,NNodes,NCPUS,"
                                 "AllocTRES,Submit,Eligible,Start,End,QOS,State";
    const ToolFormat formats[] = {
        // xdmod-slurm-helper runs sacct with TZ=UTC. Open XDMoD 10.0 and later, then 6.5, 9.0 and 9.5.
        {"Open XDMoD",
         true,
         {"JobID,JobIDRaw,Cluster,Partition,QOS", xdmodFields, "ReqTRES,AllocTRES", "Timelimit,NodeList,JobName"}},
        {"Open XDMoD",
         true,
         {"JobID,JobIDRaw,Cluster,Partition", xdmodFields,
          "ReqGRES,ReqTRES|ReqGRES,ReqTRES,AllocTRES|ReqTRES,AllocTRES", "Timelimit,NodeList,JobName"}},
        {"sonar",
         false,
         {"JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,"
          "AveVMSize,ElapsedRaw,ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,"
          "Reservation,Submit,Suspended,SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES",
          "Priority|", "JobName"}},
        {"seff-array",
         false,
         {"JobID,JobName,MaxRSS,Elapsed,ReqMem,ReqCPUS,Timelimit,State,TotalCPU,User,Group,"
          "Cluster,ExitCode"}},
        // reportseff sorts the fields that its default report needs.
        {"reportseff",
         false,
         {"AdminComment|", "AllocCPUS,Elapsed,JobID,JobIDRaw,MaxRSS,NNodes", "NTasks|",
          "ReqMem,State,Timelimit,TotalCPU"}},
        {"Job Defense Shield", false, {"JobID", "JobIDRaw|", shieldFields, "AdminComment|", "JobName"}},
        {"Job Defense Shield", false, {"JobID", shieldFields}},
    };

    std::vector<Layout> layouts;
    for (const ToolFormat& format : formats) {
        QStringList lists{QString()};
        for (const QString& part : format.parts) {
            QStringList extendedLists;
            for (const auto& [list, alternative] : std::views::cartesian_product(lists, part.split('|')))
                extendedLists += list + ',' + alternative;
            lists = extendedLists;
        }
        for (const QString& list : lists) {
            Layout& layout = layouts.emplace_back();
            layout.toolName = format.toolName;
            layout.isUtc = format.isUtc;
            layout.setColumns(parseFieldList({list}).byPosition);
        }
    }
    return layouts;
}

/// Stricter than matchesFormat(), so that neighbouring layouts are distinguished.
bool isTypicalCell(const SacctField& field, std::string_view cell)
{
    if (cell.empty())
        return !field.isRequired();
    if (field.format == ValueFormat::State)
        return isRecognizedState(canonicalizeState(cell));
    if (field.format == ValueFormat::TimeLimit && cell.contains(':') && !cell.ends_with(":00"))
        return false;
    if (field.name == "Priority")
        return parseInteger(cell).has_value();
    if (field.name == "ReqGRES")
        return !cell.contains("cpu=");
    return matchesFormat(field.format, cell, DateOrder::Unknown);
}

/// How well the lines fit a layout. Greater is better.
struct LayoutFit {
    int rowCount = 0;       ///< lines whose cells are all typical
    int exactRowCount = 0;  ///< of those, the lines without extra cells
    int emptyCellScore = 0; ///< minus the number of empty cells that sacct fills on a job's line
    auto operator<=>(const LayoutFit&) const = default;
};

void addLineToFit(LayoutFit& fit, const Cells& cells, const Layout& layout)
{
    const std::vector<SacctField>& columns = layout.columns;
    const bool isExact = cells.size() == columns.size();
    if (cells.size() < columns.size() || (!isExact && columns.back().id != FieldId::JobName) ||
        !std::equal(columns.begin(), columns.end(), cells.begin(), isTypicalCell))
        return;
    ++fit.rowCount;
    fit.exactRowCount += isExact ? 1 : 0;
    if (parseJobId(cells[std::size_t(layout.columnIndex(FieldId::JobId))]).value_or(JobId()).isStep)
        return;
    for (const auto& [field, cell] : std::views::zip(columns, cells))
        fit.emptyCellScore -= field.populatedOn == PopulatedOn::Jobs && cell.empty() ? 1 : 0;
}

} // namespace

std::optional<Layout> detectKnownLayout(const std::vector<std::string_view>& lines)
{
    static const std::vector<Layout> knownLayouts = makeKnownLayouts();
    constexpr std::size_t minColumnCount = 10;
    LineSplitter splitter;
    // reportseff uses the first; spreadsheets write the last three.
    for (const std::string_view delimiter : {"^|^", "|", "\t", ";", ","}) {
        Layout layout = makeLayoutForDelimiter(delimiter);
        const bool hasTrailingDelimiter =
            delimiter == "^|^" && std::size_t(std::ranges::count_if(
                                      lines, [&](std::string_view line) { return line.ends_with(delimiter); })) *
                                          2 >
                                      lines.size();
        std::vector<LayoutFit> fits(knownLayouts.size());
        int wideLineCount = 0;
        for (const std::string_view line : lines) {
            Cells& cells = splitter.tokenize(line, layout);
            if (cells.size() < minColumnCount)
                continue;
            ++wideLineCount;
            cells.resize(cells.size() - (hasTrailingDelimiter ? 1 : 0));
            for (auto&& [fit, knownLayout] : std::views::zip(fits, knownLayouts))
                addLineToFit(fit, cells, knownLayout);
        }
        const auto bestFit = std::ranges::max_element(fits);
        if (bestFit->exactRowCount == 0 || bestFit->rowCount * 2 < wideLineCount ||
            std::ranges::count(fits, *bestFit) > 1)
            continue;

        Layout knownLayout = knownLayouts[std::size_t(bestFit - fits.begin())];
        knownLayout.delimiter = layout.delimiter;
        knownLayout.allowsQuotes = layout.allowsQuotes;
        if (hasTrailingDelimiter)
            knownLayout.columns.push_back(trailingDelimiterField);
        return knownLayout;
    }
    return std::nullopt;
}

} // namespace corehours::sacct
