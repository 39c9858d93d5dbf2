// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/load_request.h"

#include "model/document/sharing/mixed_sources.h"
#include "model/query/query_context.h"
#include "model/support/logging.h"

namespace corehours {

LoadResult executeLoad(const LoadRequest& request)
{
    if (request.anonymizationLevel != AnonymizationLevel::Off)
        enableLogRedaction();
    const LoadOptions& options = request.options;
    LoadResult result{request.kind,
                      {.zone = options.zone, .cluster = options.cluster, .fields = options.fields},
                      request.anonymizationLevel};
    result.workspace = request.kind == LoadRequest::Kind::Anonymize ? Workspace{request.openData}
                                                                    : loadWorkspace(request.sources, options);
    const Dataset& data = *result.workspace.data;
    if (request.anonymizationLevel == AnonymizationLevel::Off) {
        rejectMixedPseudonyms(data);
        result.displayData = result.workspace.data;
    } else {
        const ScopedLogTimer logTimer(logDocument(), [&] { return QString("anonymized %1 runs").arg(data.size()); });
        result.names = NameMapping(std::make_shared<const Anonymizer>(data, request.anonymizationLevel));
        result.displayData = result.names.anonymizer()->anonymize(data);
    }
    result.defaultView = makeInitialView(*result.displayData);
    return result;
}

} // namespace corehours
