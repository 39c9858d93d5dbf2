// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/console.h"

#include "app/platform.h"
#include "model/query/value_format.h"
#include "model/support/errors.h"
#include "model/support/logging.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace corehours {
namespace {

[[noreturn]] void throwStdoutError()
{
    throw InputError("standard output could not be written: " +
                     QString::fromStdString(std::generic_category().message(errno)));
}

/// Replaces the characters that control a terminal or reorder its text with `\uXXXX`, which keeps JSON valid. Line
/// feeds and tabs remain.
QString escapeForTerminal(const QString& text)
{
    QString escaped;
    escaped.reserve(text.size());
    for (const QChar character : text) {
        const char16_t code = character.unicode();
        const bool isBidiControl = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        if (isBidiControl || (character.category() == QChar::Other_Control && code != '\n' && code != '\t'))
            escaped += QStringLiteral("\\u%1").arg(uint(code), 4, 16, QChar(u'0'));
        else
            escaped += character;
    }
    return escaped;
}

void writeStdoutBytes(QByteArrayView bytes)
{
    if (!bytes.isEmpty() && std::fwrite(bytes.data(), 1, bytes.size(), stdout) != std::size_t(bytes.size()))
        throwStdoutError();
}

QString formatSourceSummaryLine(const SourceInfo& source)
{
    QStringList parts = {source.format};
    if (source.runCount > 0)
        parts.append(formatCountWithNoun(source.runCount, "run"));
    if (source.stepCount > 0)
        parts.append(formatCountWithNoun(source.stepCount, "step"));
    if (source.nodeCount > 0)
        parts.append(formatCountWithNoun(source.nodeCount, "node"));
    if (source.duplicateCount > 0)
        parts.append(formatCountWithNoun(source.duplicateCount, "repeat") + " merged");
    if (source.countSkippedRows() > 0)
        parts.append(formatCountWithNoun(source.countSkippedRows(), "row") + " skipped");
    if (!source.zone.isEmpty())
        parts.append("times read in " + QString::fromUtf8(source.zone) +
                     (source.isZoneGuessed ? " (a guess: --timezone sets it)" : ""));
    return source.name + ": " + parts.join(", ");
}

QString formatImportNoteLine(const ImportNote& note)
{
    constexpr qsizetype maxLocationCount = 10;
    static constexpr const char* severityLabels[] = {"Skipped", "Warning", "Note"};
    QStringList locations = note.locations.mid(0, maxLocationCount);
    if (!locations.isEmpty() && note.count > std::uint64_t(locations.size()))
        locations.append(QString("and %1 more").arg(note.count - locations.size()));
    const QString occurrences =
        locations.isEmpty() && note.count > 1 ? formatCountWithNoun(note.count, "time") : locations.join(", ");
    return QString("  %1: %2").arg(severityLabels[int(note.severity)], note.reason) +
           (occurrences.isEmpty() ? "" : " (" + occurrences + ')');
}

} // namespace

void writeStdout(QByteArrayView utf8)
{
    static const bool isTerminal = isStdoutTerminal();
    if (isTerminal)
        writeStdoutBytes(escapeForTerminal(QString::fromUtf8(utf8)).toUtf8());
    else
        writeStdoutBytes(utf8);
}

void flushStdout()
{
    if (std::fflush(stdout) != 0)
        throwStdoutError();
}

void printDiagnostic(const QString& text)
{
    // Escaped even if redirected, because a log is displayed on a terminal later.
    std::fprintf(stderr, "%s\n", qPrintable(escapeForTerminal(text)));
}

void printImportReport(const std::vector<SourceInfo>& sources)
{
    for (const SourceInfo& source : sources) {
        printDiagnostic(formatSourceSummaryLine(source));
        for (const ImportNote& note : source.notes)
            printDiagnostic(formatImportNoteLine(note));
    }
}

QString promptForPassword(const QString& prompt)
{
    return isStderrTerminal() ? QString::fromLocal8Bit(readWithoutEcho(qPrintable(escapeForTerminal(prompt))).c_str())
                              : QString();
}

ProgressLine::ProgressLine()
{
    // Log messages would overwrite the line.
    if (isStderrTerminal() && !logSources().isInfoEnabled())
        m_updateTimer.start();
}

ProgressLine::~ProgressLine()
{
    if (m_width > 0)
        replaceLine({});
}

void ProgressLine::show(double fraction, const QString& activity)
{
    constexpr int updateIntervalMs = 200;
    constexpr qsizetype maxActivityLength = 72;
    if (!m_updateTimer.isValid() || !m_updateTimer.hasExpired(updateIntervalMs))
        return;
    m_updateTimer.restart();
    const QString percentText = fraction < 0 ? QString() : QString(" %1%").arg(int(100 * fraction));
    replaceLine(escapeForTerminal(replaceControlCharacters(activity)).left(maxActivityLength) + percentText);
}

void ProgressLine::replaceLine(const QString& text)
{
    std::fprintf(stderr, "\r%s\r", qPrintable(text.leftJustified(m_width)));
    m_width = text.size();
}

} // namespace corehours
