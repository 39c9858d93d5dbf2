// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/completion.h"
#include "app/console.h"
#include "app/help.h"
#include "app/invocation.h"
#include "app/log_output.h"
#include "app/man_page.h"
#include "app/platform.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "model/support/logging.h"
#include "model/support/nearest_name.h"
#include "model/support/parallel.h"
#include "model/support/qt_hashing.h"

#include <QApplication>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <cstdlib>

namespace corehours {
namespace {

enum ExitStatus { Success, BadInput, InvalidUsage };

/// Removes the command name from `arguments` and returns that command, or the window command if there is no name.
Command takeCommand(QStringList& arguments)
{
    if (arguments.value(0) == "help") {
        arguments.removeFirst();
        arguments.append("--help");
    }
    const QString firstArgument = arguments.value(0);
    QStringList names = {"help"};
    for (const Command& command : getCommands()) {
        names << command.name;
        if (command.name == firstArgument) {
            arguments.removeFirst();
            return command;
        }
    }
    if (QRegularExpression("^[A-Za-z]+$").match(firstArgument).hasMatch() && !QFileInfo::exists(firstArgument))
        throw UsageError("unknown command or file '" + firstArgument + "'" + suggestNearestName(firstArgument, names));
    return makeWindowCommand();
}

/// A Qt message handler that exits with an explanation where Qt would abort for lack of a display.
void handleMissingDisplayMessage(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    static QString cause;
    if (cause.isEmpty())
        cause = message.trimmed();
    if (type != QtFatalMsg)
        return;
    printDiagnostic("corehours: there is no display to open the window on (" + replaceControlCharacters(cause) + ").");
    printDiagnostic("These commands do not require a display:\n" + formatCommandList() + "Try 'corehours --help'.");
    std::_Exit(BadInput);
}

/// A Qt message handler that drops non-fatal messages, such as a missing XDG_RUNTIME_DIR, which do not affect a
/// command.
void printFatalQtMessage(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    if (type == QtFatalMsg)
        printDiagnostic("corehours: " + message);
}

std::unique_ptr<QCoreApplication> createQtApplication(Command::Runtime runtime, char** argv)
{
    // Pass only the program name, so that Qt does not consume any option.
    static int argumentCount = 1;
    if (runtime == Command::Runtime::Core)
        return std::make_unique<QCoreApplication>(argumentCount, argv);
    if (runtime == Command::Runtime::Offscreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME"); // the GTK theme exits if there is no display
    }
    const QtMessageHandler previousHandler = qInstallMessageHandler(
        runtime == Command::Runtime::Display ? handleMissingDisplayMessage : printFatalQtMessage);
    auto application = std::make_unique<QApplication>(argumentCount, argv);
    qInstallMessageHandler(previousHandler);
    return application;
}

void runCommand(const Command& command, const QStringList& arguments, char** argv)
{
    const Invocation invocation(command, arguments);
    if (invocation.hasOption("help")) {
        writeStdout(formatCommandHelp(command).toUtf8());
    } else if (invocation.hasOption("version")) {
        writeStdout("corehours " COREHOURS_VERSION "\n");
    } else {
        invocation.validateOptions();
        installLogOutput(invocation.hasOption("verbose"));
        if (invocation.hasOption("anonymize"))
            enableLogRedaction();
        const auto application = createQtApplication(command.runtime, argv);
        command.run(invocation);
    }
}

/// Limits threads and malloc arenas. On a login node with many cores and an address space limit, they would otherwise
/// reserve more address space than the data.
void applyAddressSpaceLimit()
{
    constexpr std::uint64_t bytesPerThread = std::uint64_t(256) << 20;
    if (const std::optional<std::uint64_t> limit = getAddressSpaceLimit()) {
        useSingleMallocArena();
        setThreadCount(unsigned(std::clamp<std::uint64_t>(*limit / bytesPerThread, 1, getThreadCount())));
    }
}

ExitStatus runProgram(QStringList arguments, char** argv)
{
    Command command;
    try {
        if (arguments.value(0) == "--complete") {
            writeStdout(getCompletions(arguments.mid(1)).join(u'\n').toUtf8());
        } else if (arguments.value(0) == "--man-page") {
            writeStdout(generateManPage().toUtf8());
        } else {
            command = takeCommand(arguments);
            runCommand(command, arguments, argv);
        }
        flushStdout();
        return Success;
    } catch (const UsageError& error) {
        printDiagnostic("corehours: " + error.message());
        printDiagnostic(QString("Try 'corehours %1 --help'.").arg(command.name).simplified());
        return InvalidUsage;
    } catch (const std::bad_alloc&) {
        printDiagnostic("corehours: there is not enough memory");
    } catch (const std::exception& error) {
        printDiagnostic("corehours: " + QString::fromUtf8(error.what()));
    }
    return BadInput;
}

} // namespace
} // namespace corehours

int main(int argc, char** argv)
{
    corehours::useUnseededQtHashes();
    QCoreApplication::setOrganizationName("corehours");
    QCoreApplication::setApplicationName("corehours");
    QCoreApplication::setApplicationVersion(COREHOURS_VERSION);
    corehours::applyAddressSpaceLimit();
    QStringList arguments;
    for (int i = 1; i < argc; ++i)
        arguments.append(QString::fromLocal8Bit(argv[i]));
    return corehours::runProgram(arguments, argv);
}
