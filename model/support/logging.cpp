// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/logging.h"

#include <atomic>

namespace corehours {
namespace {

std::atomic<bool> isLogRedactionEnabled = false;

} // namespace

Q_LOGGING_CATEGORY(logSources, "corehours.sources", QtWarningMsg)
Q_LOGGING_CATEGORY(logDatabase, "corehours.database", QtWarningMsg)
Q_LOGGING_CATEGORY(logQuery, "corehours.query", QtWarningMsg)
Q_LOGGING_CATEGORY(logDocument, "corehours.document", QtWarningMsg)
Q_LOGGING_CATEGORY(logRender, "corehours.render", QtWarningMsg)

void enableLogRedaction()
{
    isLogRedactionEnabled = true;
}

QString redactForLog(const QString& name)
{
    return isLogRedactionEnabled ? QStringLiteral("<redacted>") : name;
}

} // namespace corehours
