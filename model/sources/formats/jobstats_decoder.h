// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dictionary.h"

#include <memory>
#include <string_view>

namespace corehours {

/// Decodes Jobstats' record in AdminComment: `JS1:` and the base64 of gzipped JSON. Use one instance per thread.
class JobstatsDecoder {
public:
    explicit JobstatsDecoder(Dictionary& records);
    JobstatsDecoder(JobstatsDecoder&&) noexcept;
    ~JobstatsDecoder();

    /// Returns the value of Run::jobstats for a run on the hosts in `nodeList`. Any text that is not a record gives
    /// Code::None, so it is never stored.
    Code decode(std::string_view adminComment, std::string_view nodeList)
    {
        return adminComment.starts_with(prefix) ? decodePayload(adminComment.substr(prefix.size()), nodeList)
                                                : Code::None;
    }

private:
    static constexpr std::string_view prefix = "JS1:";
    class Unpacker;

    Code decodePayload(std::string_view payload, std::string_view nodeList);

    Dictionary& m_records;
    std::unique_ptr<Unpacker> m_unpacker; ///< created for the first record
};

} // namespace corehours
