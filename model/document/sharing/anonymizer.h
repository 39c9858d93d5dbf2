// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/sharing/anonymization_level.h"
#include "model/document/sharing/job_id_anonymizer.h"
#include "model/document/sharing/mixed_sources.h"
#include "model/document/sharing/pseudonyms.h"
#include "model/document/workspace.h"

namespace corehours {

/// Anonymizes one dataset and the views, sites and workspace state that refer to its names. Thread-safe.
class Anonymizer {
public:
    /// Throws InputError if `data` has sources whose runs cannot be matched even after anonymization.
    Anonymizer(const Dataset& data, AnonymizationLevel level, QByteArray key = loadPseudonymKey());

    /// Whether the field with this `key` cannot be filtered after anonymization: it is cleared, or it is a numeric job
    /// id, whose order is lost.
    static bool isFieldRemoved(const QString& key);

    /// Returns a message that lists the filters of `view` that anonymization removes, without their values. Empty if
    /// none.
    static QString describeRemovedFilters(const ViewState& view);

    /// Returns an anonymized copy of `data`, which is the constructor's dataset or a subset of it. Runs that
    /// were loaded with both a real and a keyed id are merged. Metrics are unchanged, except for publication.
    std::shared_ptr<const Dataset> anonymize(const Dataset& data) const;

    /// Filter values may be real names or pseudonyms. Filters on removed fields are dropped.
    ViewState anonymize(ViewState view) const;
    Site anonymize(Site site) const;

    /// Drops saved views, whose names are free text, and cards that filter on a removed field.
    WorkspaceState anonymize(WorkspaceState state) const;

    /// Returns the anonymized form of `jobId`, such as `123_7`, which may be real or already anonymized.
    QString anonymizeJobId(const QString& jobId) const { return m_jobIds.anonymize(jobId); }

    /// Restores the real names in state that the user created while viewing pseudonyms.
    ViewState deanonymize(ViewState view) const;
    std::vector<Node> deanonymize(std::vector<Node> nodes) const;

private:
    void registerNames(const Dataset& data);

    /// `text` is a value of `column`.
    QString anonymizeValue(const ColumnDescriptor& column, const QString& text) const;
    QString deanonymizeValue(const ColumnDescriptor& column, const QString& text) const;

    AnonymizationLevel m_level;
    QByteArray m_key;
    PseudonymGenerator m_pseudonyms;
    JobIdAnonymizer m_jobIds;
    QHash<std::pair<QString, QString>, QString> m_originalNames; ///< by pseudonym kind and anonymized value
};

} // namespace corehours
