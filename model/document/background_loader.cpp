// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/background_loader.h"

#include "model/sources/source_errors.h"

#include <QElapsedTimer>

#include <condition_variable>
#include <expected>
#include <mutex>

namespace corehours {
namespace {

struct PendingAnswer {
    std::mutex mutex;
    std::condition_variable_any answered;
    std::optional<QStringList> answer;
};

} // namespace

BackgroundLoader::BackgroundLoader()
{
    connect(&m_task, &LatestTaskRunner::failed, this, [this](const QString& message) {
        setLoading(false);
        emit failed(message);
    });
}

void BackgroundLoader::start(LoadRequest request, const std::function<void(const LoadResult&)>& onLoaded)
{
    using Outcome = std::expected<LoadResult, QString>;
    setLoading(true);
    emit progressChanged(-1, tr("Opening"));
    m_task.run(
        [this, request = std::move(request)](const std::stop_token& stop) -> Outcome {
            LoadRequest connectedRequest = request;
            installCallbacks(connectedRequest, stop);
            try {
                return executeLoad(connectedRequest);
            } catch (const NotAnExportError& error) {
                return std::unexpected(error.message());
            }
        },
        [this, onLoaded](const Outcome& outcome) {
            setLoading(false);
            if (outcome)
                onLoaded(*outcome);
            else
                emit summaryReportRejected(outcome.error());
        });
}

void BackgroundLoader::cancel()
{
    m_task.cancel();
    setLoading(false);
}

void BackgroundLoader::installCallbacks(LoadRequest& request, const std::stop_token& stop)
{
    LoadOptions& options = request.options;
    options.stop = stop;
    options.progress = [this, stop, timer = std::make_shared<QElapsedTimer>(),
                        isAnonymized = request.anonymizationLevel != AnonymizationLevel::Off](double fraction,
                                                                                              const QString& activity) {
        constexpr int intervalMs = 50;
        if (fraction < 1 && timer->isValid() && !timer->hasExpired(intervalMs))
            return;
        timer->start();
        // `activity` may contain a file name.
        QMetaObject::invokeMethod(this, [this, stop, fraction, text = isAnonymized ? tr("Opening") : activity] {
            if (!stop.stop_requested())
                emit progressChanged(fraction, text);
        });
    };
    options.requestFields = [this, stop](const Source& source, const TableSample& sample) {
        return waitForAnswer(stop, [this, source, sample](const AnswerCallback& answer) {
            emit fieldsRequested(source, sample, answer);
        });
    };
    options.requestPassword = [this, stop](const DatabaseLogin& login) {
        return waitForAnswer(stop,
                             [this, login](const AnswerCallback& answer) { emit passwordRequested(login, answer); })
            .value(0);
    };
}

QStringList BackgroundLoader::waitForAnswer(const std::stop_token& stop,
                                            const std::function<void(const AnswerCallback&)>& ask)
{
    const auto pending = std::make_shared<PendingAnswer>();
    const AnswerCallback resume = [this, stop, pending](const QStringList& answer) {
        if (stop.stop_requested())
            return;
        setLoading(true);
        const std::lock_guard lock(pending->mutex);
        pending->answer = answer;
        pending->answered.notify_one();
    };
    QMetaObject::invokeMethod(this, [this, stop, ask, resume] {
        if (stop.stop_requested())
            return;
        setLoading(false);
        ask(resume);
    });
    std::unique_lock lock(pending->mutex);
    if (!pending->answered.wait(lock, stop, [&] { return pending->answer.has_value(); }))
        throw Cancelled();
    return *pending->answer;
}

void BackgroundLoader::setLoading(bool isLoading)
{
    if (std::exchange(m_isLoading, isLoading) != isLoading)
        emit loadingChanged(isLoading);
}

} // namespace corehours
