// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/row_batch.h"

namespace corehours::sacct {

/// Decodes ReservationId, Reservation, Reason, Priority and Flags. An invalid cell is unknown and keeps its row.
class SchedulerColumnDecoder {
public:
    explicit SchedulerColumnDecoder(Dictionaries& dictionaries);

    void decode(const RowBatch<Run>& runs);

private:
    Code encodeFlags(std::string_view cell);

    Dictionary& m_flags;
    absl::flat_hash_map<std::string, Code> m_flagCodeByCell;
    Interner m_reservation, m_reason;
};

} // namespace corehours::sacct
