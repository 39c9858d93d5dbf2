// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/field.h"

namespace corehours {

std::vector<Field> makeStrandedGpuFields();

} // namespace corehours
