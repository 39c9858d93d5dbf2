// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/column_guess.h"

#include "model/data/dictionary.h"
#include "model/slurm/values.h"

#include <QRegularExpression>

#include <cmath>
#include <functional>
#include <ranges>

namespace corehours::sacct {
namespace {

struct NameRule {
    const char* fieldName;
    QRegularExpression pattern; ///< matches a lower-case column name without separators or unit
};

const std::vector<NameRule>& getNameRules()
{
    static const std::vector<NameRule> rules = [] {
        const QString count = "(n|num|nr|no|numberof|total|alloc|allocated)?(%1)s?(count|cnt|alloc|allocated|total)?";
        const QString request = "(req|requested)(%1)s?|(%1)s?(req|request|requested)";
        const QString time = "(job|time|date)?(%1)(time|date|datetime|timestamp|ts|at|on|utc)?";
        const QString cpu = "cpu|core|cpucore|proc|processor|slot";
        const std::pair<const char*, QString> patterns[] = {
            {"JobID", "(slurm|local)?(job|id|idjob|jid|job(id|no|nr|num|number))"},
            {"JobName", "(job)?name"},
            {"User", "(user|owner|login|submitter)(name|id)?|netid|person"},
            {"Account", "(account|acct|project|allocation)(name|id|code)?"},
            {"Group", "(unix)?group(name|id)?"},
            {"Partition", "(partition|queue)(name)?"},
            {"QOS", "qos(name)?"},
            {"Cluster", "(cluster|machine|system|resource)(name)?"},
            {"State", "(job|final|exit)?(state|status|outcome|result)"},
            {"ExitCode", "(exit|return)(code|status)"},
            {"Submit", time.arg("submit|submitted|submission|queued|created")},
            {"Eligible", time.arg("eligible")},
            {"Start", time.arg("start|started|begin")},
            {"End", time.arg("end|ended|finish|finished|completed|completion|stop")},
            {"Timelimit", "(time|wall|walltime|wallclock)limit|limit|max(wall)?time|" +
                              request.arg("time|walltime|wallclock|wall|runtime")},
            {"Elapsed", "(elapsed|run|running|wall|wallclock|exec|execution)(time|duration|used)?|duration"},
            {"AllocCPUS", count.arg(cpu)},
            {"ReqCPUS", request.arg(cpu)},
            {"NNodes", count.arg("node|host")},
            {"ReqNodes", request.arg("node")},
            {"NodeList", "(exec)?(node|host)(s|list|name|names)?"},
            {"AllocGRES", count.arg("gpu")},
            {"AllocTRES", "tres(alloc|allocated)?"},
            {"ReqTRES", request.arg("tres")},
            {"ReqMem", request.arg("mem|memory") + "|(alloc|allocated)?(mem|memory)(alloc|allocated)?"},
            {"MaxRSS", "(max|peak|used)(rss|mem|memory)|(rss|mem|memory)(max|peak|used)"},
            {"TotalCPU", "(total|used)cpu(time)?|cpu(time)?used"},
            {"WorkDir", "(work|working)(dir|directory)|cwd"},
        };
        std::vector<NameRule> result;
        for (const auto& [fieldName, pattern] : patterns)
            result.push_back({fieldName, QRegularExpression(QRegularExpression::anchoredPattern(pattern))});
        return result;
    }();
    return rules;
}

/// Splits `runTime (min)` into `runtime` and the unit name `minutes`.
std::pair<QString, QString> splitUnitFromName(QString name)
{
    static const QRegularExpression wordBoundary("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression separators("[^a-z0-9]+");
    static const std::pair<const char*, QStringList> unitSpellings[] = {
        {"seconds", {"s", "sec", "secs", "seconds"}},
        {"minutes", {"min", "mins", "minutes"}},
        {"hours", {"h", "hr", "hrs", "hours"}},
        {"bytes", {"b", "bytes"}},
        {"KB", {"kb", "kib"}},
        {"MB", {"mb", "mib"}},
        {"GB", {"gb", "gib"}},
    };
    name.replace("iB", "ib");
    const QStringList words = name.replace(wordBoundary, " ").toLower().split(separators, Qt::SkipEmptyParts);
    for (const auto& [unitName, spellings] : unitSpellings) {
        if (words.size() > 1 && spellings.contains(words.last()))
            return {words.first(words.size() - 1).join(""), unitName};
    }
    return {words.join(""), {}};
}

/// Whether `column` has values, and `predicate` holds for at least four fifths of them.
bool matchesMostCells(const SampleTable& table, qsizetype column, const SacctField& field,
                      const std::function<bool(std::string_view)>& predicate)
{
    int valueCount = 0;
    int matchCount = 0;
    std::string buffer;
    for (const QStringList& row : table.rows) {
        const std::string cell = row[column].toStdString();
        if (!convertCell(cell, field, nullptr, buffer).empty()) {
            ++valueCount;
            matchCount += predicate(cell) ? 1 : 0;
        }
    }
    return valueCount > 0 && matchCount * 5 >= valueCount * 4;
}

double parseSampleTime(const QString& cell)
{
    const std::string text = cell.toStdString();
    for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst}) {
        if (const auto timestamp = parseTimestamp(text, order))
            return toDoubleOrNan(timestamp->seconds);
    }
    return unknown<double>;
}

class ColumnGuesser {
public:
    ColumnGuesser(const SampleTable& table, std::vector<std::optional<ColumnField>> fields)
        : m_table(table), m_fields(std::move(fields))
    {
    }

