// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"

#include <QJsonObject>

#include <map>

namespace corehours {

/// Hourly prices. For a run, each price comes from the most specific matching rate that sets it.
struct Rate {
    QString partition; ///< empty for any
    QString gpuType;   ///< empty for any; applies to `gpu` only
    double cpu = unknown<double>;
    double gpu = unknown<double>;
    double gibibyte = unknown<double>;
    double billing = unknown<double>;
};

/// For estimating energy where Slurm measured none. The defaults are Green Algorithms' placeholders.
struct EnergyConstants {
    double pue = 1.67;
    double wattsPerCore = 10;
    double wattsPerGpu = 250;
    double wattsPerGibibyte = 0.3725;
    double gramsCo2PerKwh = 467;
};

/// Assigns `application` to the runs that match. The first matching rule wins.
struct ApplicationRule {
    enum class Subject { JobName, WorkDir, SubmitLine };

    Subject subject = Subject::JobName;
    QString pattern; ///< an unanchored, case-insensitive regular expression
    QString application;
};

/// Site configuration that the user can edit without reloading the data.
struct Site {
    std::vector<Node> nodes; ///< edits and estimates, which override the node lists
    std::vector<Rate> rates;
    QString currency;
    EnergyConstants energy;
    std::vector<ApplicationRule> applicationRules;
    std::map<QString, double> thresholds; ///< finding thresholds that differ from the defaults
    bool includesAllUsers = false;        ///< the user confirmed that the exports are complete

    QJsonObject toJson() const;
    static Site fromJson(const QJsonObject& json);
};

} // namespace corehours
