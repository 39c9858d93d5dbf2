// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The tables and columns of slurmdbd's database that are read, whether from a dump or from the server.
namespace corehours::slurmdbd {

/// A string or integer column value. NULL maps to empty and zero, and an absent column to empty and noValue32. Negative
/// numbers wrap around.
struct Cell {
    std::string_view text;
    std::uint64_t number = 0;
};

/// A row's cells in the order of getColumnSpecs(), indexed by the enumerations below.
using Cells = std::span<const Cell>;

// clang-format off
namespace job {
enum : std::size_t {
    Key, Modified, Id, ArrayJob, ArrayTask, ArrayMask, ArrayThrottle, HetJob, HetOffset, Association, Qos, Uid, Gid,
    State, Exit, Submit, Eligible, Start, End, Suspended, TimeLimit, ReqCpus, ReqMemory, Nodes, NodeList, AllocTres,
    ReqTres, Account, Partition, Wckey, Name, Comment, WorkDir, ReservationId, Reason, Priority, Flags, FailedNode,
    AdminComment, SubmitLine,
};
}
namespace step {
enum : std::size_t {
    Job, Id, Component, Name, State, Exit, Start, End, Suspended, Nodes, NodeList, Tasks, AllocTres, UserSeconds,
    UserMicros, SystemSeconds, SystemMicros, Energy, InMax, InMaxNode, InMin, InMinNode, InTotal, OutMax, OutTotal,
};
}
/// Offsets from FirstLimit. The association table has those up to SubmitJobsPerUser.
namespace limit {
enum : std::size_t {
    GrpTres, GrpTresMinutes, GrpTresRunMinutes, GrpJobs, GrpSubmitJobs, GrpWall, TresPerJob, TresPerNode,
    TresMinutesPerJob, WallPerJob, JobsPerUser, SubmitJobsPerUser, TresPerUser, TresRunMinutesPerUser, TresPerAccount,
    TresRunMinutesPerAccount, JobsPerAccount, SubmitJobsPerAccount,
};
}
namespace assoc {
enum : std::size_t { Id, User, Account, Parent, Shares, Deleted, Partition, QosIds, QosChanges, FirstLimit };
}
namespace resv { enum : std::size_t { Id, Name, Start, End, Flags, Totals, NodeList, Associations, ForcedStart }; }
namespace suspension { enum : std::size_t { Job, Start, End }; }
namespace daily { enum : std::size_t { Start }; }
namespace event { enum : std::size_t { Node, Start, End, State, Totals, ClusterNodes, Reason }; }
namespace rollup { enum : std::size_t { Hourly }; }
namespace tres { enum : std::size_t { Id, Type, Name }; }
namespace qos { enum : std::size_t { Id, Name, Deleted, Priority, UsageFactor, Flags, FirstLimit }; }
namespace cluster { enum : std::size_t { Name, Protocol }; }
// clang-format on

enum class TableKind {
    Jobs,
    Steps,
    Associations,
    Events,
    Reservations,
    Suspensions,
    DailyUsage,
    Rollups,
    Tres,
    Qos,
    Clusters
};

/// The major protocol version of each Slurm release.
// clang-format off
enum Protocol : std::uint8_t {
    Slurm2011 = 36, Slurm2108, Slurm2205, Slurm2302, Slurm2311, Slurm2405, Slurm2411, Slurm2505, Slurm2511, Slurm2605,
    Slurm2611,
};
// clang-format on

struct ColumnSpec {
    std::string_view name;
    bool isText = false; ///< also for a number that can be a fraction, or whose NULL differs from zero
    bool isOptional = false;
    Protocol firstProtocol = Slurm2011;
};

/// A leading `_` means that the cluster name is prepended.
std::string_view getTableName(TableKind kind);
std::span<const ColumnSpec> getColumnSpecs(TableKind kind);

struct Table {
    std::string database;
    std::string name;
    TableKind kind = TableKind::Jobs;
    std::string cluster; ///< empty for the tables that all clusters share
};

/// Returns nullopt for a table that is not imported.
std::optional<Table> identifyTable(std::string_view database, std::string_view name);

inline constexpr std::size_t ignoredColumn = std::size_t(-1);

/// Maps each of `columnNames` to its index in getColumnSpecs(), or to ignoredColumn. Throws InputError if a required
/// column is missing.
std::vector<std::size_t> mapColumnIndices(const Table& table, const std::vector<std::string>& columnNames);

/// Converts a major protocol version to a release such as `22.05`. Returns an empty string for one before 20.11.
QString getSlurmRelease(unsigned protocol);

/// Slurm's NO_VAL; INFINITE is NO_VAL + 1.
inline constexpr std::uint64_t noValue32 = 0xfffffffe;
inline constexpr std::uint64_t noValue64 = 0xfffffffffffffffe;

} // namespace corehours::slurmdbd
