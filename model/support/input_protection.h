// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace corehours {

/// While an instance exists, saveFile() rejects every path that leads to one of its files. The check is process-wide,
/// so that no exporter can omit it. Thread-safe.
class InputProtection {
public:
    explicit InputProtection(QStringList inputPaths);
    ~InputProtection();
    Q_DISABLE_COPY_MOVE(InputProtection)

    /// Throws UsageError if `outputPath` is a protected file.
    static void validateOutputPath(const QString& outputPath);

private:
    QStringList m_inputPaths;
};

} // namespace corehours
