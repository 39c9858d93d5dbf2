// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset_builder.h"
#include "model/sources/source.h"
#include "model/sources/transport/byte_stream.h"

namespace corehours {

/// The arguments of a reader. The loader has called beginSource(), and prefixes InputError messages with the source
/// name.
struct ReadContext {
    DatasetBuilder& builder;
    const LoadOptions& options;   ///< with `zone` and `fields` resolved for this source
    bool hasExplicitZone = false; ///< the user set this source's zone, which overrides the zone that the format implies
    bool isZoneAssumed = false; ///< `options.zone` is the computer's, as no option, workspace or other source gave one
};

/// One file format. To support another, add an entry to `fileFormats` in file_formats.cpp.
struct FileFormat {
    /// Detects the format from `head`: the first 64 KiB, or all of a shorter file.
    bool (*matches)(std::string_view head);

    /// Reads from the first byte, and fills in the builder's current SourceInfo.
    void (*read)(ByteStream& bytes, const ReadContext& context);
};

} // namespace corehours
