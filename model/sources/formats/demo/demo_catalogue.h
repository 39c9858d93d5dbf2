// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <array>
#include <string_view>

// The fictional site: its node types, research groups and applications.
namespace corehours::demo {

struct NodeType {
    std::string_view prefix, partition, gpuType;
    Count nodesPerIsland, cpuCount, gpuCount;
    Mebibytes memory;
    Count loadPercent;        ///< target utilization in a typical week
    Count installTimePercent; ///< installation time, as a percentage of the period
};

enum NodeTypeIndex : std::uint8_t { Standard, BigMemory, A100, H100, V100, Legacy };

inline constexpr std::array<NodeType, 6> nodeTypes{{
    {"cn", "compute", "", 28, 64, 0, 256000, 88, 0},
    {"mem", "bigmem", "", 3, 96, 0, 1536000, 68, 0},
    {"ga", "gpu", "a100", 6, 64, 4, 512000, 76, 0},
    {"gh", "gpu", "h100", 2, 64, 4, 768000, 68, 41},
    {"gv", "gpu-shared", "v100", 3, 32, 4, 192000, 62, 0},
    {"old", "legacy", "", 2, 24, 0, 96000, 0, 0},
}};

enum class LaunchMode : std::uint8_t {
    Script,   ///< all work is in the batch step
    Mpi,      ///< one srun with a task for each CPU
    Pipeline, ///< several sequential sruns
};

struct Application {
    std::string_view name, program;
    NodeTypeIndex nodeType;
    LaunchMode launchMode;
    Count weight;                   ///< relative submission frequency
    Count maxNodeCount;             ///< if above 1, jobs allocate entire nodes
    Count cpusPerNode, gpusPerNode; ///< at the smallest size
    Count sizeCount;                ///< number of job sizes, each twice the previous one
    Count arrayTaskCount;           ///< typical value; 1 for a non-array job
    Count durationMinutes;          ///< typical value
    Count cpuEfficiencyPercent;     ///< for a user with an efficiencyPercent of 100
    Count gpuUtilizationPercent;    ///< for a user with an efficiencyPercent of 100
    Mebibytes memoryPerCpu;         ///< required memory
};

// clang-format off
inline constexpr std::array<Application, 20> applications{{
    {"gromacs",    "gmx_mpi",    Standard,  LaunchMode::Mpi,      70, 4, 64, 0, 1,  1, 900, 97,  0,   700},
    {"lammps",     "lmp",        Standard,  LaunchMode::Mpi,      45, 4, 64, 0, 1,  1, 800, 95,  0,   900},
    {"vasp",       "vasp_std",   Standard,  LaunchMode::Mpi,      80, 3, 64, 0, 1,  1, 760, 93,  0,  2300},
    {"wrf",        "wrf.exe",    Standard,  LaunchMode::Mpi,      28, 8, 64, 0, 1,  1, 420, 88,  0,  1700},
    {"openfoam",   "pimpleFoam", Standard,  LaunchMode::Mpi,      38, 4, 64, 0, 1,  1, 800, 84,  0,  1300},
    {"orca",       "",           Standard,  LaunchMode::Script,   95, 1, 16, 0, 2,  1, 540, 86,  0,  2000},
    {"bwa_align",  "",           Standard,  LaunchMode::Script,   34, 1,  8, 0, 2, 24,  60, 82,  0,  1400},
    {"blast",      "",           Standard,  LaunchMode::Script,   18, 1,  4, 0, 2, 32,  30, 72,  0,  1900},
    {"montecarlo", "",           Standard,  LaunchMode::Script,   12, 1,  1, 0, 2, 40, 120, 99,  0,   600},
    {"rscript",    "",           Standard,  LaunchMode::Script,  105, 1,  1, 0, 4,  1,  25, 62,  0,  2400},
    {"analysis",   "",           Standard,  LaunchMode::Script,  125, 1,  2, 0, 4,  1,  14, 68,  0,  1600},
    {"matlab",     "",           Standard,  LaunchMode::Script,   50, 1,  8, 0, 3,  1, 190, 48,  0,  1500},
    {"spades",     "",           BigMemory, LaunchMode::Script,   36, 1, 24, 0, 2,  1, 900, 66,  0, 10000},
    {"gaussian",   "",           BigMemory, LaunchMode::Script,   44, 1, 12, 0, 3,  1, 780, 91,  0,  7000},
    {"train",      "python",     A100,      LaunchMode::Pipeline,130, 1, 16, 1, 3,  1, 680, 52, 90,  3800},
    {"sweep",      "",           A100,      LaunchMode::Script,   16, 1, 16, 1, 1, 10, 200, 38, 74,  2000},
    {"alphafold",  "",           A100,      LaunchMode::Script,   35, 1, 16, 1, 1,  1, 300, 44, 58,  4800},
    {"finetune",   "torchrun",   H100,      LaunchMode::Pipeline, 70, 1, 16, 1, 3,  1, 620, 46, 94,  6000},
    {"jupyter",    "",           V100,      LaunchMode::Script,   75, 1, 12, 1, 1,  1, 420, 12, 22,  1500},
    {"relion",     "",           V100,      LaunchMode::Script,   40, 1,  8, 1, 3,  1, 900, 64, 79,  3900},
}};
// clang-format on

struct Group {
    std::string_view account, faculty;
    Count shares;
    std::array<std::string_view, 4> applications;
};

inline constexpr std::array<Group, 10> groups{{
    {"climate", "earth-sciences", 150, {"wrf", "analysis", "rscript", "jupyter"}},
    {"oceans", "earth-sciences", 80, {"openfoam", "wrf", "matlab", "analysis"}},
    {"genomics", "life-sciences", 100, {"bwa_align", "spades", "blast", "rscript"}},
    {"biophysics", "life-sciences", 150, {"gromacs", "relion", "alphafold", "analysis"}},
    {"chemistry", "physical-sciences", 120, {"orca", "gaussian", "vasp", "gromacs"}},
    {"materials", "physical-sciences", 150, {"vasp", "lammps", "orca", "matlab"}},
    {"astro", "physical-sciences", 60, {"montecarlo", "analysis", "jupyter", "sweep"}},
    {"fluids", "engineering", 100, {"openfoam", "matlab", "lammps", "analysis"}},
    {"vision", "computing", 120, {"train", "sweep", "jupyter", "finetune"}},
    {"language", "computing", 120, {"finetune", "train", "jupyter", "rscript"}},
}};

inline constexpr std::array<std::string_view, 48> userNames{
    "abrandt", "bokafor",  "cvidal",  "dnovak",   "eriksen",  "fmoretti", "gsato",  "hkaplan", "iduarte", "jmbeki",
    "klindqv", "lferrari", "mnguyen", "nhaddad",  "opetrov",  "pramos",   "qzhao",  "rkowal",  "siyer",   "tbakker",
    "uyilmaz", "vsantos",  "wchoi",   "xlaurent", "ytanaka",  "zmalik",   "aosei",  "bvirtan", "cmurphy", "dcohen",
    "ehorvat", "fdiallo",  "gweber",  "hpark",    "ipopescu", "jortiz",   "kdeng",  "lmeijer", "mrossi",  "nsharma",
    "oberg",   "pkamau",   "rdubois", "sjovan",   "tfischer", "vreddy",   "wnowak", "yamari",
};

} // namespace corehours::demo
