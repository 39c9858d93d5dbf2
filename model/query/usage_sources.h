// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

#include <QStringList>

// Texts that say what measured usage rests on.
namespace corehours {

/// Returns a short label such as `Jobstats`.
QString getUsageSourceName(UsageSource source);

/// Returns a clause such as `Slurm cannot measure MIG slices`; empty for GpuUsageDefect::None.
QString describeGpuUsageDefect(GpuUsageDefect defect);

/// Describes each kind of defect that occurs in `data`.
QStringList describeGpuUsageDefects(const Dataset& data);

/// Returns the caveats on the sources of the fields in `keys`, for the runs in `context`. There are none for data that
/// holds only Slurm's complete figures.
QStringList getUsageSourceCaveats(const QueryContext& context, const QStringList& keys);

/// Says whether getGpuUsage() gives means or peaks for the runs in `context`.
QString getGpuUseCaveat(const QueryContext& context);

} // namespace corehours
