// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/document/sharing/metadata_rewriting.h"

#include <functional>

namespace corehours {

/// Returns the replacement for `text`, a value of `column`. Called from several threads.
using StringRewriter = std::function<std::string(const ColumnDescriptor& column, std::string_view text)>;

/// Replaces the source names with numbers and clears the locations of their notes.
std::vector<SourceInfo> removeSourcePaths(std::vector<SourceInfo> sources);

/// Copies the runs at `rows` and their steps, interning only the strings that they use into `dictionaries`. Sources,
/// coverage and the metadata under `metadataRules` are copied for the caller to filter, except for source names, note
/// locations and outage reasons: those are free text, which can identify anyone.
MergedRecords copyRecords(const Dataset& data, const std::vector<Row>& rows, Dictionaries& dictionaries,
                          const StringRewriter& rewrite, const MetadataRewriteRules& metadataRules);

/// Builds a dataset from `records`, in the time zone of `original`, the dataset that they were copied from.
std::shared_ptr<const Dataset> freezeCopy(DatasetBuilder&& builder, MergedRecords records, const Dataset& original);

} // namespace corehours
