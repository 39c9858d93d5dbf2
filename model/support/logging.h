// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QElapsedTimer>
#include <QLoggingCategory>

#include <exception>
#include <utility>

namespace corehours {

// The categories `corehours.sources` and so on. They are disabled unless --verbose or QT_LOGGING_RULES enables them.
// Pass every path, address and name through redactForLog(). Never log a password, and do not log once per row.
Q_DECLARE_LOGGING_CATEGORY(logSources)
Q_DECLARE_LOGGING_CATEGORY(logDatabase)
Q_DECLARE_LOGGING_CATEGORY(logQuery)
Q_DECLARE_LOGGING_CATEGORY(logDocument)
Q_DECLARE_LOGGING_CATEGORY(logRender)

/// Makes redactForLog() return a placeholder for the rest of the process. Call it when anonymization is requested.
void enableLogRedaction();

/// Returns `name`, or a placeholder after enableLogRedaction().
QString redactForLog(const QString& name);

/// On leaving its scope, logs the QString that `formatMessage` returns and the elapsed time. Does not call
/// `formatMessage` if the category is disabled or an exception is propagating.
template <class FormatMessage>
class ScopedLogTimer {
public:
    ScopedLogTimer(const QLoggingCategory& category, FormatMessage formatMessage)
        : m_category(category), m_formatMessage(std::move(formatMessage))
    {
        m_timer.start();
    }

    /// May throw std::bad_alloc, but never during stack unwinding.
    ~ScopedLogTimer() noexcept(false)
    {
        if (std::uncaught_exceptions() == 0)
            qCInfo(m_category, "%s (%lld ms)", qUtf8Printable(m_formatMessage()), m_timer.elapsed());
    }

    Q_DISABLE_COPY_MOVE(ScopedLogTimer)

private:
    const QLoggingCategory& m_category;
    FormatMessage m_formatMessage;
    QElapsedTimer m_timer;
};

} // namespace corehours
