// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/plots/application_thread.h"

#include "model/support/errors.h"

#include <QCoreApplication>
#include <QThread>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace corehours {
namespace {

thread_local std::stop_token paintStopToken;

struct ApplicationThreadCall {
    std::mutex mutex;
    std::condition_variable_any finished;
    const std::function<void()>* task = nullptr; ///< null after it has run or the caller has cancelled
    std::exception_ptr exception;

    void run()
    {
        const std::scoped_lock lock(mutex);
        try {
            if (task)
                (*std::exchange(task, nullptr))();
        } catch (...) {
            exception = std::current_exception();
        }
        finished.notify_all();
    }
};

} // namespace

PaintCancellationScope::PaintCancellationScope(std::stop_token stopToken)
{
    paintStopToken = std::move(stopToken);
}

PaintCancellationScope::~PaintCancellationScope()
{
    paintStopToken = {};
}

void runOnApplicationThread(const std::function<void()>& task)
{
    if (QThread::currentThread() == qApp->thread())
        return task();
    const auto call = std::make_shared<ApplicationThreadCall>();
    std::unique_lock lock(call->mutex);
    call->task = &task;
    QMetaObject::invokeMethod(qApp, [call] { call->run(); });
    if (!call->finished.wait(lock, paintStopToken, [&] { return !call->task; })) {
        call->task = nullptr;
        throw Cancelled();
    }
    if (call->exception)
        std::rethrow_exception(call->exception);
}

} // namespace corehours
