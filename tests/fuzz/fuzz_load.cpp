// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/column_mapping.h"
#include "model/sources/loader.h"
#include "model/support/errors.h"
#include "model/support/parallel.h"

/// Every input must produce a dataset or throw an Error. The loader detects the format from the content, so the seed
/// corpus selects the reader.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    using namespace corehours;
    static const QTimeZone zone("Europe/Amsterdam");
    static const QStringList fields = qEnvironmentVariable("COREHOURS_FUZZ_FIELDS").split(',', Qt::SkipEmptyParts);

    setThreadCount(1);
    const Source source{.kind = Source::Kind::Pasted,
                        .content = QByteArray(reinterpret_cast<const char*>(bytes), qsizetype(size))};
    const auto acceptGuess = [](const Source&, const TableSample& sample) {
        return sacct::makeFieldList(sample, sample.guessedFields);
    };
    try {
        loadDataset({source},
                    {.zone = zone, .fields = fields, .chunkBytes = 64 + size % 4096, .requestFields = acceptGuess});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
