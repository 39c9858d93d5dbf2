// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

/// Returns the fields that runs can be grouped by.
std::vector<Field> makeDimensionFields();

/// Returns the aggregate fields; most also have a per-run value.
std::vector<Field> makeMeasureFields();

/// Returns the measures of used resources, which makeMeasureFields() includes.
std::vector<Field> makeEfficiencyMeasures();

/// Returns the fields that have only a per-run value.
std::vector<Field> makeRunFields();

/// Returns `field` as a dictionary-encoded text column.
Field makeTextField(Field field, Column<Code> RunColumns::* codes, Dictionary Dictionaries::* dictionary);

} // namespace corehours
