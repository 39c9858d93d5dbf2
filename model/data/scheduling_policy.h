// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QString>
#include <QStringList>

namespace corehours {

/// The limits of a QoS or an association, named as in sacctmgr. An empty or unknown member is not set. TRES lists are
/// in sacct's format.
struct Limits {
    QString grpTres;
    QString grpTresMinutes;
    QString grpTresRunMinutes;
    Count grpJobs = unknown<Count>;
    Count grpSubmitJobs = unknown<Count>;
    Seconds grpWall = unknown<Seconds>;

    QString maxTresPerJob;
    QString maxTresPerNode;
    QString maxTresMinutesPerJob;
    Seconds maxWallPerJob = unknown<Seconds>;

    // An association's MaxJobs and MaxSubmitJobs apply to each of its users.
    QString maxTresPerUser;
    QString maxTresRunMinutesPerUser;
    Count maxJobsPerUser = unknown<Count>;
    Count maxSubmitJobsPerUser = unknown<Count>;

    QString maxTresPerAccount;
    QString maxTresRunMinutesPerAccount;
    Count maxJobsPerAccount = unknown<Count>;
    Count maxSubmitJobsPerAccount = unknown<Count>;

    bool operator==(const Limits&) const = default;
};

struct Qos {
    QString cluster; ///< empty if it applies to every cluster, as a database's QoS do
    QString name;
    Count priority = unknown<Count>;
    double usageFactor = unknown<double>;
    QStringList flags; ///< as sacctmgr prints them, such as `NoDecay`
    Limits limits;
};

/// A scheduling or accounting parameter of `scontrol show config` or slurm.conf.
struct ConfigEntry {
    QString cluster;
    QString partition; ///< empty for a parameter of the cluster
    QString key;       ///< as slurm.conf's manual spells it
    QString value;
};

/// A row of sshare's output.
struct ShareSample {
    QString cluster;
    QString account;
    QString user; ///< empty for the account itself
    QString partition;
    Time time = unknown<Time>; ///< when sshare ran
    Count shares = unknown<Count>;
    double rawUsage = unknown<double>;
    double levelFs = unknown<double>;
    double fairShare = unknown<double>;
    QString usedTresMinutes; ///< GrpTRESRaw
};

} // namespace corehours
