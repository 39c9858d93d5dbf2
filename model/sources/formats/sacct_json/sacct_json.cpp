// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_json/sacct_json.h"

#include "model/sources/formats/sacct_json/json_job_decoder.h"
#include "model/sources/formats/sacct_json/json_splitter.h"
#include "model/support/errors.h"
#include "model/support/ordered_pipeline.h"

#include <QRegularExpression>

namespace corehours {
namespace {

static_assert(simdjson::SIMDJSON_PADDING <= 64, "JsonJobBatch pads its bytes by 64");

class JsonParser {
public:
    JsonParser()
    {
        if (m_parser.allocate(1 << 16, maxJsonDepth + 1) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    /// The result is valid until the next call, and empty if `text` is not valid JSON.
    JsonValue parse(std::string_view text, bool isPadded)
    {
        auto result = m_parser.parse(text.data(), text.size(), !isPadded);
        if (result.error() == simdjson::UTF8_ERROR) { // Slurm writes names without validating their encoding
            const QByteArray validUtf8 = toQString(text).toUtf8();
            result = m_parser.parse(validUtf8.constData(), std::size_t(validUtf8.size()));
        }
        if (result.error() == simdjson::MEMALLOC)
            throw std::bad_alloc();
        return result.error() == simdjson::SUCCESS ? result.value_unsafe() : JsonValue();
    }

private:
    simdjson::dom::parser m_parser;
};

class JsonWorker {
public:
    JsonWorker(JsonSplitter& splitter, DatasetBuilder& builder)
        : m_splitter(splitter), m_builder(builder), m_decoder(builder.dictionaries())
    {
    }

    bool take() { return m_splitter.readNextBatch(m_batch); }

    void process()
    {
        m_runs.clear();
        m_steps.clear();
        m_skippedJobs.clear();
        std::uint64_t entryNumber = m_batch.firstJobIndex;
        for (const auto& [offset, size, isParser37] : m_batch.jobs) {
            const JsonValue job = m_parser.parse({m_batch.bytes.data() + offset, size}, true);
            ++entryNumber;
            if (!job.exists())
                m_skippedJobs.emplace_back("the job is not valid JSON", entryNumber);
            else if (m_decoder.decode(job, isParser37, m_runs, m_steps))
                continue;
            else if (job["job_state"].exists())
                throw InputError("it is JSON from squeue or scontrol, not from sacct. Export with sacct --json.");
            else
                m_skippedJobs.emplace_back("the job has no job_id or no time", entryNumber);
        }
    }

    void commit()
    {
        const Row first = m_builder.addRuns(m_runs);
        for (Step& step : m_steps)
            step.run += first;
        m_builder.addSteps(m_steps);
        for (const auto& [reason, entryNumber] : m_skippedJobs)
            m_builder.currentSource().addNote(ImportNote::Severity::Skipped, reason,
                                              QStringLiteral("entry %1").arg(entryNumber));
    }

private:
    JsonSplitter& m_splitter;
    DatasetBuilder& m_builder;
    JsonParser m_parser;
    JsonJobDecoder m_decoder;
    JsonJobBatch m_batch;
    std::vector<Run> m_runs;
    std::vector<Step> m_steps;
    std::vector<std::pair<const char*, std::uint64_t>>
        m_skippedJobs; ///< the reason and the job's entry number in the file
};

void readJsonEnvelope(const std::string& text, SourceInfo& source)
{
    JsonParser parser;
    const JsonValue document = parser.parse(text, false);
    if (!document.exists())
        throw InputError("the JSON is damaged outside the jobs array.");
    const JsonValue meta = document["meta"];
    source.slurmRelease = toQString(meta[meta["Slurm"].exists() ? "Slurm" : "slurm"]["release"].text());
    document["errors"].forEach([&source](JsonValue error) {
        const QString message = toQString(error[error["description"].exists() ? "description" : "error"].text());
        if (source.runCount == 0)
            throw InputError("the JSON contains no jobs; Slurm reported: " + message);
        source.addNote(ImportNote::Severity::Warning, "Slurm reported an error, so jobs may be missing", message);
    });
}

} // namespace

bool isSacctJson(std::string_view head)
{
    static const QRegularExpression startPattern(QStringLiteral(R"((?s)\A\s*\{.*?"jobs"\s*:\s*\[)"));
    return startPattern.match(toQString(head)).hasMatch();
}

void readSacctJson(ByteStream& bytes, const ReadContext& context)
{
    SourceInfo& source = context.builder.currentSource();
    source.format = QStringLiteral("sacct JSON");
    source.precision = Precision::Exact;

    JsonSplitter splitter(bytes, context.options.chunkBytes);
    std::vector<JsonWorker> workers;
    workers.reserve(getThreadCount());
    for (unsigned index = 0; index < getThreadCount(); ++index)
        workers.emplace_back(splitter, context.builder);
    runOrderedPipeline(workers);
    for (const std::string& envelope : splitter.envelopes())
        readJsonEnvelope(envelope, source);
    if (source.runCount == 0 && source.countSkippedRows() > 0)
        throw InputError("it is JSON, but none of its jobs is a record from sacct --json.");
}

} // namespace corehours
