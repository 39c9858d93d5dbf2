// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFile>

#include <memory>
#include <stop_token>

namespace corehours {

/// Standard input or a named pipe. The writer may block indefinitely, so a read throws Cancelled once `stop` is
/// requested.
class PipeDevice : public QIODevice {
public:
    /// An empty path is standard input.
    PipeDevice(const QString& path, std::stop_token stop);

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* bytes, qint64 size) override;
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    struct Pipe;

    std::shared_ptr<Pipe> m_pipe;
    std::stop_token m_stop;
};

} // namespace corehours
