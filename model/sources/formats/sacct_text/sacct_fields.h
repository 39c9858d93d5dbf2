// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/cell_format.h"

#include <span>
#include <string_view>

namespace corehours::sacct {

/// Identifies the data in a column. Several sacct fields may share one FieldId.
enum class FieldId : std::uint8_t {
    Unused,
    // clang-format off
    JobId, JobIdRaw, JobName, Cluster, User, Uid, Group, Gid, Account, Partition, Qos, WcKey, State, ExitCode,
    Comment, AdminComment, WorkDir, SubmitLine,
    ReservationId, Reservation, Reason, Priority, Flags, FailedNode,
    Submit, Eligible, Start, End, Elapsed, Suspended, TimeLimit, CpuTime,
    Cpus, Nodes, Tasks, NodeList, AllocTres, AllocGres, ReqCpus, ReqNodes, ReqMem, ReqTres,
    TotalCpu, UserCpu, SystemCpu, Energy, MaxRss, MaxRssNode, MaxDiskRead, MaxDiskWrite, MinCpu, MinCpuNode,
    UsageTotal, UsageMax, UsageMaxNode, UsageMin, UsageMinNode, UsageOutTotal, UsageOutMax,
    // clang-format on
    Count
};

/// The row types for which sacct populates a column.
enum class PopulatedOn : std::uint8_t { Any, All, Jobs, Steps };

struct SacctField {
    std::string_view name;
    ValueFormat format = ValueFormat::Unrecognized;
    PopulatedOn populatedOn = PopulatedOn::Any;
    FieldId id = FieldId::Unused;

    /// Whether this column occurs only in job listings.
    bool isJobSpecific() const;

    /// Whether every row must have a value in this column.
    bool isRequired() const;
};

/// Case-insensitive lookup; returns null for an unknown `name`. Of two fields with the same FieldId, the one at the
/// lower address is preferred.
const SacctField* findSacctField(std::string_view name);

std::span<const SacctField> getSacctFields();

/// Returns the field for a truncated name, or null if `prefix` is unknown or ambiguous.
const SacctField* findFieldByPrefix(std::string_view prefix);

/// The longest field name that `text` starts with, or null.
const SacctField* findFieldAtStart(std::string_view text);

} // namespace corehours::sacct
