// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/load_request.h"
#include "model/sources/table_sample.h"
#include "model/support/latest_task_runner.h"

#include <QObject>

namespace corehours {

/// Executes load requests off the UI thread, where the newest wins, and relays their progress and questions.
class BackgroundLoader : public QObject {
    Q_OBJECT

public:
    /// Resumes the load. To decline, call cancel() instead.
    using AnswerCallback = std::function<void(const QStringList& answer)>;

    BackgroundLoader();

    void start(LoadRequest request, const std::function<void(const LoadResult&)>& onLoaded);
    void cancel();

    /// False while a load waits for an answer.
    bool isLoading() const { return m_isLoading; }

signals:
    void loadingChanged(bool isLoading);

    /// `fraction` is negative while the progress is indeterminate.
    void progressChanged(double fraction, const QString& activity);

    void fieldsRequested(const corehours::Source& source, const corehours::TableSample& sample,
                         const AnswerCallback& answer);

    /// The answer has one element.
    void passwordRequested(const corehours::DatabaseLogin& login, const AnswerCallback& answer);

    void failed(const QString& message);

    /// The source is a summary that one of Slurm's tools printed, and has no job records.
    void summaryReportRejected(const QString& message);

private:
    void installCallbacks(LoadRequest& request, const std::stop_token& stop);

    /// Calls `ask` on the UI thread, and blocks the calling thread until the answer. Throws Cancelled.
    QStringList waitForAnswer(const std::stop_token& stop, const std::function<void(const AnswerCallback&)>& ask);

    void setLoading(bool isLoading);

    bool m_isLoading = false;
    LatestTaskRunner m_task;
};

} // namespace corehours
