// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/invocation.h"
#include "model/presentation/tables/table_text_writer.h"
#include "model/query/field.h"

namespace corehours {

/// Writes a command's table to standard output in the --format, or to the file given by -o.
class TableOutput {
public:
    static QList<QCommandLineOption> options();

    /// Throws UsageError.
    explicit TableOutput(const Invocation& invocation);

    void write(const TableSource& table,
               const QString& emptyMessage = "No run lies in the range and passes the filters.") const;

private:
    TextFormat m_format = TextFormat::Csv;
    QString m_path;
};

/// Throws UsageError if `keys` contains a duplicate.
void validateDistinctKeys(const QStringList& keys);

/// Warns on standard error if the data lacks an input of `field`, which will then be empty.
void warnAboutMissingInputs(const QueryEngine& engine, const Field& field);

/// Says on standard error what the measured usage in the fields `keys` rests on.
void printUsageSourceCaveats(const QueryContext& context, const QStringList& keys);

/// Says on standard error where the fields in `keys` use a stand-in for the allocation.
void warnAboutFallbacks(const QueryContext& context, const QStringList& keys);

} // namespace corehours
