// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_requirements.h"

#include "model/query/fields/missing_input_causes.h"

#include <QLocale>

namespace corehours {

std::vector<Input> listMissingInputs(const QueryEngine& engine, const QStringList& keys)
{
    std::vector<Input> inputs;
    for (const QString& key : keys)
        inputs.append_range(listUnavailableInputs(engine, getField(key)));
    return inputs;
}

QString describeMissingInputs(const QueryContext& context, const QStringList& keys)
{
    std::vector<Input> inputs = listMissingInputs(context.engine, keys);
    const bool lacksCapacity = std::erase(inputs, Input::Capacity) > 0;
    const bool lacksRates = std::erase(inputs, Input::Rates) > 0;
    const GpuCountGap gpuCountGap = context.data().gpuCountGap;
    const bool lacksGpuCounts = gpuCountGap != GpuCountGap::None && std::erase(inputs, Input::Gpus) > 0;
    QStringList names;
    QStringList sentences;
    for (const Input input : inputs) {
        if (const QString cause = findMissingInputCause(context.data(), input); !cause.isEmpty())
            sentences << QStringLiteral("Needs %1.").arg(cause);
        else
            names << getInputName(input);
    }
    sentences.removeDuplicates();
    names.removeDuplicates();

    if (!names.isEmpty())
        sentences << QStringLiteral("Needs sacct's %1, which this data lacks.")
                         .arg(QLocale(QLocale::English).createSeparatedList(names));
    if (lacksGpuCounts)
        sentences << (gpuCountGap == GpuCountGap::NotAccounted
                          ? QStringLiteral("This cluster does not record which jobs hold GPUs. Its administrator can "
                                           "add gres/gpu to AccountingStorageTRES.")
                          : QStringLiteral("These jobs share GPUs (shards or MPS), and their part of a GPU is unknown: "
                                           "open slurm.conf or the output of scontrol show node."));
    if (lacksCapacity)
        sentences << QStringLiteral("The nodes' capacity is unknown: open slurm.conf or the output of scontrol show "
                                    "node, or estimate it on the Nodes page.");
    if (lacksRates)
        sentences << QStringLiteral("No rates are set: enter them in Settings.");
    return sentences.join(u' ');
}

void requireFields(const QueryContext& context, const QStringList& keys)
{
    if (const QString missing = describeMissingInputs(context, keys); !missing.isEmpty())
        throw ChartUnavailableError(missing);
}

} // namespace corehours
