// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/transport/pipe_device.h"

#include "model/support/errors.h"

#include <future>
#include <thread>

namespace corehours {

/// Shared with the thread that blocks on it, which may outlive the device.
struct PipeDevice::Pipe {
    QFile file;
    std::vector<char> buffer;

    qint64 read(qint64 size)
    {
        constexpr int standardInput = 0;
        const OpenMode mode = ReadOnly | Unbuffered;
        // Opening a named pipe blocks too, until it has a writer.
        if (!file.isOpen() && !(file.fileName().isEmpty() ? file.open(standardInput, mode) : file.open(mode)))
            return -1;
        buffer.resize(std::size_t(size));
        return file.read(buffer.data(), size);
    }
};

PipeDevice::PipeDevice(const QString& path, std::stop_token stop)
    : m_pipe(std::make_shared<Pipe>()), m_stop(std::move(stop))
{
    m_pipe->file.setFileName(path);
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 PipeDevice::readData(char* bytes, qint64 size)
{
    std::packaged_task<qint64()> task([pipe = m_pipe, size] { return pipe->read(size); });
    std::future<qint64> result = task.get_future();
    std::thread(std::move(task)).detach();
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        throwIfStopped(m_stop);

    const qint64 count = result.get();
    if (count < 0)
        setErrorString(m_pipe->file.errorString());
    else
        std::copy_n(m_pipe->buffer.begin(), count, bytes);
    return count;
}

} // namespace corehours
