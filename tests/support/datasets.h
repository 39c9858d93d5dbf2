// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/view_state.h"
#include "model/sources/loader.h"

namespace corehours::test {

/// The time zone of the local timestamps in tests/data/slurm.
inline const QByteArray testDataZone = "Europe/Amsterdam";

Source makePastedSource(const QByteArray& text);
LoadOptions makeLoadOptions(const QByteArray& zone);

/// Loads `text`, in any supported format, with the production loader.
std::shared_ptr<const Dataset> loadText(const QByteArray& text, const QByteArray& zone = "UTC");

/// Loads files or directories. `paths` are relative to tests/data, such as `slurm/26.05/pipe.txt`.
std::shared_ptr<const Dataset> loadTestData(const QStringList& paths, const QByteArray& zone = testDataZone);

/// Returns the value of `measure` over all runs of `data`; NaN if it is unknown.
double computeTotalOf(const std::shared_ptr<const Dataset>& data, const QString& measure);

/// Returns the content of the file at `path`, relative to tests/data.
QByteArray readTestData(const QString& path);

/// Returns the total of `measure` over the runs that `view` selects.
double computeTotal(const std::shared_ptr<const Dataset>& data, const QString& measure, const ViewState& view = {});

} // namespace corehours::test
