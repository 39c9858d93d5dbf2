// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dataset.h"

#include <QMap>

#include <functional>

namespace corehours::test {

/// Maps a run or step key, such as `lab 7 1798894690 batch`, to the formatted values of its fields.
using RecordSnapshot = QMap<QString, QMap<QString, QString>>;

RecordSnapshot makeRecordSnapshot(const Dataset& data);

/// Returns one line for each record that is in only one of `actual` and `expected`, and for each field that differs.
QStringList diffSnapshots(const RecordSnapshot& actual, const RecordSnapshot& expected);

/// Returns one line for each value in the `sreport-users_*` and `sreport-cluster_*` files of tests/data/slurm/season
/// that differs from the value computed from `data`.
QStringList diffAgainstSeasonReports(const std::shared_ptr<const Dataset>& data);

/// Returns the decompressed SQL dump in tests/data/slurm/`directory`.
QByteArray readCompressedDump(const QString& directory);

/// Returns the reasons of the import notes of all sources, one per line.
QString joinNoteReasons(const Dataset& data);

/// Sets the computer's time zone for the lifetime of the object.
class ScopedSystemZone {
public:
    explicit ScopedSystemZone(const QByteArray& zoneId) { qputenv("TZ", zoneId); }
    ~ScopedSystemZone() { m_previousZone.isNull() ? qunsetenv("TZ") : qputenv("TZ", m_previousZone); }
    Q_DISABLE_COPY_MOVE(ScopedSystemZone)

private:
    QByteArray m_previousZone = qgetenv("TZ");
};

/// Returns the message of the Error that `action` throws, or an empty string if it throws none.
QString captureErrorMessage(const std::function<void()>& action);

} // namespace corehours::test

/// Passes if `action` throws an Error whose message contains `fragment`.
#define VERIFY_ERROR(action, fragment)                                                                                 \
    do {                                                                                                               \
        const QString message = corehours::test::captureErrorMessage([&] { action; });                                 \
        QVERIFY2(message.contains(fragment), qPrintable("Actual error message: " + message));                          \
    } while (false)
