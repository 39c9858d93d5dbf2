// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/errors.h"

// The errors of loadSources() that carry the details needed to recover.
namespace corehours {

/// The input is a report from a Slurm tool and contains no job records. The export assistant can export those.
class NotAnExportError : public InputError {
public:
    NotAnExportError(const QString& message, QString tool) : InputError(message), tool(std::move(tool)) {}

    QString tool; ///< `sreport`, `sshare`, `seff` or `squeue`
};

} // namespace corehours
