// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/input_walker.h"

namespace corehours {

/// Finds the field list for text that no other format reads, and asks the user for it where necessary.
class TextMapper {
public:
    struct Mapping {
        bool isReadable = false;
        bool isTable = false;
        QString suggestion; ///< a --fields option that would read more of the columns
    };

    explicit TextMapper(const LoadOptions& options) : m_options(options) {}

    /// Returns the field list that applies to the files of `source`.
    QStringList getFields(const Source& source) const;

    /// Inspects `head`, the start of `file` in `source`, and adds the user's answer to `source.fields`. Throws
    /// InputError if the columns of a table of jobs are unknown and the user cannot be asked.
    Mapping mapColumns(std::string_view head, const InputFile& file, Source& source);

    /// Throws UsageError if LoadOptions::fields names a column that no file had.
    void rejectUnknownColumnNames() const;

private:
    const LoadOptions& m_options;
    QStringList m_columnKeys;
};

} // namespace corehours