    ColumnFields run()
    {
        guessSacctNames();
        // This order lets the times determine the unit of Elapsed, and Elapsed that of Timelimit.
        guessByName([](FieldId id) { return id != FieldId::Elapsed && id != FieldId::TimeLimit; });
        guessTimesByCells();
        guessByName([](FieldId id) { return id == FieldId::Elapsed; });
        guessElapsedByCells();
        guessByName([](FieldId id) { return id == FieldId::TimeLimit; });
        guessTresByCells();
        guessOthersByCells();
        return m_fields | std::views::transform([](const auto& field) { return field.value_or(ColumnField()); }) |
               std::ranges::to<ColumnFields>();
    }

private:
    auto listColumns() const { return std::views::iota(qsizetype(0), m_table.columnCount); }

    std::optional<qsizetype> findColumn(FieldId id) const
    {
        const auto found =
            std::ranges::find_if(m_fields, [id](const auto& field) { return field && field->id() == id; });
        return found == m_fields.end() ? std::nullopt : std::optional(found - m_fields.begin());
    }

    bool isFree(qsizetype column) const { return !m_fields[std::size_t(column)]; }

    bool tryAssign(qsizetype column, const ColumnField& field)
    {
        const bool canAssign = isFree(column) && (field.id() == FieldId::Unused || !findColumn(field.id())) &&
                               fitsColumn(m_table, column, field);
        if (canAssign)
            m_fields[std::size_t(column)] = field;
        return canAssign;
    }

    bool isNumeric(qsizetype column) const
    {
        return matchesMostCells(m_table, column, *findSacctField("Elapsed"), [](std::string_view cell) {
            return parseGroupedDecimal(cell).has_value() || cell == "UNLIMITED";
        });
    }

    /// Data frame libraries write the ID 7 as `7.0`, which to sacct is a step.
    bool hasOnlyDecimalIds(qsizetype column) const
    {
        return std::ranges::all_of(m_table.rows,
                                   [column](const QStringList& row) { return row[column].endsWith(".0"); });
    }

