// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/memory_headroom.h"

#include "model/support/errors.h"

#include <cstdlib>

namespace corehours {

void requireMemoryHeadroom()
{
    constexpr std::size_t headroomBytes = std::size_t(64) << 20;
    void* volatile probe = std::malloc(headroomBytes);
    if (!probe)
        throw InputError(QStringLiteral("There is not enough memory."));
    std::free(probe);
}

} // namespace corehours
