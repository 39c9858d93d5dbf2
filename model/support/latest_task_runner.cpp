// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/latest_task_runner.h"

#include "model/support/errors.h"

#include <system_error>
#include <utility>

namespace corehours {
namespace {

QString getOutOfMemoryMessage()
{
    return LatestTaskRunner::tr("There is not enough memory.");
}

} // namespace

LatestTaskRunner::~LatestTaskRunner() = default;

void LatestTaskRunner::cancel()
{
    m_pendingTask = {};
    m_thread.request_stop();
}

void LatestTaskRunner::enqueueTask(Task task)
{
    m_pendingTask = std::move(task);
    if (isBusy())
        m_thread.request_stop();
    else
        startPendingTask();
}

void LatestTaskRunner::startPendingTask()
try {
    Task nextTask = std::exchange(m_pendingTask, {});
    requireMemoryHeadroom();
    m_thread = std::jthread([this, task = std::move(nextTask)](const std::stop_token& stop) {
        Completion completion;
        try {
            completion = task(stop);
        } catch (const Cancelled&) {
            completion = [] {};
        } catch (const std::bad_alloc&) {
            completion = [this] { emit failed(getOutOfMemoryMessage()); };
        } catch (const std::exception& error) {
            completion = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, completion] { finishTask(completion); }, Qt::QueuedConnection);
    });
} catch (const InputError& error) {
    emit failed(error.message());
} catch (const std::bad_alloc&) {
    emit failed(getOutOfMemoryMessage());
} catch (const std::system_error&) {
    emit failed(tr("Cannot start a worker thread: the system's thread limit is reached."));
}

void LatestTaskRunner::finishTask(const Completion& completion)
{
    const bool isStale = m_thread.get_stop_token().stop_requested();
    m_thread.join();
    if (m_pendingTask)
        startPendingTask();
    else if (!isStale)
        completion();
}

} // namespace corehours