    /// Returns the duration in `column` of `row`, or NaN.
    static double readSeconds(const QStringList& row, qsizetype column, const ColumnField& field)
    {
        std::string buffer;
        const std::string cell = row[column].toStdString();
        const std::string_view text = convertCell(cell, *field.field, field.unit, buffer);
        if (field.field->format == ValueFormat::Seconds)
            return toDoubleOrNan(parseInteger(text).value_or(unknown<std::uint64_t>));
        return toDoubleOrNan(parseDuration(text).value_or(unknown<Micros>)) / microsPerSecond;
    }

    /// Returns Elapsed or else End - Start of `row`, or NaN.
    double computeRunSeconds(const QStringList& row) const
    {
        const auto start = findColumn(FieldId::Start), end = findColumn(FieldId::End);
        if (const auto elapsed = findColumn(FieldId::Elapsed))
            return readSeconds(row, *elapsed, m_fields[std::size_t(*elapsed)].value_or(ColumnField()));
        return start && end ? parseSampleTime(row[*end]) - parseSampleTime(row[*start]) : unknown<double>;
    }

    /// Whether `predicate(seconds, runSeconds)` holds for most of the jobs that ran, with `column` read as `field`.
    bool agreesWithRunTime(qsizetype column, const ColumnField& field, bool (*predicate)(double, double)) const
    {
        int rowCount = 0;
        int matchCount = 0;
        for (const QStringList& row : m_table.rows) {
            const double seconds = readSeconds(row, column, field), runSeconds = computeRunSeconds(row);
            if (isKnown(seconds) && runSeconds > 0) {
                ++rowCount;
                matchCount += predicate(seconds, runSeconds) ? 1 : 0;
            }
        }
        return rowCount > 0 && matchCount * 5 >= rowCount * 4;
    }

    std::optional<ColumnField> findElapsedUnit(qsizetype column) const
    {
        for (const char* text : {"Elapsed", "Elapsed:seconds", "Elapsed:minutes", "Elapsed:hours"}) {
            const ColumnField field = parseColumnField(text);
            if ((field.unit != nullptr) == isNumeric(column) &&
                agreesWithRunTime(column, field, [](double seconds, double runSeconds) {
                    return std::abs(seconds - runSeconds) <= 60 && seconds <= 2 * runSeconds &&
                           2 * seconds >= runSeconds;
                }))
                return field;
        }
        return std::nullopt;
    }

    /// Returns `field` with the most likely unit for the numbers in `column`.
    ColumnField guessUnit(qsizetype column, const SacctField& field) const
    {
        const QString name = toQString(field.name);
        switch (field.id) {
        case FieldId::Elapsed:
            return findElapsedUnit(column).value_or(parseColumnField("Elapsed:seconds"));
        case FieldId::TimeLimit: {
            // Slurm's limits are whole minutes, and a job overruns its limit by little.
            const ColumnField inSeconds = parseColumnField("Timelimit:seconds");
            const bool isInSeconds = agreesWithRunTime(column, inSeconds, [](double seconds, double runSeconds) {
                return std::fmod(seconds, 60) == 0 && seconds + 60 >= runSeconds;
            });
            return isInSeconds ? inSeconds : parseColumnField("Timelimit:minutes");
        }
        case FieldId::JobId:
            return parseColumnField(hasOnlyDecimalIds(column) ? "JobID:number" : "JobID");
        case FieldId::TotalCpu:
            return parseColumnField("TotalCPU:seconds");
        case FieldId::ReqMem:
        case FieldId::MaxRss: {
            constexpr double maxMebibytes = 1e8;
            const bool isInBytes = std::ranges::any_of(
                m_table.rows, [&](const QStringList& row) { return row[column].toDouble() > maxMebibytes; });
            return parseColumnField(name + (isInBytes ? ":bytes" : ":MB"));
        }
        case FieldId::AllocGres:
        case FieldId::ExitCode:
            return parseColumnField(name + ":number");
        default:
            return {&field};
        }
    }

