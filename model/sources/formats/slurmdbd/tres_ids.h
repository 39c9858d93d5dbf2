// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/slurmdbd/slurmdbd_schema.h"

#include <map>

// The database references each TRES by its ID in tres_table: `1=8,2=6000,1001=2`.
namespace corehours::slurmdbd {

/// IDs that are the same at every site. IDs above FirstSiteTres are site-defined.
enum TresId : std::uint64_t { CpuTres = 1, MemoryTres = 2, DiskTres = 6, FirstSiteTres = 1000 };

/// Parses the digits at `cursor`, if any, and advances `cursor` past them.
inline std::uint64_t consumeDigits(const char*& cursor, const char* end)
{
    std::uint64_t value = 0;
    const char* digit = cursor;
    for (; digit != end && unsigned(*digit - '0') < 10; ++digit)
        value = value * 10 + unsigned(*digit - '0');
    cursor = digit;
    return value;
}

/// Calls `visit(id, value)` for each item that has a value.
template <class Visitor>
void forEachTresId(std::string_view list, Visitor visit)
{
    const char* const end = list.data() + list.size();
    for (const char* cursor = list.data(); cursor != end;) {
        const std::uint64_t id = consumeDigits(cursor, end);
        if (cursor != end && *cursor == '=') {
            const char* const digits = ++cursor;
            const std::uint64_t value = consumeDigits(cursor, end);
            if (cursor != digits && value < noValue64)
                visit(id, value);
        }
        while (cursor != end && *cursor++ != ',') {
        }
    }
}

/// Maps TRES IDs to names, from tres_table.
class TresNames {
public:
    void add(Cells row);
    bool isEmpty() const { return m_names.empty(); }
    bool hasName(std::uint64_t id, std::string_view name) const;

    /// Formats `list` as sacct prints it. Like sacct, omits IDs without a name.
    std::string formatList(std::string_view list) const;

    /// Formats `list` as sacctmgr prints limits, which scales sizes: `cpu=64,mem=1.50T`.
    std::string formatLimits(std::string_view list) const;

private:
    using ValueFormatter = std::string (*)(std::string_view name, std::uint64_t value);

    std::string joinItems(std::string_view list, ValueFormatter formatValue) const;

    std::map<std::uint64_t, std::string> m_names;
};

} // namespace corehours::slurmdbd
