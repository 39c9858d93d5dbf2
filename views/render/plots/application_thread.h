// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QtGlobal>

#include <functional>
#include <stop_token>

// Qt Charts works only on the application thread. Other threads pass it those paint calls and block until they return.
namespace corehours {

/// While an instance exists, a stop request aborts this thread's runOnApplicationThread() calls with Cancelled. Without
/// one, an application thread that waits for this thread would deadlock.
class PaintCancellationScope {
public:
    explicit PaintCancellationScope(std::stop_token stopToken);
    ~PaintCancellationScope();
    Q_DISABLE_COPY_MOVE(PaintCancellationScope)
};

/// Blocks until `task` has run, and rethrows its exception.
void runOnApplicationThread(const std::function<void()>& task);

} // namespace corehours
