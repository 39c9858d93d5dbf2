// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/fields/ledger_fields.h"

#include "model/query/fields/measure_builders.h"
#include "model/slurm/job_state.h"
#include "model/support/errors.h"

namespace corehours {
namespace {

struct LedgerCategoryInfo {
    const char* key;
    const char* name;
    const char* definition;
};

constexpr LedgerCategoryInfo ledgerCategoryInfos[] = {
    {"productive", "Used", "that runs which did not end early used, capped at what they had"},
    {"unused", "Held but unused", "that measured runs which did not end early held and did not use"},
    {"failed", "Ended early",
     "of runs that failed, timed out, ran out of memory, lost a node, or were preempted or requeued"},
    {"unmeasured", "Not measured", "of runs that did not end early and whose use is unknown, running ones included"},
};

ResourceUsage getGpuOrCpuUsage(const Dataset& data, Row row)
{
    return isGpuRun(data, row) ? getGpuUsage(data, row) : getCpuUsage(data, row);
}

/// A measure that the ledger splits into categories.
struct LedgerTotal {
    const char* key;
    const char* categoryKeyFormat;
    const char* allocationKey; ///< empty if the total has no capacity
    ResourceUsage (*getUsage)(const Dataset&, Row);
    Input usageInput; ///< without it, the used and unused parts are unknown
    const char* definitionSuffix;
};

constexpr const char* gpuOrCpuSuffix = "; a run's is split as its GPU hours are, or without GPUs, its CPU hours";

constexpr LedgerTotal ledgerTotals[] = {
    {"cpu_hours", "cpu_%1_hours", "cpu_allocation", getCpuUsage, Input::UsedCpu, ""},
    {"gpu_hours", "gpu_%1_hours", "gpu_allocation", getGpuUsage, Input::AnyGpuUtilization,
     "; use is Jobstats' mean, else the peak"},
    {"mem_gb_hours", "mem_%1_gb_hours", "mem_allocation", getMemoryUsage, Input::PeakMemory, "; use is the peak"},
    {"cost", "cost_%1", "", getGpuOrCpuUsage, Input::UsedCpu, gpuOrCpuSuffix},
    {"co2_kg", "co2_%1_kg", "", getGpuOrCpuUsage, Input::UsedCpu, gpuOrCpuSuffix},
};

const LedgerTotal& getLedgerTotal(const QString& totalKey)
{
    for (const LedgerTotal& total : ledgerTotals) {
        if (totalKey == total.key)
            return total;
    }
    throw UsageError(QString("Field \"%1\" has no ledger categories").arg(totalKey));
}

double computeCategoryFraction(LedgerCategory category, bool hasEndedEarly, ResourceUsage usage)
{
    if (hasEndedEarly || !usage.isMeasured())
        return category == (hasEndedEarly ? LedgerCategory::EndedEarly : LedgerCategory::Unmeasured) ? 1 : 0;
    const double usedFraction = usage.cappedUsed() / usage.allocated;
    return category == LedgerCategory::Productive ? usedFraction
           : category == LedgerCategory::Unused   ? 1 - usedFraction
                                                  : 0;
}

NumberReader makeCategoryReader(const NumberReader& readTotal, ResourceUsage (*getUsage)(const Dataset&, Row),
                                LedgerCategory category)
{
    return [readTotal, getUsage, category](const QueryEngine& engine, std::span<const Row> rows, double* numbers) {
        const Dataset& data = engine.data();
        std::vector<char> isEarlyEnd(data.dictionaries->state.size());
        for (std::size_t code = 0; code < isEarlyEnd.size(); ++code)
            isEarlyEnd[code] = char(isEarlyEndState(data.dictionaries->state[Code(code)]));
        readTotal(engine, rows, numbers);
        for (std::size_t i = 0; i < rows.size(); ++i)
            numbers[i] *= computeCategoryFraction(category, isEarlyEnd[toIndex(data.runs.state[rows[i]])],
                                                  getUsage(data, rows[i]));
    };
}

} // namespace

QString makeLedgerKey(const QString& totalKey, LedgerCategory category)
{
    return QString(getLedgerTotal(totalKey).categoryKeyFormat).arg(ledgerCategoryInfos[int(category)].key);
}

const Field* findLedgerAllocationField(const QString& totalKey)
{
    return findField(getLedgerTotal(totalKey).allocationKey);
}

QString getLedgerCategoryName(LedgerCategory category)
{
    return ledgerCategoryInfos[int(category)].name;
}

std::vector<Field> makeLedgerFields(const std::vector<Field>& measures)
{
    std::vector<Field> fields;
    for (const LedgerTotal& total : ledgerTotals) {
        const Field& field = *std::ranges::find(measures, QString(total.key), &Field::key);
        const Measure measure = field.measure.value_or(Measure());
        for (const LedgerCategory category : allLedgerCategories) {
            const QString key = makeLedgerKey(total.key, category);
            const QString definition =
                QString("The part of %1 %2%3.")
                    .arg(total.key, ledgerCategoryInfos[int(category)].definition, total.definitionSuffix);
            fields.push_back(makeSumField(
                {key, field.title + ": " + getLedgerCategoryName(category).toLower(), field.unit, definition,
                 field.requiredInputs},
                makeDistributedAmount(key, makeCategoryReader(measure.amount.read, total.getUsage, category)),
                measure.unitDivisor));
            if (category == LedgerCategory::Productive || category == LedgerCategory::Unused)
                fields.back().requiredInputs.push_back(total.usageInput);
            // Not exposed as columns: 20 more entries would clutter the job table's column chooser.
            fields.back().readNumbers = {};
        }
    }
    return fields;
}

} // namespace corehours
