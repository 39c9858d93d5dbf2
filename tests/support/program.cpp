// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/program.h"

#include "tests/support/datasets.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRegularExpression>

namespace corehours::test {

QList<CsvRow> parseCsv(const QString& text)
{
    static const QRegularExpression cellPattern(R"re(\G(?:"((?:[^"]|"")*)"|([^",\n]*))([,\n]))re");
    QList<QStringList> lines = {{}};
    for (const QRegularExpressionMatch& match : cellPattern.globalMatch(text)) {
        lines.back().append(match.captured(1).replace("\"\"", "\"") + match.captured(2));
        if (match.captured(3) == "\n")
            lines.append(QStringList());
    }
    QList<CsvRow> rows;
    for (const QStringList& line : lines.mid(1, std::max<qsizetype>(0, lines.size() - 2))) {
        if (line.size() != lines.front().size())
            qFatal("The cell count of a CSV row differs from that of the header: %s", qPrintable(line.join(',')));
        CsvRow& row = rows.emplace_back();
        for (qsizetype i = 0; i < line.size(); ++i)
            row[lines.front()[i]] = line[i];
    }
    return rows;
}

ProgramResult runProgram(const QStringList& arguments, const ProgramOptions& options)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name :
         {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_RUNTIME_DIR", "QT_QPA_PLATFORM", "MYSQL_PWD"})
        environment.remove(name);
    environment.insert("TZ", testDataZone);

    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(getTestDataPath("slurm"));
    if (!options.outputFile.isEmpty())
        process.setStandardOutputFile(options.outputFile);
    process.start(getProgramPath(), arguments);
    process.write(options.standardInput);
    process.closeWriteChannel();
    const bool hasExited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace corehours::test
