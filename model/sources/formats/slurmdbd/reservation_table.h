// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/sources/formats/slurmdbd/tres_ids.h"

namespace corehours::slurmdbd {

/// The rows of one cluster's reservation table, including deleted ones.
class ReservationTable {
public:
    void addRow(Cells row);

    /// Returns the name of the row of `id` that was active at `time`: a job's start or, unless it `hasStarted`, its
    /// submit time. Failing that, of the previous row for a job that started, else of the next. Empty if there is none.
    std::string_view findName(Count id, Time time, bool hasStarted) const;

    void appendTo(std::vector<Reservation>& reservations, const QString& cluster, const TresNames& tresNames) const;

private:
    struct Entry {
        Reservation reservation;
        std::string name;
        std::string tresById;
    };

    std::map<Count, std::map<Time, Entry>> m_entriesById; ///< the inner key is the start time
};

} // namespace corehours::slurmdbd
