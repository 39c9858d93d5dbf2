// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours {

/// Throws InputError unless another 64 MiB can be allocated. Qt aborts when an allocation fails, as under `ulimit -v`.
void requireMemoryHeadroom();

} // namespace corehours
