// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"
#include "model/query/run_values.h"

// Helpers for defining measure fields.
namespace corehours {

/// Returns a NumberReader whose loop inlines `getValue`.
template <double (*getValue)(const Dataset&, Row)>
NumberReader makeInlineReader()
{
    return makeRunReader([](const Dataset& data, Row row) { return getValue(data, row); });
}

inline Amount makeDistributedAmount(const QString& key, NumberReader read)
{
    return {key, Timing::WhileRunning, std::move(read)};
}

inline Field attachMeasure(Field field, Measure measure)
{
    field.measure = std::move(measure);
    return field;
}

inline Amount makeCpuAmount()
{
    return makeDistributedAmount("cpu", makeInlineReader<getCpuSeconds>());
}

inline Amount makeGpuAmount()
{
    // Negative zero is no term of a sum, so runs without GPUs do not turn unknown GPU hours into zero.
    return makeDistributedAmount("gpu", makeRunReader([](const Dataset& data, Row row) {
                                     const double seconds = getGpuSeconds(data, row);
                                     return seconds == 0 ? -0.0 : seconds;
                                 }));
}

inline Amount makeMemoryAmount()
{
    return makeDistributedAmount("memory", makeInlineReader<getMebibyteSeconds>());
}

/// The fraction of `total` that belongs to runs whose `measured` amount is known.
inline Field makeMeasuredShareField(Field field, const Amount& measured, const Amount& total)
{
    return attachMeasure(std::move(field), {Measure::Kind::Share, measured, total});
}

/// Returns a Sum measure whose per-run column is the run's total `amount`, or zero if the run never started.
Field makeSumField(Field field, const Amount& amount, double unitDivisor);

} // namespace corehours
