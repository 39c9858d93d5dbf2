// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/sacct_text.h"

#include "model/sources/formats/sacct_text/chunk_pipeline.h"
#include "model/sources/formats/sacct_text/column_mapping.h"
#include "model/sources/formats/sacct_text/known_layouts.h"
#include "model/sources/transport/stream_adapters.h"

namespace corehours {
namespace {

constexpr std::size_t maxDateSearchBytes = std::size_t(256) << 20;

/// Peeks at increasing sizes, because a sorted file may have no day above 12 in a long prefix.
DateOrder findDateOrder(PeekableStream& peekableStream)
{
    for (std::size_t size = PeekableStream::headBytes;; size *= 4) {
        const std::string_view text = peekableStream.peek(size);
        const DateOrderEvidence evidence = findDateOrderEvidence(text);
        if (!evidence.hasYearLastDates || evidence.hasDayFirst || evidence.hasMonthFirst || text.size() < size ||
            size >= maxDateSearchBytes)
            return evidence.order();
    }
}

} // namespace

bool isSacctText(std::string_view head)
{
    const sacct::TextPreamble preamble(head.substr(0, head.find('\0')));
    return preamble.headerLayout || sacct::detectKnownLayout(preamble.lines);
}

void readSacctText(ByteStream& stream, const ReadContext& context)
{
    PeekableStream peekableStream(stream);
    const sacct::TextPreamble preamble(peekableStream.peek());
    const QTimeZone& zone = context.options.zone;
    const sacct::TextParseOptions parseOptions{
        .timeOptions = {zone, context.hasExplicitZone ? zone : QTimeZone::utc(), findDateOrder(peekableStream)},
        .mappedLayout = sacct::findMappedLayout(preamble, context.options.fields),
        .normalizer = preamble.normalizer,
    };
    sacct::readChunks(peekableStream, parseOptions, context);
}

} // namespace corehours
