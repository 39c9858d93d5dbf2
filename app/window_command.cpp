// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/help.h"
#include "app/invocation.h"
#include "views/widgets/style/application_style.h"
#include "views/window/main_window.h"

#include <QApplication>

namespace corehours {
namespace {

void runWindowCommand(const Invocation& invocation)
{
    std::vector<Source> sources = invocation.resolveSources();
    applyApplicationStyle();
    MainWindow window;
    window.controller().setAnonymizationLevel(invocation.getAnonymizationLevel());
    window.controller().setDefaultZone(invocation.getLoadOptions().zone);
    window.show();
    if (!sources.empty()) {
        window.openSources(std::move(sources), invocation.getLoadOptions(), [&invocation](ViewState defaultView) {
            return invocation.applyViewOptions(std::move(defaultView));
        });
    }
    QApplication::exec();
}

} // namespace

Command makeWindowCommand()
{
    return {.summary = "Shows how a Slurm cluster was used, and how well. Without a command it opens the\nwindow.",
            .usage = "[COMMAND] [SOURCE...] [OPTION...]",
            .formatDetails =
                [] { return "Commands, which need no display and each have a --help:\n" + formatCommandList(); },
            .runtime = Command::Runtime::Display,
            .run = runWindowCommand};
}

} // namespace corehours
