// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Tests whether a run has ended, with or without starting, as opposed to pending or running.
class FinishedRunPredicate {
public:
    explicit FinishedRunPredicate(const Dataset& data);

    bool operator()(Code state, Time end) const
    {
        const StateClass stateClass = m_classByState[toIndex(state)];
        return stateClass == StateClass::Finished || (stateClass == StateClass::DependsOnEnd && isKnown(end));
    }

private:
    enum class StateClass : std::uint8_t { Finished, Unfinished, DependsOnEnd };

    std::vector<StateClass> m_classByState;
};

/// Derives each run's missing Start, End, Elapsed or Suspended from the others, and caps runaway jobs at their time
/// limit.
void fillMissingTimes(Dataset& data);

} // namespace corehours
