// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/encoded_text_column.h"

#include "model/data/run_gpus.h"
#include "model/query/applications.h"
#include "model/query/cache/query_cache.h"
#include "model/support/errors.h"

#include <absl/container/flat_hash_map.h>

namespace corehours {
namespace {

/// For a column without a dictionary, returns a cheap key function. Runs with equal keys have equal text.
std::function<std::uint64_t(Row)> makeTextKeyFunction(const QueryEngine& engine, const Field& field)
{
    const RunColumns& runs = engine.data().runs;
    if (field.dimensionSource == DimensionSource::Application)
        return [&applications = engine.applications()](Row row) { return toIndex(applications.getCode(row)); };
    if (field.dimensionSource == DimensionSource::GpuType)
        return [&data = engine.data()](Row row) { return getGpuTypeCode(data, row); };
    if (field.key == "exit_code")
        return [&runs](Row row) { return runs.exitCode[row]; };
    // In every time zone, a month starts at a multiple of 15 minutes.
    if (field.key == "submit_month")
        return [&runs](Row row) { return runs.submit[row] / (secondsPerHour / 4); };
    return [](Row row) { return row; };
}

} // namespace

struct EncodedTextColumn::ComputedColumn {
    std::unique_ptr<Dictionary> dictionary = std::make_unique<Dictionary>();
    Column<Code> codes;

    std::size_t byteCount() const { return codes.packed().bytes().size() + 100 * dictionary->size(); }
};

struct EncodedTextColumn::ComputedColumnKey {
    using Value = ComputedColumn;

    const Field* column = nullptr;
    QByteArray zoneId;

    bool operator==(const ComputedColumnKey&) const = default;
    friend auto tieMembers(const ComputedColumnKey& key) { return std::tie(key.column, key.zoneId); }
};

EncodedTextColumn::EncodedTextColumn(const QueryContext& context, const Field& field)
    : m_computed(field.dictionary
                     ? nullptr
                     : context.engine.cache().getOrCreate(ComputedColumnKey{&field, context.view.zone.id()},
                                                          [&] { return computeColumn(context, field); })),
      m_dictionary(m_computed ? *m_computed->dictionary : (*context.data().dictionaries).*field.dictionary),
      m_codes(m_computed ? m_computed->codes : context.data().runs.*field.codes)
{
}

EncodedTextColumn::ComputedColumn EncodedTextColumn::computeColumn(const QueryContext& context, const Field& field)
{
    ComputedColumn computed;
    const auto getKey = makeTextKeyFunction(context.engine, field);
    absl::flat_hash_map<std::uint64_t, Code> codeByKey;
    computed.codes = Column<Code>::generate(context.data().size(), [&](std::size_t row) {
        const auto [entry, isNew] = codeByKey.try_emplace(getKey(Row(row)));
        if (isNew) {
            throwIfStopped(context.stop);
            entry->second = computed.dictionary->intern(field.getText(context, Row(row)).toStdString());
        }
        return entry->second;
    });
    return computed;
}

} // namespace corehours
