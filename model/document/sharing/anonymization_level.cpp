// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/anonymization_level.h"

#include <QObject>

namespace corehours {

std::vector<AnonymizationChoice> getAnonymizationChoices()
{
    return {{AnonymizationLevel::Off, {}, QObject::tr("Real names")},
            {AnonymizationLevel::Users, "users", QObject::tr("Pseudonyms for users")},
            {AnonymizationLevel::All, "all", QObject::tr("Pseudonyms for users and accounts")},
            {AnonymizationLevel::Publish, "publish", QObject::tr("For publication")}};
}

QString describeAnonymization(AnonymizationLevel level)
{
    const QString removedFields = QObject::tr("Job names, comments, paths, submit lines, UIDs and GIDs are removed. ");
    const QString retainedFields =
        QObject::tr("Exact times, sizes and usage stay, as do the names of clusters, nodes, partitions and QoS: anyone "
                    "who can run sacct on the cluster can look a run up by them, and so find its user.");
    switch (level) {
    case AnonymizationLevel::Off:
        break;
    case AnonymizationLevel::Users:
        return QObject::tr("Users, groups and job ids are replaced. ") + removedFields +
               QObject::tr("Accounts, wckeys and reservations keep their names, which may be those of people. ") +
               retainedFields;
    case AnonymizationLevel::All:
        return QObject::tr("Users, groups, accounts, wckeys, reservations and job ids are replaced. ") + removedFields +
               retainedFields;
    case AnonymizationLevel::Publish:
        return QObject::tr("Users, groups, accounts, wckeys, reservations, job ids, clusters, nodes, partitions and "
                           "QoS are replaced. ") +
               removedFields +
               QObject::tr("Times move by 5 to 60 minutes, and durations and usage by up to about 2%. Sizes, "
                           "limits, Slurm's settings, states, GPU types, rates and the time zone stay: someone who can "
                           "run sacct on the "
                           "cluster may still recognise a run by its size and approximate times.");
    }
    return QObject::tr("Names, job ids, job names, comments and paths stay as they are.");
}

} // namespace corehours
