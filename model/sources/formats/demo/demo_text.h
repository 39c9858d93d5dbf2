// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/demo/demo_workload.h"
#include "model/sources/formats/reader.h"

#include <functional>

namespace corehours::demo {

enum class TextLayout {
    Benchmark,
    WithSchedulerFields, ///< adds ReservationId, Reservation, Reason, Priority and Flags
};

/// Streams a workload in the format of `sacct --allusers --duplicates --parsable2`, in UTC, generated on demand.
class TextStream : public ByteStream {
public:
    /// `beforeRead` may report progress, or throw to cancel.
    explicit TextStream(Workload& workload, TextLayout layout = TextLayout::Benchmark,
                        std::function<void()> beforeRead = {});

    std::size_t read(std::span<char> buffer) override;

private:
    void formatJob(const SimulatedRun& job);

    Workload& m_workload;
    TextLayout m_layout;
    std::function<void()> m_beforeRead;
    std::vector<JobStep> m_steps;
    std::vector<char> m_jobBuffer; ///< the lines of one job
    std::string_view m_unreadText;
};

} // namespace corehours::demo
