// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QObject>
#include <QString>

#include <functional>
#include <memory>

namespace corehours::test {

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> factory);

/// Runs the suite named by the first command-line argument, or all suites if there is none. Further arguments are
/// passed to Qt Test.
int runSuites(QStringList arguments);

/// Returns the absolute path of `relativePath` in tests/data.
QString getTestDataPath(const QString& relativePath);

/// Returns the path of the built `corehours` executable.
QString getProgramPath();

} // namespace corehours::test

/// Registers a Qt Test class as the suite of its file: `NAME_test.cpp` gives the suite `NAME`.
#define COREHOURS_TEST(Class)                                                                                          \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        corehours::test::registerSuite(__FILE__, [] { return std::make_unique<Class>(); });
