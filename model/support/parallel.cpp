// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace corehours {
namespace {

std::atomic<unsigned> configuredThreadCount = 0;

/// Returns false if a memory or process limit, as on a login node, prevents the start; the other threads then do the
/// work.
bool tryStartThread(std::vector<std::jthread>& threads, const std::function<void()>& work)
try {
    threads.emplace_back(work);
    return true;
} catch (const std::system_error&) {
    return false;
}

} // namespace

unsigned getThreadCount()
{
    const unsigned configuredCount = configuredThreadCount;
    return configuredCount != 0 ? configuredCount : unsigned(QThread::idealThreadCount());
}

void setThreadCount(unsigned count)
{
    configuredThreadCount = count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task)
{
    std::atomic<std::size_t> nextIndex = 0;
    std::exception_ptr firstException;
    std::once_flag exceptionFlag;
    const auto runTasks = [&] {
        try {
            for (std::size_t index = nextIndex++; index < count; index = nextIndex++)
                task(index);
        } catch (...) {
            nextIndex = count;
            std::call_once(exceptionFlag, [&] { firstException = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> extraThreads;
        const std::size_t requestedThreadCount = std::min<std::size_t>(count, getThreadCount());
        while (extraThreads.size() + 1 < requestedThreadCount && tryStartThread(extraThreads, runTasks)) {
        }
        runTasks();
    }
    if (firstException)
        std::rethrow_exception(firstException);
}

} // namespace corehours
