// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/errors.h"
#include "model/support/qt_hashing.h"
#include "tests/bench/timings.h"
#include "tests/bench/writers.h"

#include <QApplication>

#include <cstdio>

namespace corehours::bench {
namespace {

constexpr char benchUsageText[] = R"(The benchmark's helper; run.py calls it.
  text JOBS | json JOBS | dump JOBS MODEL.sql   write generated jobs to standard output
  selects                                       print the SELECTs of the database baseline
  refresh FILE REPEATS                          time the cards of every page
  runs FILE                                     time sorting and searching the table of runs
  window FILE|--demo REPEATS [PAGE...]          time the window)";

std::uint64_t parseCountArgument(const QString& text)
{
    bool isNumber = false;
    const std::uint64_t count = text.toUInt(&isNumber);
    if (!isNumber)
        throw UsageError(benchUsageText);
    return count;
}

void runCommand(const QStringList& arguments)
{
    const QString command = arguments.value(1), firstArgument = arguments.value(2), secondArgument = arguments.value(3);
    const Source source =
        firstArgument == "--demo" ? Source{.kind = Source::Kind::Demo} : parseSourceArgument(firstArgument);
    if (command == "text")
        writeText(parseCountArgument(firstArgument));
    else if (command == "json")
        writeJson(parseCountArgument(firstArgument));
    else if (command == "dump")
        writeDump(parseCountArgument(firstArgument), secondArgument);
    else if (command == "selects")
        writeSelects();
    else if (command == "refresh")
        benchmarkRefresh(source, int(parseCountArgument(secondArgument)));
    else if (command == "runs")
        benchmarkRunTable(source);
    else if (command == "window")
        benchmarkWindow(source, int(parseCountArgument(secondArgument)), arguments.mid(4));
    else
        throw UsageError(benchUsageText);
}

} // namespace
} // namespace corehours::bench

int main(int argc, char** argv)
{
    corehours::useUnseededQtHashes();
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        corehours::bench::runCommand(QApplication::arguments());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return std::fflush(stdout) == 0 ? 0 : 1;
}
