// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/command.h"

namespace corehours {

const std::vector<Command>& getCommands()
{
    static const std::vector<Command> commands = {
        makeTableCommand(), makeUtilizationCommand(), makeJobsCommand(),   makeSeffCommand(),
        makeChartCommand(), makeFindingsCommand(),    makeReportCommand(), makeSaveCommand(),
    };
    return commands;
}

} // namespace corehours
