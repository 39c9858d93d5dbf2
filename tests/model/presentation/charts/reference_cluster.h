// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_context.h"

namespace corehours::test {

/// Seven jobs from Monday 2 to Wednesday 4 March 2026 (72 hours, UTC). The chart content suites calculate their
/// expected values from these tables.
///
///     job user account    state     submit       start     run   limit nodes CPUs GiB GPUs
///     1   ada  physics    COMPLETED Mon 00:55    Mon 01:00 10 h  12 h  c1    4    16
///     2   ada  physics    COMPLETED Mon 16:00    Mon 20:00 8 h   24 h  c1,c2 16   32
///     3   ben  chemistry  COMPLETED Tue 00:30    Tue 02:00 5 h   8 h   g1    8    32  2 a100
///     4   ben  chemistry  FAILED    Tue 00:40    Tue 12:00 3 h   48 h  c2    2    4
///     5   cy   biophysics TIMEOUT   Wed 07:20    Wed 08:00 4 h   4 h   g2    1    8   1 v100
///     6   cy   physics    COMPLETED Wed 13:59:40 Wed 14:00 6 h   24 h  x1    3    3
///     7   dee  chemistry  CANCELLED Wed 09:00    never           1 h         8    16
///
///         allocated hours     measured usage
///     job CPU   GPU  GiB      CPU hours  peak GiB  GPU utilization  remarks
///     1   40         160      34         12
///     2   128        256      32         4                          eligible at 19:40; 4 h on each day; 10 kWh
///     3   40    10   160      22         14        65%
///     4   6          12       0.3        1                          requested 1 CPU
///     5   4     4    32       5          6.5       15%              CPU efficiency is above 100%
///     6   18         18                                             not measured
///     7                                                             cancelled after 3 h in the queue
///
/// Nodes: c1, c2, c3 and g2 have 8 CPUs and 32 GiB, and g1 has 16 CPUs and 64 GiB; g1 has 4 GPUs and g2 has 2.
/// c3 runs no job and is down for 12 h on Tuesday. x1 is in no node list. biophysics is a child account of physics.
///
/// Rates: 0.5 EUR per CPU hour, 3 per a100 hour and 2 per hour of any other GPU.
/// Energy: PUE 1.5, 10 W per core, 200 W per GPU, 0.5 W per GiB and 400 g of CO₂ per kWh.
const QueryEngine& getReferenceEngine();

/// Twenty jobs on 2 March 2026. Job n waits n minutes and runs 2n minutes, so the p-th percentile is job p / 5.
const QueryEngine& getPercentileEngine();

/// Requested CPUs × hours from Eligible to Start or cancellation in the reference cluster, for each day.
inline constexpr double referencePlannedCpuHoursByDay[] = {(4 * 5 + 16 * 20) / 60.0, (8 * 90 + 1 * 680) / 60.0,
                                                           (1 * 40 + 3 * 20 / 60.0 + 8 * 180) / 60};
inline constexpr double referencePlannedCpuHours =
    referencePlannedCpuHoursByDay[0] + referencePlannedCpuHoursByDay[1] + referencePlannedCpuHoursByDay[2];

/// Slurm 26.11's accounting of four days with reservations.
const QueryEngine& getHarborEngine();

} // namespace corehours::test
