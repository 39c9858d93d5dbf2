// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"
#include "model/sources/formats/sacct_text/cell_decoder.h"
#include "model/sources/formats/sacct_text/text_normalizer.h"

namespace corehours::sacct {

struct TextParseOptions {
    TimeParseOptions timeOptions;
    std::optional<Layout> mappedLayout; ///< see findMappedLayout()
    TextNormalizer normalizer;
};

/// Reads `stream` in chunks of complete lines, parses them in parallel and passes them to the builder in file order.
void readChunks(ByteStream& stream, const TextParseOptions& parseOptions, const ReadContext& context);

} // namespace corehours::sacct
