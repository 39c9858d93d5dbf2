// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"
#include "model/data/site.h"

namespace corehours {

/// Removes the run-specific suffix of `jobName`: `gromacs_3` becomes `gromacs`, and `gromacs-run-2024-05-01` becomes
/// `gromacs-run`.
std::string_view stripRunSuffix(std::string_view jobName);

/// Maps each run to its application: that of the first matching rule, or else the job name without its suffix.
class ApplicationIndex {
public:
    ApplicationIndex(const Dataset& data, const Site& site);

    const Dictionary& names() const { return m_names; }
    Code getCode(Row run) const { return m_codeByRun[run]; }

private:
    Dictionary m_names;
    Column<Code> m_codeByRun;
};

} // namespace corehours
