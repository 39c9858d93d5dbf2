// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/name_mapping.h"
#include "model/document/workspace.h"

namespace corehours {

struct LoadRequest {
    enum class Kind {
        Open,      ///< replaces the open data
        Refresh,   ///< reads the open sources again
        Add,       ///< reads the open sources again, with additional ones
        Anonymize, ///< reads nothing, and applies `anonymizationLevel` to `openData`
    };

    Kind kind = Kind::Open;
    std::vector<Source> sources;
    LoadOptions options;
    AnonymizationLevel anonymizationLevel = AnonymizationLevel::Off;
    std::shared_ptr<const Dataset> openData;
};

struct LoadResult {
    LoadRequest::Kind kind = LoadRequest::Kind::Open;
    LoadOptions options; ///< without the callbacks
    AnonymizationLevel anonymizationLevel = AnonymizationLevel::Off;
    Workspace workspace; ///< never anonymized
    NameMapping names;
    std::shared_ptr<const Dataset> displayData;
    ViewState defaultView;
};

/// The slow part of a load, for any thread; Document::applyLoad() takes the result. Throws InputError or Cancelled.
LoadResult executeLoad(const LoadRequest& request);

} // namespace corehours
