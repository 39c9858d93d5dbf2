// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/reservation_table.h"

#include "model/data/dictionary.h"
#include "model/slurm/flag_names.h"
#include "model/sources/formats/slurmdbd/row_decoder.h"

#include <ranges>

namespace corehours::slurmdbd {

void ReservationTable::addRow(Cells row)
{
    Reservation reservation{
        .id = Count(row[resv::Id].number),
        .name = toQString(row[resv::Name].text),
        .range = {valueOr(decodeTimestamp(row[resv::Start]), 0),
                  valueOr(decodeTimestamp(row[resv::End]), TimeRange::maxTime)},
        .forcedStart = decodeTimestamp(row[resv::ForcedStart]),
        .flags = decodeReservationFlags(row[resv::Flags].number),
        .nodeList = toQString(row[resv::NodeList].text),
    };
    for (const QString& id : toQString(row[resv::Associations].text).split(u',', Qt::SkipEmptyParts))
        reservation.associationIds.push_back(id.toLongLong());
    Entry& entry = m_entriesById[reservation.id][reservation.range.from];
    entry = {std::move(reservation), std::string(row[resv::Name].text), std::string(row[resv::Totals].text)};
}

std::string_view ReservationTable::findName(Count id, Time time, bool hasStarted) const
{
    const auto found = m_entriesById.find(id);
    if (found == m_entriesById.end())
        return {};
    const std::map<Time, Entry>& entries = found->second;
    const auto next = entries.upper_bound(time);
    if (next == entries.begin())
        return next->second.name;
    const Entry& previous = std::prev(next)->second;
    const bool isPrevious = hasStarted || next == entries.end() || previous.reservation.range.contains(time);
    return isPrevious ? previous.name : next->second.name;
}

void ReservationTable::appendTo(std::vector<Reservation>& reservations, const QString& cluster,
                                const TresNames& tresNames) const
{
    for (const auto& [id, entries] : m_entriesById) {
        for (const Entry& entry : entries | std::views::values) {
            Reservation& reservation = reservations.emplace_back(entry.reservation);
            reservation.cluster = cluster;
            reservation.tres = parseTres(tresNames.formatList(entry.tresById));
        }
    }
}

} // namespace corehours::slurmdbd
