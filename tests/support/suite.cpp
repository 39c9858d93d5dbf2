// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"

#include "tests/support/random_seed.h"
#include "tests/support/thread_sanitizer.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include <map>

namespace corehours::test {
namespace {

auto& getSuiteRegistry()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> factoriesByName;
    return factoriesByName;
}

} // namespace

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> factory)
{
    QString name = QFileInfo(sourceFile).baseName();
    name.chop(QLatin1String("_test").size());
    return getSuiteRegistry().emplace(name, std::move(factory)).second;
}

int runSuites(QStringList arguments)
{
    // Isolates the tests from the user's configuration files.
    const QTemporaryDir configDirectory;
    qputenv("XDG_CONFIG_HOME", configDirectory.path().toLocal8Bit());
    qputenv("RC_PARAMS", qgetenv("RC_PARAMS") + " seed=" + QByteArray::number(getTestSeed()));
    installQueuedCallAnnotations();

    const QString requestedSuite = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!requestedSuite.isEmpty() && !getSuiteRegistry().contains(requestedSuite)) {
        qCritical("Unknown test suite: %s", qPrintable(requestedSuite));
        return 2;
    }
    int failureCount = 0;
    for (const auto& [name, factory] : getSuiteRegistry()) {
        if (requestedSuite.isEmpty() || requestedSuite == name)
            failureCount += QTest::qExec(factory().get(), arguments);
    }
    if (failureCount > 0)
        qCritical("To reproduce, set COREHOURS_TEST_SEED=%u.", getTestSeed());
    return failureCount == 0 ? 0 : 1;
}

QString getTestDataPath(const QString& relativePath)
{
    return QStringLiteral(COREHOURS_TEST_DATA "/") + relativePath;
}

QString getProgramPath()
{
    return QStringLiteral(COREHOURS_PROGRAM);
}

} // namespace corehours::test