    void guessSacctNames()
    {
        for (qsizetype column = 0; column < m_table.columnNames.size(); ++column) {
            const SacctField* const field = findFieldByHeaderName(m_table.columnNames[column].toStdString());
            // The unit of these numbers is guessed later.
            const bool needsUnit = field &&
                                   (field->name == "Timelimit" || field->name == "ReqMem" || field->name == "JobID") &&
                                   isNumeric(column);
            if (field && !needsUnit)
                tryAssign(column, {field});
        }
    }

    void guessByName(bool (*isIncluded)(FieldId))
    {
        for (qsizetype column = 0; column < m_table.columnNames.size(); ++column) {
            const auto [name, unitName] = splitUnitFromName(m_table.columnNames[column]);
            for (const NameRule& rule : getNameRules()) {
                const SacctField& field = *findSacctField(rule.fieldName);
                if (!isIncluded(field.id) || !isFree(column) || !rule.pattern.match(name).hasMatch())
                    continue;
                const std::vector<const CellUnit*> units = listCellUnits(field);
                const auto unit = std::ranges::find(units, unitName.toStdString(), &CellUnit::name);
                if (unit != units.end())
                    tryAssign(column, {&field, *unit});
                else if (unitName.isEmpty() && (field.id != FieldId::AllocGres || isNumeric(column)))
                    tryAssign(column, isNumeric(column) ? guessUnit(column, field) : ColumnField{&field});
            }
        }
    }

    /// Assigns the columns of timestamps in chronological order, unless a name has identified Start or End.
    void guessTimesByCells()
    {
        static const QRegularExpression timePattern(R"(\d:\d\d|^1\d{9}$|^(None|Unknown)$)");
        if (findColumn(FieldId::Start) || findColumn(FieldId::End))
            return;
        const SacctField& start = *findSacctField("Start");
        std::vector<qsizetype> columns;
        for (const qsizetype column : listColumns()) {
            const auto hasTime = [&](const QStringList& row) { return isKnown(parseSampleTime(row[column])); };
            if (isFree(column) && std::ranges::any_of(m_table.rows, hasTime) && matchesPattern(column, timePattern) &&
                fitsColumn(m_table, column, {&start}))
                columns.push_back(column);
        }
        // The rank is the number of cells in the other columns that are earlier.
        std::vector<std::pair<int, qsizetype>> rankedColumns;
        for (const qsizetype column : columns | std::views::take(4)) {
            int rank = 0;
            for (const auto& [row, other] : std::views::cartesian_product(m_table.rows, columns | std::views::take(4)))
                rank += parseSampleTime(row[other]) < parseSampleTime(row[column]) ? 1 : 0;
            rankedColumns.emplace_back(rank, column);
        }
        std::ranges::sort(rankedColumns);
        static const QStringList namesByCount[] = {
            {}, {"Start"}, {"Start", "End"}, {"Submit", "Start", "End"}, {"Submit", "Eligible", "Start", "End"}};
        for (const auto& [name, rankedColumn] : std::views::zip(namesByCount[rankedColumns.size()], rankedColumns))
            tryAssign(rankedColumn.second, parseColumnField(name));
    }

    void guessElapsedByCells()
    {
        static const QRegularExpression clockPattern(R"(^(\d+-)?\d+:\d\d:\d\d$)");
        std::vector<qsizetype> clockColumns;
        for (const qsizetype column : listColumns()) {
            if (!isFree(column) || findColumn(FieldId::Elapsed))
                continue;
            if (const std::optional<ColumnField> field = findElapsedUnit(column);
                field && (!field->unit || field->unit->factor == 1))
                tryAssign(column, *field);
            else if (matchesPattern(column, clockPattern))
                clockColumns.push_back(column);
        }
        if (clockColumns.size() == 1 && m_table.columnNames.isEmpty())
            tryAssign(clockColumns.front(), parseColumnField("Elapsed"));
    }

