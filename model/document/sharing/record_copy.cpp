// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/record_copy.h"

#include "model/support/parallel.h"

namespace corehours {
namespace {

/// For each column, adds to `tasks` a task that copies its values at `rows`.
struct RecordCopier {
    const Dictionaries& oldDictionaries;
    Dictionaries& newDictionaries;
    const StringRewriter& rewrite;
    const std::vector<Row>& rows;
    std::vector<std::function<void()>>& tasks;

    template <class T>
    void operator()(const ColumnDescriptor& descriptor, const Column<T>& from, Column<T>& to) const
    {
        tasks.emplace_back([*this, &descriptor, &from, &to] { to = copyColumn(descriptor, from); });
    }

    template <class T>
    Column<T> copyColumn(const ColumnDescriptor&, const Column<T>& from) const
    {
        return Column<T>::generate(rows.size(), [&](std::size_t i) { return from[rows[i]]; });
    }

    Column<Code> copyColumn(const ColumnDescriptor& descriptor, const Column<Code>& from) const
    {
        const auto dictionary = descriptor.dictionary;
        std::vector<std::optional<Code>> codes((oldDictionaries.*dictionary).size());
        return Column<Code>::generate(rows.size(), [&](std::size_t i) {
            const Code oldCode = from[rows[i]];
            std::optional<Code>& code = codes[toIndex(oldCode)];
            if (!code)
                code =
                    (newDictionaries.*dictionary).intern(rewrite(descriptor, (oldDictionaries.*dictionary)[oldCode]));
            return *code;
        });
    }
};

} // namespace

std::vector<SourceInfo> removeSourcePaths(std::vector<SourceInfo> sources)
{
    for (int number = 0; SourceInfo& source : sources) {
        source.name = QString("Source %1").arg(++number);
        for (ImportNote& note : source.notes)
            note.locations.clear();
    }
    return sources;
}

MergedRecords copyRecords(const Dataset& data, const std::vector<Row>& rows, Dictionaries& dictionaries,
                          const StringRewriter& rewrite, const MetadataRewriteRules& metadataRules)
{
    MergedRecords records{{}, {}, rewriteMetadata(data.metadata, metadataRules), data.sources, data.coverage};
    std::vector<Row> steps;
    std::vector<Row> runByStep;
    for (Row run = 0; run < rows.size(); ++run) {
        for (auto [step, last] = data.stepRange(rows[run]); step < last; ++step) {
            steps.push_back(step);
            runByStep.push_back(run);
        }
    }
    std::vector<std::function<void()>> tasks;
    forEachRunField(RecordCopier{*data.dictionaries, dictionaries, rewrite, rows, tasks}, data.runs, records.runs);
    forEachStepField(RecordCopier{*data.dictionaries, dictionaries, rewrite, steps, tasks}, data.steps, records.steps);
    runInParallel(tasks);
    records.steps.run = Column<Row>::generate(steps.size(), [&](std::size_t step) { return runByStep[step]; });

    records.sources = removeSourcePaths(std::move(records.sources));
    return records;
}

std::shared_ptr<const Dataset> freezeCopy(DatasetBuilder&& builder, MergedRecords records, const Dataset& original)
{
    builder.addMerged(std::move(records));
    Dataset data = std::move(builder).freeze();
    data.isDemo = original.isDemo;
    data.isZoneGuessed = original.isZoneGuessed;
    return std::make_shared<const Dataset>(std::move(data));
}

} // namespace corehours
