// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

namespace corehours {

/// Throws InputError if the reservations name too many nodes, or last too long in total.
void checkReservationSizes(const Dataset& data);

/// Gives each run that has only a reservation id the name from the metadata.
void fillReservationNames(Dataset& data, Dictionary& names);

/// Fills `data.reservationTuples` and appends its tuples to `data.tuples`. An association that no source lists has a
/// tuple without account and user. `dictionaries` are those of `data`.
void deriveReservationTuples(Dataset& data, Dictionaries& dictionaries);

} // namespace corehours
