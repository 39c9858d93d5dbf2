// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/parallel.h"

#include <condition_variable>
#include <mutex>
#include <vector>

namespace corehours {

/// Processes a sequence of work items on several threads, with a deterministic result. Each worker repeats three calls
/// until `take()` returns false: `take()` claims the next item under a lock; `process()` runs concurrently; `commit()`
/// runs under a lock, in `take()` order. The exception of the earliest failed item is rethrown, and no later item is
/// committed.
template <class Worker>
void runOrderedPipeline(std::vector<Worker>& workers)
{
    std::mutex takeMutex, commitMutex;
    std::condition_variable commitFinished;
    std::size_t takenCount = 0;
    std::size_t committedCount = 0;
    bool isExhausted = false;
    std::exception_ptr firstException;

    const auto runCatching = [](std::exception_ptr& exception, const auto& action) {
        try {
            if (!exception)
                action();
        } catch (...) {
            exception = std::current_exception();
        }
    };
    parallelFor(workers.size(), [&](std::size_t index) {
        Worker& worker = workers[index];
        for (bool shouldContinue = true; shouldContinue;) {
            std::exception_ptr exception;
            std::unique_lock lock(takeMutex);
            bool hasItem = false;
            runCatching(exception, [&] { hasItem = !isExhausted && worker.take(); });
            isExhausted = !hasItem;
            if (!hasItem && !exception)
                return;
            const std::size_t sequenceNumber = takenCount++;
            lock.unlock();

            runCatching(exception, [&] { worker.process(); });

            lock = std::unique_lock(commitMutex);
            commitFinished.wait(lock, [&] { return committedCount == sequenceNumber; });
            if (!firstException)
                firstException = exception;
            runCatching(firstException, [&] { worker.commit(); });
            shouldContinue = !firstException;
            ++committedCount;
            commitFinished.notify_all();
        }
    });
    if (firstException)
        std::rethrow_exception(firstException);
}

} // namespace corehours
