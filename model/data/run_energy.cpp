// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_energy.h"

#include "model/data/column_tasks.h"
#include "model/slurm/host_list.h"

#include <cmath>

namespace corehours {
namespace {

/// Every step meters its entire nodes, so steps that share a node at the same time record the same energy.
class StepEnergyMerger {
public:
    explicit StepEnergyMerger(const Dataset& data) : m_data(data), m_steps(data.steps) {}

    /// `jobEnergy` is Slurm's figure: the extern step's with PrologFlags=Contain, otherwise the sum of all steps.
    Joules removeOverlap(Row run, Joules jobEnergy)
    {
        const bool hasOneNode =
            m_data.runs.nodeCount[run] == 1 || m_data.placements[m_data.derived.placement[run]].hostIndexes.size() == 1;
        double sum = 0, maxEnergy = 0;
        bool hasEnclosingStep = false;
        m_meteredSteps.clear();
        for (auto [step, last] = m_data.stepRange(run); step < last; ++step) {
            const double energy = toDoubleOrNan(m_steps.energy[step]);
            if (!(energy > 0))
                continue;
            m_meteredSteps.push_back(step);
            sum += energy;
            maxEnergy = std::max(maxEnergy, energy);
            hasEnclosingStep = hasEnclosingStep || m_steps.id[step] == externStep ||
                               (hasOneNode && m_steps.id[step] < firstNumberedStep);
        }
        // If the job has more than its steps, beyond the rounding of sacct's text, some steps are not in the data.
        if (m_meteredSteps.empty() || toDoubleOrNan(jobEnergy) > 1.02 * sum)
            return jobEnergy;
        const double energy = hasEnclosingStep || m_meteredSteps.size() == 1 ? maxEnergy : sumDisjointParts(hasOneNode);
        return isKnown(energy) ? std::min(jobEnergy, Joules(std::round(std::clamp(energy, maxEnergy, 1e19))))
                               : valueOr(jobEnergy, Joules(maxEnergy));
    }

private:
    /// Sums the share of each step that no earlier step covers. Unknown if a step's times or nodes are.
    double sumDisjointParts(bool hasOneNode)
    {
        std::ranges::sort(m_meteredSteps, {}, [this](Row step) {
            return std::tuple(m_steps.start[step], unknown<Time> - m_steps.end[step], m_steps.id[step]);
        });
        absl::flat_hash_map<Count, Time> meteredUntilByHost;
        double sum = 0;
        for (const Row step : m_meteredSteps) {
            const Time start = m_steps.start[step];
            const std::vector<Count>& hosts = hasOneNode ? m_onlyHost : getHostIndexes(m_steps.nodeList[step]);
            if (!isKnown(start) || !isKnown(m_steps.end[step]) || hosts.empty())
                return unknown<double>;
            const Time end = std::max(m_steps.end[step], start + 1);
            const double wattsPerNode = double(m_steps.energy[step]) / (end - start) / double(hosts.size());
            for (const Count host : hosts) {
                Time& meteredUntil = meteredUntilByHost[host];
                sum += wattsPerNode * TimeRange{std::max(start, meteredUntil), end}.length();
                meteredUntil = std::max(meteredUntil, end);
            }
        }
        return sum;
    }

    /// The result is valid until the next call, which reuses it for the same `nodeList`.
    const std::vector<Count>& getHostIndexes(Code nodeList)
    {
        if (std::exchange(m_expandedList, nodeList) != nodeList) {
            m_expandedHosts.clear();
            for (const std::string& host :
                 expandHosts(m_data.dictionaries->nodeList[nodeList]).value_or(std::vector<std::string>()))
                m_expandedHosts.push_back(m_indexByHost.try_emplace(host, Count(m_indexByHost.size())).first->second);
        }
        return m_expandedHosts;
    }

    const Dataset& m_data;
    const StepColumns& m_steps;
    const std::vector<Count> m_onlyHost = {0};
    std::vector<Row> m_meteredSteps;
    absl::flat_hash_map<std::string, Count> m_indexByHost;
    Code m_expandedList = Code::None;
    std::vector<Count> m_expandedHosts;
};

} // namespace

void deriveRunEnergy(Dataset& data)
{
    // A wrapped energy counter gives a physically impossible value.
    constexpr double maxWattsPerNode = 100'000;
    const RunColumns& runs = data.runs;
    StepEnergyMerger merger(data);
    data.runs.energy = Column<Joules>::generate(data.size(), [&](std::size_t row) {
        Joules energy =
            valueOr(zeroToUnknown(runs.energy[row]), zeroToUnknown(data.tres[toIndex(runs.allocTres[row])].energy));
        if (!data.steps.energy.isAllUnknown())
            energy = merger.removeOverlap(Row(row), energy);
        const double maxEnergy =
            maxWattsPerNode * toDoubleOrNan(runs.nodeCount[row]) * (toDoubleOrNan(runs.elapsed[row]) + 60);
        return toDoubleOrNan(energy) > maxEnergy ? unknown<Joules> : energy;
    });
}

} // namespace corehours
