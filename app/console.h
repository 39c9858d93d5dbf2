// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QByteArrayView>
#include <QElapsedTimer>

namespace corehours {

/// Writes complete UTF-8 characters to standard output; on a terminal, control characters are escaped. Throws
/// InputError if that fails, as on a full disk.
void writeStdout(QByteArrayView utf8);
void flushStdout();

/// Writes `text` and a newline to standard error, with control characters escaped.
void printDiagnostic(const QString& text);

/// Prints each source's record counts and diagnostics.
void printImportReport(const std::vector<SourceInfo>& sources);

/// Reads a password from the terminal without echo. Returns an empty string if there is no terminal.
QString promptForPassword(const QString& prompt);

/// A progress line on standard error, overwritten on each update and erased on destruction. Prints only to a terminal.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();

    void show(double fraction, const QString& activity);

private:
    void replaceLine(const QString& text);

    QElapsedTimer m_updateTimer;
    qsizetype m_width = 0;
};

} // namespace corehours
