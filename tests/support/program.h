// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QList>
#include <QMap>
#include <QStringList>

namespace corehours::test {

using CsvRow = QMap<QString, QString>;

/// Parses RFC 4180 CSV. The header line supplies the keys of each row.
QList<CsvRow> parseCsv(const QString& text);

struct ProgramResult {
    int exitCode = -1; ///< -1 if the process crashed
    QString standardOutput;
    QString standardError;

    QList<CsvRow> parseRows() const { return parseCsv(standardOutput); }
};

struct ProgramOptions {
    QByteArray standardInput;
    QString outputFile; ///< if not empty, standard output is redirected to this file instead of being captured
};

/// Runs the built executable without a display, with tests/data/slurm as working directory and TZ set to
/// `testDataZone`.
ProgramResult runProgram(const QStringList& arguments, const ProgramOptions& options = {});

} // namespace corehours::test
