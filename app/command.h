// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QCommandLineOption>
#include <QList>

#include <functional>
#include <vector>

namespace corehours {

class Invocation;

/// A subcommand. To add one, add a file in commands/ and an entry in getCommands().
struct Command {
    /// The kind of Qt application object that the command requires.
    enum class Runtime {
        Core,
        Offscreen, ///< a QApplication without a display
        Display,
    };

    QString name;
    QString summary;                        ///< its line in the command list
    QString usage;                          ///< the synopsis after the name
    QList<QCommandLineOption> options;      ///< in addition to the common options
    std::function<QString()> formatDetails; ///< returns the end of the help text: keys and examples
    Runtime runtime = Runtime::Core;

    /// Throws UsageError (exit status 2) or another Error (1). Validate the arguments before loading, which may be
    /// slow.
    std::function<void(const Invocation&)> run;
};

const std::vector<Command>& getCommands();

Command makeWindowCommand();
Command makeTableCommand();
Command makeUtilizationCommand();
Command makeJobsCommand();
Command makeSeffCommand();
Command makeChartCommand();
Command makeReportCommand();
Command makeSaveCommand();
Command makeFindingsCommand();

} // namespace corehours
