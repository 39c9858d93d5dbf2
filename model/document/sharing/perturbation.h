// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QByteArray>

#include <memory>

namespace corehours {

/// Returns a copy of `data` whose times, durations and usage have keyed noise, so that they do not equal sacct's, and
/// whose runs are ordered by the new times.
///
/// The noise depends only on `key`, the job number and the time, so copies of overlapping exports still merge; the
/// algorithm is therefore file format. All runs with one job number get the same monotonic time mapping, which keeps
/// arrays, heterogeneous jobs and requeue chains intact.
std::shared_ptr<const Dataset> perturbRuns(const Dataset& data, const QByteArray& key);

} // namespace corehours
