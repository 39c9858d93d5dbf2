// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/chunk_pipeline.h"

#include "model/sources/formats/sacct_text/line_chunk_reader.h"
#include "model/sources/formats/sacct_text/row_assembler.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

#include <condition_variable>

namespace corehours::sacct {
namespace {

struct TextChunk {
    std::vector<char> buffer;
    std::string_view text;
    std::size_t sequenceNumber = 0;
    std::shared_ptr<const Layout> layout;
    ParsedChunk parsed;
};

/// Each thread reads a chunk and parses it while it is in cache. The thread that finds the next chunk in sequence
/// already parsed passes it to the assembler.
class ChunkPipeline {
public:
    ChunkPipeline(ByteStream& stream, const TextParseOptions& parseOptions, const ReadContext& context)
        : m_parseOptions(parseOptions), m_context(context),
          m_chunkReader(stream, context.options.chunkBytes, parseOptions.normalizer),
          m_assembler(context.builder, parseOptions.timeOptions, parseOptions.mappedLayout),
          m_layout(m_assembler.layout())
    {
    }

    void run()
    {
        parallelFor(getThreadCount(), [this](std::size_t) {
            try {
                runWorker();
            } catch (...) {
                const std::lock_guard lock(m_mutex);
                m_hasFailed = true;
                m_chunkFreed.notify_all();
                throw;
            }
        });
        m_assembler.finish(m_chunkReader.isFinalNewlineMissing());
    }

private:
    using ChunkPointer = std::unique_ptr<TextChunk>;

    void runWorker()
    {
        std::optional<ChunkParser> parser;
        for (ChunkPointer chunk = std::make_unique<TextChunk>(); chunk && readNextChunk(*chunk);) {
            if (!parser)
                parser.emplace(m_context.builder.dictionaries(), m_parseOptions.timeOptions);
            chunk->layout = getCurrentLayout();
            if (chunk->layout)
                parser->parse(chunk->text, *chunk->layout, chunk->parsed);
            chunk = exchangeChunk(std::move(chunk), *parser);
        }
    }

    bool readNextChunk(TextChunk& chunk)
    {
        throwIfStopped(m_context.options.stop);
        const std::lock_guard lock(m_readMutex);
        // A stream that has thrown is not read again.
        const auto text = std::exchange(m_canRead, false) ? m_chunkReader.readChunk(chunk.buffer) : std::nullopt;
        m_canRead = text.has_value();
        chunk.text = text.value_or("");
        chunk.sequenceNumber = m_readChunkCount++;
        return m_canRead;
    }

    std::shared_ptr<const Layout> getCurrentLayout()
    {
        const std::lock_guard lock(m_mutex);
        return m_layout;
    }

    /// Submits the parsed `chunk`. Returns a free chunk, or null if another thread has failed.
    ChunkPointer exchangeChunk(ChunkPointer chunk, ChunkParser& parser)
    {
        std::unique_lock lock(m_mutex);
        m_parsedChunks.emplace(chunk->sequenceNumber, std::move(chunk));
        while (auto next = m_parsedChunks.extract(m_nextSequenceNumber)) {
            lock.unlock();
            TextChunk& parsedChunk = *next.mapped();
            m_assembler.addChunk(parsedChunk.text, parsedChunk.layout.get(), parsedChunk.parsed, parser);
            lock.lock();
            m_layout = m_assembler.layout();
            ++m_nextSequenceNumber;
            m_freeChunks.push_back(std::move(next.mapped()));
            m_chunkFreed.notify_all();
        }
        m_chunkFreed.wait(lock,
                          [this] { return m_hasFailed || m_parsedChunks.size() <= 2 * std::size_t(getThreadCount()); });
        if (m_hasFailed)
            return nullptr;
        if (m_freeChunks.empty())
            return std::make_unique<TextChunk>();
        chunk = std::move(m_freeChunks.back());
        m_freeChunks.pop_back();
        return chunk;
    }

    const TextParseOptions& m_parseOptions;
    const ReadContext& m_context;

    std::mutex m_readMutex;
    LineChunkReader m_chunkReader;
    std::size_t m_readChunkCount = 0;
    bool m_canRead = true;

    RowAssembler m_assembler;

    std::mutex m_mutex;
    std::condition_variable m_chunkFreed;
    std::shared_ptr<const Layout> m_layout;
    std::map<std::size_t, ChunkPointer> m_parsedChunks;
    std::vector<ChunkPointer> m_freeChunks;
    std::size_t m_nextSequenceNumber = 0;
    bool m_hasFailed = false;
};

} // namespace

void readChunks(ByteStream& stream, const TextParseOptions& parseOptions, const ReadContext& context)
{
    ChunkPipeline(stream, parseOptions, context).run();
}

} // namespace corehours::sacct
