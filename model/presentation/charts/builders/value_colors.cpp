// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/value_colors.h"

#include "model/query/group_by.h"

#include <bitset>

namespace corehours {
namespace {

constexpr int darkToneOffset = paletteSize;
constexpr int lightToneOffset = 2 * paletteSize;

int getStateColorIndex(const QString& state)
{
    static const QHash<QString, int> colors{
        {"COMPLETED", int(SeriesColor::Green)},
        {"FAILED", int(SeriesColor::Red)},
        {"TIMEOUT", int(SeriesColor::Orange)},
        {"OUT_OF_MEMORY", int(SeriesColor::Pink)},
        {"CANCELLED", int(SeriesColor::Violet)},
        {"RUNNING", int(SeriesColor::Blue)},
        {"PENDING", int(SeriesColor::Sky)},
        {"PREEMPTED", int(SeriesColor::Yellow)},
        {"NODE_FAIL", darkToneOffset + int(SeriesColor::Red)},
        {"BOOT_FAIL", darkToneOffset + int(SeriesColor::Pink)},
        {"DEADLINE", darkToneOffset + int(SeriesColor::Orange)},
        {"REQUEUED", darkToneOffset + int(SeriesColor::Sky)},
        {"SUSPENDED", darkToneOffset + int(SeriesColor::Blue)},
        {"RESIZING", lightToneOffset + int(SeriesColor::Green)},
        {"REVOKED", lightToneOffset + int(SeriesColor::Violet)},
    };
    return colors.value(state, lightToneOffset + int(SeriesColor::Pink));
}

/// Ranks 0 to 7 map to the palette; later ranks map to its tones, most distinct from the palette first.
int getRankColorIndex(qsizetype rank)
{
    constexpr std::array<int, seriesColorCount> order{0,  1,  2,  3,  4,  5,  6,  7, 9,  23, 10, 21,
                                                      11, 18, 14, 12, 17, 13, 19, 8, 22, 16, 15, 20};
    return order[std::size_t(std::max<qsizetype>(0, rank)) % order.size()];
}

QStringList rankValuesByTotalUsage(const QueryContext& context, const QString& key)
{
    ViewState unfilteredView;
    unfilteredView.zone = context.view.zone;
    return groupBy(context.withView(unfilteredView), {{key}, {"cpu_hours"}}).sortedDescendingBy("cpu_hours")[key].texts;
}

} // namespace

std::vector<SeriesColor> assignSeriesColors(const QueryContext& context, const QString& key, const QStringList& values)
{
    const bool isState = key == u"state";
    QStringList rankedValueList = isState ? QStringList() : rankValuesByTotalUsage(context, key);
    if (rankedValueList.removeOne(QString()))
        rankedValueList << QString();

    std::vector<SeriesColor> colors(std::size_t(values.size()), SeriesColor::Other);
    std::bitset<seriesColorCount> isUsed;
    std::vector<std::size_t> collisionIndexes;
    for (std::size_t i = 0; i < std::min<std::size_t>(colors.size(), paletteSize); ++i) {
        const QString& value = values[qsizetype(i)];
        const auto colorIndex =
            std::size_t(isState ? getStateColorIndex(value) : getRankColorIndex(rankedValueList.indexOf(value)));
        if (isUsed[colorIndex])
            collisionIndexes.push_back(i);
        isUsed.set(colorIndex);
        colors[i] = SeriesColor(colorIndex);
    }
    qsizetype fallbackRank = paletteSize;
    for (const std::size_t i : collisionIndexes) {
        while (isUsed[std::size_t(getRankColorIndex(fallbackRank))])
            ++fallbackRank;
        colors[i] = SeriesColor(getRankColorIndex(fallbackRank++));
    }
    return colors;
}

} // namespace corehours
