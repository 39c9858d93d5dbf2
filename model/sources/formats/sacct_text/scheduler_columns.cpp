// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/scheduler_columns.h"

namespace corehours::sacct {
namespace {

Count parseOptionalCount(std::string_view cell)
{
    constexpr std::uint64_t slurmNoValue = 0xfffffffe;
    std::uint64_t value = parseIntegerFast(cell);
    if (value == fastParseFailed)
        value = parseInteger(trimWhitespace(cell)).value_or(slurmNoValue);
    return value < slurmNoValue ? Count(value) : unknown<Count>;
}

} // namespace

SchedulerColumnDecoder::SchedulerColumnDecoder(Dictionaries& dictionaries)
    : m_flags(dictionaries.flags), m_reservation(dictionaries.reservation), m_reason(dictionaries.reason)
{
}

void SchedulerColumnDecoder::decode(const RowBatch<Run>& runs)
{
    runs.encodeColumn(FieldId::Reservation, &Run::reservation, m_reservation);
    runs.encodeColumn(FieldId::Reason, &Run::reason, m_reason);
    runs.encodeColumn(FieldId::Flags, &Run::flags, [this](std::string_view cell, auto) { return encodeFlags(cell); });
    runs.encodeColumn(FieldId::Priority, &Run::priority,
                      [](std::string_view cell, auto) { return parseOptionalCount(cell); });
    // Without a ReservationId column, an empty Reservation still shows that there was none.
    const bool hasIds = runs.layout.has(FieldId::ReservationId);
    runs.forEachCell(hasIds ? FieldId::ReservationId : FieldId::Reservation,
                     [hasIds](Run& run, std::string_view cell, std::size_t) {
                         if (!trimWhitespace(cell).empty())
                             run.reservationId = hasIds ? parseOptionalCount(cell) : unknown<Count>;
                         else if (run.reservation == Code::None)
                             run.reservationId = 0;
                         return true;
                     });
}

Code SchedulerColumnDecoder::encodeFlags(std::string_view cell)
{
    const auto found = m_flagCodeByCell.find(absl::string_view(cell.data(), cell.size()));
    if (found != m_flagCodeByCell.end())
        return found->second;
    // Slurm up to 23.11 misspells this flag.
    const QString flags = toQString(trimWhitespace(cell)).replace("StartRecieved", "StartReceived");
    return m_flagCodeByCell[std::string(cell)] = m_flags.intern(flags.toStdString());
}

} // namespace corehours::sacct
