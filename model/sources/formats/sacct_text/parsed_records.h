// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/records.h"

#include <tuple>

namespace corehours::sacct {

/// One-based in a file, zero-based in a chunk.
using LineNumber = std::uint64_t;

/// Identifies a step's parent job, as given on the step's line.
struct JobKey {
    enum class Type : std::uint8_t { None, RawId, Id };

    Type type = Type::None;
    IdKind kind = IdKind::None;
    Count number = unknown<Count>;
    Count index = unknown<Count>;

    static JobKey fromRun(const Run& run, Type keyType)
    {
        if (keyType == Type::RawId)
            return {keyType, IdKind::Plain, run.rawId};
        return keyType == Type::Id ? JobKey{keyType, run.idKind, run.idNumber, run.idIndex} : JobKey();
    }
    auto operator<=>(const JobKey&) const = default;
};

struct StepOrigin {
    LineNumber line = 0;
    JobKey jobKey; ///< if unset, the step belongs to the preceding job
    bool isOnJobLine = false;
    std::size_t clusterHash =
        0; ///< computeFastHash() of the name, because a step must not add a cluster to the dictionary
};

/// A non-fatal diagnostic for a parsed row.
enum class RowDiagnostic : std::uint8_t { EmbeddedDelimiter, AmbiguousText, MergedStep, MissingSeconds, UnusableTime };

/// The records parsed from a batch of rows, in line order.
struct ParsedRecords {
    std::vector<Run> runs;
    std::vector<LineNumber> runLines;
    std::vector<Step> steps;
    std::vector<StepOrigin> stepOrigins;
    std::vector<std::pair<LineNumber, RowDiagnostic>> diagnostics; ///< in any order
    bool hasLocalTimes = false;
    bool mayHaveStepsAsRuns = false; ///< a spreadsheet may have saved `123.0` as `123`, and no column shows it

    void clear()
    {
        runs.clear();
        runLines.clear();
        steps.clear();
        stepOrigins.clear();
        diagnostics.clear();
        hasLocalTimes = false;
    }
};

} // namespace corehours::sacct
