// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/prices.h"

#include "model/data/run_gpus.h"

namespace corehours {

Prices::Prices(const Dataset& data, const Site& site) : m_data(data), m_byPartition(data.dictionaries->partition.size())
{
    // Sorted from general to specific, so that later rates override earlier ones.
    std::vector<Rate> rates = site.rates;
    std::stable_partition(rates.begin(), rates.end(), [](const Rate& rate) { return rate.partition.isEmpty(); });
    for (std::size_t code = 0; code < m_byPartition.size(); ++code) {
        PartitionPrices& prices = m_byPartition[code];
        for (const Rate& rate : rates) {
            if (!rate.partition.isEmpty() && rate.partition != data.dictionaries->partition.text(Code(code)))
                continue;
            for (double Rate::* price : {&Rate::cpu, &Rate::gibibyte, &Rate::billing})
                prices.baseRate.*price = valueOr(rate.*price, prices.baseRate.*price);
            if (rate.gpuType.isEmpty())
                prices.baseRate.gpu = valueOr(rate.gpu, prices.baseRate.gpu);
            else if (isKnown(rate.gpu))
                prices.byGpuType[rate.gpuType.toLower().toStdString()] = rate.gpu;
        }
    }
}

double Prices::computeGpuPricePerHour(Row run, const PartitionPrices& prices) const
{
    const std::vector<GpuCount>& types = getGpuTypes(m_data, run);
    const double basePrice = valueOr(prices.baseRate.gpu, 0);
    if (types.empty())
        return getGpuCount(m_data, run) * basePrice;
    double total = 0;
    for (const GpuCount& gpus : types) {
        const auto typePrice = prices.byGpuType.find(gpus.type);
        total += gpus.count * (typePrice == prices.byGpuType.end() ? basePrice : typePrice->second);
    }
    return total * (getGpuCount(m_data, run) / sumGpuCounts(types));
}

double Prices::computeCost(Row run) const
{
    const PartitionPrices& prices = m_byPartition[toIndex(m_data.runs.partition[run])];
    const double allocatedSeconds = toDoubleOrNan(m_data.derived.wallTime[run]);
    double cost = 0;
    bool isPriced = false;
    const auto addCharge = [&](double price, double resourceSeconds) {
        isPriced = isPriced || isKnown(price);
        cost += valueOr(price, 0) == 0 ? 0 : price * resourceSeconds / secondsPerHour;
    };
    addCharge(prices.baseRate.cpu, toDoubleOrNan(m_data.runs.cpuCount[run]) * toDoubleOrNan(m_data.runs.elapsed[run]));
    addCharge(prices.baseRate.gibibyte, toDoubleOrNan(m_data.derived.memory[run]) / 1024 * allocatedSeconds);
    addCharge(prices.baseRate.billing, toDoubleOrNan(m_data.derived.billing[run]) * allocatedSeconds);
    if (isKnown(prices.baseRate.gpu) || !prices.byGpuType.empty())
        addCharge(1, computeGpuPricePerHour(run, prices) * allocatedSeconds);
    return isPriced ? cost : unknown<double>;
}

} // namespace corehours
