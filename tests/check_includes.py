#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks that each .cpp file, and each header without one, compiles alone, which the unity build does not.

Parsing the same library headers for every file would take most of the time, so files share precompiled headers. A file
gets only precompiled headers that it already includes, directly or transitively, so they hide no missing include.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMPILER = "clang++-22"
# A precompiled header is built only if it saves parsing this many bytes in total.
MIN_SAVED_BYTES = 4_000_000


@dataclass(frozen=True, eq=False)
class Unit:
    """A translation unit that consists of one #include directive."""

    name: str
    stub_path: Path
    dependencies: frozenset[str]  # every file that the preprocessor reads for it, except the stub


@dataclass(frozen=True, eq=False)
class Pch:
    """A precompiled header that adds `unit` to `parent`."""

    unit: Unit
    parent: Pch | None
    path: Path


def list_project_files() -> list[str]:
    return sorted(
        str(path.relative_to(ROOT))
        for directory in ("app", "model", "tests", "views")
        for path in (ROOT / directory).rglob("*")
        if path.suffix in (".cpp", ".h")
    )


def read_compiler_options(build_directory: Path) -> list[str]:
    """Returns the union of all targets' include paths and macros, since a precompiled header requires equal options."""
    options: dict[tuple[str, ...], None] = {}
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        arguments = iter(shlex.split(entry["command"]))
        for argument in arguments:
            if argument == "-isystem":
                options[argument, next(arguments)] = None
            elif argument.startswith(("-I", "-D", "-std=", "-fPIC")):
                options[(argument,)] = None
    script = "source installer/common.sh && print_gcc_library_options"
    library_options = subprocess.check_output(["bash", "-c", script], cwd=ROOT, text=True).splitlines()
    return [*library_options, *(argument for option in options for argument in option), "-w"]


def scan_units(names: list[str], options: list[str], directory: Path, job_count: int) -> list[Unit]:
    """Writes a stub for each of `names` into `directory` and finds its dependencies."""
    stub_paths = [directory / f"{index}.cpp" for index in range(len(names))]
    for name, path in zip(names, stub_paths):
        path.write_text(f"#include <{name}>\n")
    database = directory / "compile_commands.json"
    entries = [
        {"directory": str(directory), "file": str(path), "arguments": [COMPILER, *options, "-c", str(path)]}
        for path in stub_paths
    ]
    database.write_text(json.dumps(entries))
    # A unit that fails to scan, such as a Windows header, gets no dependencies. For a project file, compiling it
    # reports the error.
    result = subprocess.run(
        ["clang-scan-deps-22", f"--compilation-database={database}", "--format=make", "-j", str(job_count)],
        capture_output=True,
        text=True,
    )
    if not result.stdout:
        sys.exit(f"clang-scan-deps failed:\n{result.stderr}")
    rules = (re.findall(r"(?:\\ |\S)+", rule) for rule in result.stdout.replace("\\\n", " ").splitlines())
    dependencies = {stub: frozenset(path.replace("\\ ", " ") for path in paths) for _, stub, *paths in rules}
    return [Unit(name, path, dependencies.get(str(path), frozenset())) for name, path in zip(names, stub_paths)]


def assign_pchs(
    units: list[Unit], candidates: list[Unit], parent: Pch | None, loaded: frozenset[str], sizes: dict[str, int]
) -> Iterator[tuple[Unit, Pch | None]]:
    """Yields each unit with its precompiled header. `parent` contains the files `loaded`, which all `units` include.

    Greedily extends `parent` by the candidate that saves the most parsing, then recurses on the units that include it.
    """
    added_bytes = {header: sum(sizes[path] for path in header.dependencies - loaded) for header in candidates}
    # The subset is strict, so that a header is never checked against a precompiled copy of itself.
    includers = {header: {unit for unit in units if header.dependencies < unit.dependencies} for header in candidates}
    remaining = set(units)

    def estimate_saved_bytes(header: Unit) -> int:
        # Building a precompiled header costs about as much as parsing the header twice.
        return added_bytes[header] * (len(includers[header] & remaining) - 2)

    while candidates := [header for header in candidates if estimate_saved_bytes(header) >= MIN_SAVED_BYTES]:
        header = max(candidates, key=estimate_saved_bytes)
        group = [unit for unit in units if unit in remaining and unit in includers[header]]
        remaining -= includers[header]
        prefix = parent.path.with_suffix("") if parent else header.stub_path.with_name("pch")
        pch = Pch(header, parent, Path(f"{prefix}-{header.stub_path.stem}.pch"))
        yield from assign_pchs(group, candidates, pch, loaded | header.dependencies, sizes)
    yield from ((unit, parent) for unit in units if unit in remaining)


def compile_unit(unit: Unit, pch: Pch | None, options: list[str]) -> bool:
    """Prints the compiler's errors. Returns whether `unit` compiled."""
    pch_options = ["-include-pch", str(pch.path)] if pch else []
    command = [COMPILER, *options, *pch_options, "-ferror-limit=3", str(unit.stub_path)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(f"{unit.name} does not compile alone:\n{result.stderr}", file=sys.stderr, flush=True)
    return result.returncode == 0


def build_pchs(pchs: set[Pch], options: list[str], executor: ThreadPoolExecutor) -> bool:
    """Builds `pchs` and their ancestors, parents first. Returns whether all compiled."""

    def build_pch(pch: Pch) -> bool:
        pch_options = ["-x", "c++-header", "-fpch-instantiate-templates", "-o", str(pch.path)]
        return compile_unit(pch.unit, pch.parent, [*options, *pch_options])

    parents = {pch.parent for pch in pchs if pch.parent}
    if parents and not build_pchs(parents, options, executor):
        return False
    return all(list(executor.map(build_pch, [pch for pch in pchs if not pch.path.exists()])))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or directories; default: all")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release", help="a configured build directory")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="parallel compilations")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    project_files = list_project_files()
    paths = [path.resolve() for path in arguments.paths] or [ROOT]
    selected_files = {name for name in project_files if any((ROOT / name).is_relative_to(path) for path in paths)}
    # A header is the first include of its .cpp file. Compiling it separately would take too long for CI.
    selected_files -= {name.removesuffix(".cpp") + ".h" for name in selected_files if name.endswith(".cpp")}
    if not selected_files:
        sys.exit(f"No .cpp or .h file matches {', '.join(map(str, paths))}.")
    source_text = "".join((ROOT / name).read_text() for name in project_files)
    headers = {name for name in project_files if name.endswith(".h")}
    headers.update(re.findall(r"^#include <(.+)>", source_text, re.MULTILINE))

    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(arguments.jobs) as executor:
        # Empty files replace moc's output, so the check requires no build.
        for name in re.findall(r'^#include "(\w+\.moc)"', source_text, re.MULTILINE):
            Path(directory, name).touch()
        options = ["-iquote", directory, *read_compiler_options(arguments.build)]
        units = scan_units(sorted(selected_files | headers), options, Path(directory), arguments.jobs)
        sizes = {path: os.path.getsize(path) for path in set().union(*(unit.dependencies for unit in units))}
        selected_units = [unit for unit in units if unit.name in selected_files]
        candidates = [unit for unit in units if unit.name in headers]
        pch_by_unit = dict(assign_pchs(selected_units, candidates, None, frozenset(), sizes))
        if not build_pchs({pch for pch in pch_by_unit.values() if pch}, options, executor):
            return 1
        options.append("-fsyntax-only")
        results = list(executor.map(lambda unit: compile_unit(unit, pch_by_unit[unit], options), selected_units))

    print(f"{sum(results)} of {len(results)} files compile alone.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