    bool matchesPattern(qsizetype column, const QRegularExpression& pattern) const
    {
        return matchesMostCells(m_table, column, *findSacctField("State"),
                                [&](std::string_view cell) { return pattern.match(toQString(cell)).hasMatch(); });
    }

    /// Of two lists, AllocTRES is the one that steps have too, or else the second.
    void guessTresByCells()
    {
        static const QRegularExpression tresPattern(R"((^|,)cpu=\d+,)");
        std::vector<std::pair<qsizetype, qsizetype>> rankedColumns;
        for (const qsizetype column : listColumns()) {
            const auto isStepWithValue = [&](const QStringList& row) {
                return !row[column].isEmpty() && (row.contains("batch") || row.front().contains('.'));
            };
            if (isFree(column) && matchesPattern(column, tresPattern))
                rankedColumns.emplace_back(std::ranges::count_if(m_table.rows, isStepWithValue), column);
        }
        std::ranges::sort(rankedColumns, std::greater());
        for (const auto& [stepCount, column] : rankedColumns) {
            if (!tryAssign(column, parseColumnField("AllocTRES")))
                tryAssign(column, parseColumnField("ReqTRES"));
        }
    }

    void guessOthersByCells()
    {
        static const std::pair<const char*, QRegularExpression> rules[] = {
            {"State", QRegularExpression("(?i)^(COMPLETED|FAILED|CANCELLED|TIMEOUT|RUNNING|PENDING|OUT_OF_ME|NODE_FAIL|"
                                         "REQUEUED|PREEMPTED)")},
            {"ExitCode", QRegularExpression(R"(^\d{1,3}:(\d|\d{3})$)")},
            {"ReqMem", QRegularExpression(R"(^[\d.]+[KMGT]?[cn]$)")},
        };
        static const QRegularExpression hostRangePattern(R"(^[A-Za-z][\w.-]*\[\d[\d,-]*\]|^None assigned$)");
        static const QRegularExpression compoundIdPattern(R"(^\d+(_\d+|_\[.*|\.batch|\.extern)$)");
        const auto hasMatchingCell = [&](qsizetype column, const QRegularExpression& pattern) {
            return std::ranges::any_of(m_table.rows,
                                       [&](const QStringList& row) { return pattern.match(row[column]).hasMatch(); });
        };
        for (const qsizetype column : listColumns()) {
            for (const auto& [fieldName, pattern] : rules) {
                if (matchesPattern(column, pattern))
                    tryAssign(column, parseColumnField(fieldName));
            }
            if (hasMatchingCell(column, hostRangePattern))
                tryAssign(column, parseColumnField("NodeList"));
            // Below a header, a first column of plain numbers may be a row number.
            if (hasMatchingCell(column, compoundIdPattern) || (column == 0 && m_table.columnNames.isEmpty()))
                tryAssign(column, parseColumnField("JobID"));
        }
    }

    const SampleTable& m_table;
    std::vector<std::optional<ColumnField>> m_fields;
};

} // namespace

bool fitsColumn(const SampleTable& table, qsizetype column, const ColumnField& columnField)
{
    if (!columnField.field)
        return false;
    const SacctField& field = *columnField.field;
    std::string buffer;
    const auto isValidCell = [&](std::string_view cell) {
        const std::string_view text = convertCell(cell, field, columnField.unit, buffer);
        return matchesFormat(field.format, text, DateOrder::DayFirst) ||
               matchesFormat(field.format, text, DateOrder::MonthFirst);
    };
    const bool isEmpty = !matchesMostCells(table, column, field, [](std::string_view) { return true; });
    return isEmpty ? !field.isRequired() || table.rows.isEmpty() : matchesMostCells(table, column, field, isValidCell);
}

ColumnFields guessColumnFields(const SampleTable& table, std::vector<std::optional<ColumnField>> fixedFields)
{
    return ColumnGuesser(table, std::move(fixedFields)).run();
}

} // namespace corehours::sacct
