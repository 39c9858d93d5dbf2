// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/sharing/anonymizer.h"

namespace corehours {

/// Translates between the names in the original data and those on display. Without an anonymizer they are the same.
class NameMapping {
public:
    NameMapping() = default;
    explicit NameMapping(std::shared_ptr<const Anonymizer> anonymizer) : m_anonymizer(std::move(anonymizer)) {}

    /// Null unless names are anonymized.
    const Anonymizer* anonymizer() const { return m_anonymizer.get(); }

    /// For a ViewState, a Site or a WorkspaceState.
    template <class Value>
    Value toDisplay(Value value) const
    {
        return m_anonymizer ? m_anonymizer->anonymize(std::move(value)) : value;
    }

    /// For a ViewState or a list of nodes.
    template <class Value>
    Value toOriginal(Value value) const
    {
        return m_anonymizer ? m_anonymizer->deanonymize(std::move(value)) : value;
    }

    /// Each of `jobIds` may be real or already anonymized.
    QStringList toDisplayJobIds(QStringList jobIds) const
    {
        for (QString& jobId : jobIds)
            jobId = m_anonymizer ? m_anonymizer->anonymizeJobId(jobId) : jobId;
        return jobIds;
    }

    /// Names the filters of `view` that toDisplay() removes; empty if there are none.
    QString describeRemovedFilters(const ViewState& view) const
    {
        return m_anonymizer ? Anonymizer::describeRemovedFilters(view) : QString();
    }

private:
    std::shared_ptr<const Anonymizer> m_anonymizer;
};

} // namespace corehours
