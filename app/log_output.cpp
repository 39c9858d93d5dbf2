// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/log_output.h"

#include "app/console.h"

#include <QLoggingCategory>

namespace corehours {
namespace {

QtMessageHandler defaultMessageHandler = nullptr;

void printLogMessage(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    const QLatin1StringView category(context.category);
    if (category.startsWith(u"corehours."))
        printDiagnostic(category + ": " + message);
    else
        defaultMessageHandler(type, context, message);
}

} // namespace

void installLogOutput(bool isVerbose)
{
    defaultMessageHandler = qInstallMessageHandler(printLogMessage);
    if (isVerbose)
        QLoggingCategory::setFilterRules("corehours.*=true");
}

} // namespace corehours
