// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

namespace corehours {

/// Returns the format that matches `head`, the start of a file, or null.
const FileFormat* findFileFormat(std::string_view head);

} // namespace corehours
