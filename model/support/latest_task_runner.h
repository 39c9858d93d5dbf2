// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/support/memory_headroom.h"

#include <QObject>

#include <functional>
#include <stop_token>
#include <thread>

namespace corehours {

/// Runs tasks off the UI thread, where the newest request wins: one task runs, at most one is pending, and only the
/// newest delivers its result. A task neither starts nor keeps its result unless memory remains for the GUI.
class LatestTaskRunner : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~LatestTaskRunner() override;

    /// Calls `work(stop)` on a worker thread, then `onResult(result)` on this thread unless a newer task was requested.
    template <class Work, class OnResult>
    void run(Work work, OnResult onResult)
    {
        enqueueTask(
            [work = std::move(work), onResult = std::move(onResult)](const std::stop_token& stop) -> Completion {
                auto result = std::make_shared<decltype(work(stop))>(work(stop));
                // An arithmetic result reports completed work, such as a written file, and needs no memory.
                if constexpr (!std::is_arithmetic_v<decltype(work(stop))>)
                    requireMemoryHeadroom();
                return [onResult, result] { onResult(std::move(*result)); };
            });
    }

    void cancel();
    bool isBusy() const { return m_thread.joinable(); }

signals:
    /// Emitted when the newest task throws an exception other than Cancelled.
    void failed(const QString& message);

private:
    using Completion = std::function<void()>;
    using Task = std::function<Completion(const std::stop_token&)>;

    void enqueueTask(Task task);
    void startPendingTask();
    void finishTask(const Completion& completion);

    Task m_pendingTask;
    std::jthread m_thread;
};

} // namespace corehours
