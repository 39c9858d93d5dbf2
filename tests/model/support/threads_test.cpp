// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/latest_task_runner.h"
#include "model/support/parallel.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QSignalSpy>
#include <QTest>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace corehours::test {

/// Makes thread creation fail, as it does under a memory limit, by setting a default stack size larger than the address
/// space.
class ThreadsTest : public QObject {
    Q_OBJECT

    pthread_attr_t m_defaultAttributes{};

private slots:
    void init()
    {
        pthread_getattr_default_np(&m_defaultAttributes);
        pthread_attr_t oversizedStackAttributes;
        pthread_attr_init(&oversizedStackAttributes);
        pthread_attr_setstacksize(&oversizedStackAttributes, std::size_t(1) << 60);
        pthread_setattr_default_np(&oversizedStackAttributes);
        pthread_attr_destroy(&oversizedStackAttributes);
        setThreadCount(4);
    }

    void cleanup()
    {
        setThreadCount(0);
        pthread_setattr_default_np(&m_defaultAttributes);
        pthread_attr_destroy(&m_defaultAttributes);
    }

    void fallsBackToCallingThread()
    {
        std::vector<std::thread::id> threadIds(8);
        parallelFor(threadIds.size(), [&](std::size_t index) { threadIds[index] = std::this_thread::get_id(); });
        QCOMPARE(std::ranges::count(threadIds, std::this_thread::get_id()), 8);
    }

    void reportsThreadCreationFailure()
    {
        LatestTaskRunner task;
        const QSignalSpy failureSpy(&task, &LatestTaskRunner::failed);
        task.run([](const std::stop_token&) { return 1; }, [](int) {});
        QCOMPARE(failureSpy.size(), 1);
        QVERIFY(!task.isBusy());
    }

    void rejectsTaskWithoutMemoryHeadroom()
    {
        QFile statmFile("/proc/self/statm");
        QVERIFY(statmFile.open(QIODevice::ReadOnly));
        const rlim_t addressSpaceBytes = statmFile.readAll().split(' ').front().toULongLong() * getpagesize();
        LatestTaskRunner task;
        const QSignalSpy failureSpy(&task, &LatestTaskRunner::failed);
        rlimit originalLimit{};
        getrlimit(RLIMIT_AS, &originalLimit);
        const rlimit reducedLimit{addressSpaceBytes + (rlim_t(24) << 20), originalLimit.rlim_max};
        setrlimit(RLIMIT_AS, &reducedLimit);
        task.run([](const std::stop_token&) { return 1; }, [](int) {});
        setrlimit(RLIMIT_AS, &originalLimit);
        QCOMPARE(failureSpy.value(0).value(0).toString(), "There is not enough memory.");
    }
};

COREHOURS_TEST(ThreadsTest)

} // namespace corehours::test

#include "threads_test.moc"
