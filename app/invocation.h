// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/command.h"
#include "model/document/document.h"

#include <QCommandLineParser>

namespace corehours {

/// Returns the options that every command accepts: sources, zone, range and filters.
QList<QCommandLineOption> getCommonOptions();

/// The parsed arguments of one command. Invalid arguments throw UsageError.
class Invocation {
public:
    /// `arguments` are those after the command's name.
    Invocation(const Command& command, const QStringList& arguments);

    /// Validates the common options without loading any data.
    void validateOptions() const;

    bool hasOption(const QString& option) const { return m_parser.isSet(option); }

    /// Returns the last value of `option`, or its default.
    QString value(const QString& option) const { return m_parser.value(option); }

    /// Like value(), for an `option` whose value name lists its choices, such as `light|dark`. Rejects any other value.
    QString getChoice(const QString& option) const;

    /// Returns all values of a repeatable `option`, verbatim.
    QStringList values(const QString& option) const { return m_parser.values(option); }

    /// Returns all values of `option`, split at commas.
    QStringList getListValues(const QString& option) const;

    /// A database password comes from MYSQL_PWD or, if that is unset, from a prompt.
    std::vector<Source> resolveSources() const;
    LoadOptions getLoadOptions() const;

    AnonymizationLevel getAnonymizationLevel() const;

    /// Loads the sources and applies --anonymize. Progress and the import report go to standard error. While the result
    /// exists, its input files cannot be overwritten.
    Document loadDocument() const;

    /// The bounds to use where --from or --to is not given.
    enum class DefaultRange { Unbounded, Coverage };

    /// Returns a view with the requested range, zone and filters, whose values are as typed. Warns on standard error if
    /// the range exceeds the coverage.
    ViewState makeRequestedView(const Document& document, DefaultRange defaultRange) const;

    /// Returns that view with the names of Document::engine(). Also warns about filter values that no run has.
    ViewState makeView(const Document& document, DefaultRange defaultRange) const;

    /// Returns `view` with --timezone, --from, --to and --where applied.
    ViewState applyViewOptions(ViewState view) const;

private:
    /// The view used before loading the data, which may specify its own zone.
    static ViewState makeProvisionalView();

    void completeDatabaseSource(Source& source) const;

    QList<QCommandLineOption> m_options;
    QCommandLineParser m_parser;
};

} // namespace corehours
