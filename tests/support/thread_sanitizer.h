// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace corehours::test {

/// Debian's Qt is not instrumented, so ThreadSanitizer cannot see the happens-before relation between posting a queued
/// call and executing it. Annotates that relation for calls to the main thread. No-op in builds without
/// ThreadSanitizer.
void installQueuedCallAnnotations();

} // namespace corehours::test
