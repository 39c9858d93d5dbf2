#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Generates jobs, runs Corehours and each baseline alternately, checks that the results match, and prints timings."""

from __future__ import annotations

import argparse
import csv
import math
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from processes import (  # noqa: E402
    BenchmarkError,
    Command,
    Measurement,
    MissingProgramError,
    find_program,
    measure_interleaved,
    run_command,
    start_mariadb_server,
)
from shapes import INPUT_SHAPES, InputShape  # noqa: E402

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
TEMPLATE_DUMP_PATH = SCRIPT_DIRECTORY.parent / "data/slurm/26.05/slurmdbd.sql"
TOTAL_MEASURES = "runs,cpu_hours,gpu_hours"
USAGE_MEASURES = "runs,users,cpu_hours,gpu_hours,mem_gb_hours,mem_efficiency"
# A live database counts running jobs up to the time of the query, so they cannot be compared.
EXCLUDE_RUNNING = ("--where", "state!=RUNNING")


@dataclass(frozen=True)
class Benchmark:
    build_directory: Path
    data_directory: Path
    job_count: int
    repeat_count: int

    @property
    def program_path(self) -> Path:
        return self.build_directory / "corehours"

    @property
    def helper_path(self) -> Path:
        return self.build_directory / "corehours_bench"

    @property
    def large_job_count(self) -> int:
        return 10 * self.job_count

    def generate_input(self, file_format: str, job_count: int) -> Path:
        """Returns the path of an input file, which is generated unless it exists."""
        path = self.data_directory / f"{job_count}.{file_format}"
        if not path.exists():
            print(f"  generating {path.name}", file=sys.stderr)
            partial_path = path.with_suffix(".partial")
            template_arguments = [TEMPLATE_DUMP_PATH] if file_format == "dump" else []
            run_command([self.helper_path, file_format, job_count, *template_arguments], output_path=partial_path)
            partial_path.rename(path)
        return path

    def run_table(self, source: Path | str, measures: str, *options: str, password: str = "") -> Measurement:
        command = [self.program_path, "table", source, "--timezone", "UTC", "--measures", measures, *options]
        return run_command(command, env={"MYSQL_PWD": password})

    def run_duckdb(self, source: Path, refresh_count: int = 0) -> Measurement:
        script = (SCRIPT_DIRECTORY / "duckdb-import.sql").read_text()
        script += (SCRIPT_DIRECTORY / "duckdb-refresh.sql").read_text() * refresh_count
        command = [find_program("duckdb", "duckdb-cli from conda-forge"), "-csv"]
        return run_command(command, input_text=script, env={"JOBS": str(source)})

    def collect_timings(self, subcommand: str, source: Path) -> dict[tuple[str, str], list[float]]:
        """Returns the helper's timings in seconds, by page and operation."""
        timings: dict[tuple[str, str], list[float]] = defaultdict(list)
        for line in self.run_helper([subcommand, source, self.repeat_count]).output.splitlines():
            if "\t" in line:
                page, operation, seconds = line.split("\t")
                timings[page, operation].append(float(seconds))
        return timings

    def run_helper(self, arguments: Command) -> Measurement:
        return run_command([self.helper_path, *arguments])


def parse_csv_row(output: str, row_index: int = 1) -> list[float]:
    return [float(cell or "nan") for cell in list(csv.reader(output.splitlines()))[row_index]]


def check_values_match(description: str, actual: Sequence[float], expected: Sequence[float]) -> None:
    if len(actual) != len(expected) or not all(math.isclose(a, b, rel_tol=1e-9) for a, b in zip(actual, expected)):
        raise BenchmarkError(f"Result mismatch, {description}: got {actual}, expected {expected}")


def convert_to_hours(values: Sequence[float], start_index: int) -> list[float]:
    """Converts the values from `start_index` on from seconds to hours."""
    return [*values[:start_index], *(seconds / 3600 for seconds in values[start_index:])]


def print_row(workload: str, result: str, baseline: str, comparison: str, goal: str, is_goal_met: bool) -> None:
    print(f"| {workload} | {result} | {baseline} | {comparison} | {goal} | {'yes' if is_goal_met else 'NO'} |",
          flush=True)


def format_measurement(measurement: Measurement) -> str:
    return f"{measurement.seconds:.2f} s, {measurement.peak_mebibytes:.0f} MiB"


def measure_import(benchmark: Benchmark) -> None:
    path = benchmark.generate_input("text", benchmark.job_count)
    result, baseline = measure_interleaved(
        benchmark.repeat_count, lambda: benchmark.run_table(path, TOTAL_MEASURES), lambda: benchmark.run_duckdb(path)
    )
    expected = convert_to_hours(parse_csv_row(baseline.output), 1)
    check_values_match("text against DuckDB", parse_csv_row(result.output), expected)
    speedup, memory_ratio = baseline.seconds / result.seconds, result.peak_mebibytes / baseline.peak_mebibytes
    print_row(f"Text, {benchmark.job_count:,} jobs, {path.stat().st_size / 1e6:.0f} MB", format_measurement(result),
              f"DuckDB {format_measurement(baseline)}", f"{speedup:.1f}x as fast, {memory_ratio:.0%} of the memory",
              "8x, 40%", speedup >= 8 and memory_ratio <= 0.4)


def measure_scaling(benchmark: Benchmark) -> None:
    small_path = benchmark.generate_input("text", benchmark.job_count)
    large_path = benchmark.generate_input("text", benchmark.large_job_count)
    baseline, result = measure_interleaved(
        benchmark.repeat_count,
        lambda: benchmark.run_table(small_path, TOTAL_MEASURES),
        lambda: benchmark.run_table(large_path, TOTAL_MEASURES),
    )
    time_ratio, memory_ratio = result.seconds / baseline.seconds, result.peak_mebibytes / baseline.peak_mebibytes
    print_row(f"Text, {benchmark.large_job_count:,} jobs", format_measurement(result),
              f"a tenth of the jobs {format_measurement(baseline)}",
              f"{time_ratio:.1f}x the time, {memory_ratio:.1f}x the memory",
              "13x, 11x", time_ratio <= 13 and memory_ratio <= 11)


def measure_refresh(benchmark: Benchmark) -> None:
    path = benchmark.generate_input("text", benchmark.large_job_count)
    duckdb_output = benchmark.run_duckdb(path, benchmark.repeat_count + 1).output
    result = benchmark.run_table(path, "runs,users,cpu_hours,gpu_hours", "--where", "state!=CANCELLED")
    expected = convert_to_hours(parse_csv_row(duckdb_output, 3)[:4], 2)
    check_values_match("a filter against DuckDB", parse_csv_row(result.output), expected)

    query_seconds = [float(text) for text in re.findall(r"^Run Time \(s\): real ([\d.]+)", duckdb_output, re.MULTILINE)]
    queries_per_refresh = len(query_seconds) // (benchmark.repeat_count + 1)
    baseline_seconds = statistics.median(
        sum(query_seconds[index : index + queries_per_refresh])
        for index in range(queries_per_refresh, len(query_seconds), queries_per_refresh)
    )
    for (page, operation), samples in benchmark.collect_timings("refresh", path).items():
        if operation != "first":
            median = statistics.median(samples)
            print_row(f"A {operation} change on {page}, {benchmark.large_job_count:,} jobs", f"{median * 1000:.0f} ms",
                      f"DuckDB {baseline_seconds * 1000:.0f} ms", f"{baseline_seconds / median:.1f}x as fast",
                      "10x", baseline_seconds >= 10 * median)


def measure_database(benchmark: Benchmark) -> None:
    password = secrets.token_hex(12)
    env = {"MYSQL_PWD": password}
    statements = benchmark.run_helper(["selects"]).output
    with start_mariadb_server(benchmark.data_directory, password) as server:
        dump_path = benchmark.generate_input("dump", benchmark.job_count)
        run_command(server.client_command, input_text=f"source {dump_path}", env=env)
        url = f"mysql://bench@127.0.0.1:{server.port}/bench"
        baseline_command = [*server.client_command, "-q"]
        result, baseline = measure_interleaved(
            benchmark.repeat_count,
            lambda: benchmark.run_table(url, USAGE_MEASURES, *EXCLUDE_RUNNING, password=password),
            lambda: run_command(baseline_command, input_text=statements, env=env, output_path=Path(os.devnull)),
        )
    text_path = benchmark.generate_input("text", benchmark.job_count)
    expected = parse_csv_row(benchmark.run_table(text_path, USAGE_MEASURES, *EXCLUDE_RUNNING).output)
    check_values_match("the database against text", parse_csv_row(result.output), expected)
    time_ratio = result.seconds / baseline.seconds
    print_row(f"Live database, {benchmark.job_count:,} jobs", format_measurement(result),
              f"mariadb -q {baseline.seconds:.2f} s", f"{time_ratio:.2f} of the time", "1.00", time_ratio <= 1)


def measure_format(benchmark: Benchmark, file_format: str, title: str, job_count: int) -> None:
    path = benchmark.generate_input(file_format, job_count)
    text_path = benchmark.generate_input("text", benchmark.job_count)
    actual, expected = (
        parse_csv_row(benchmark.run_table(source, USAGE_MEASURES).output)
        for source in (path, benchmark.generate_input("text", job_count))
    )
    check_values_match(f"{title} against text", actual, expected)
    result, baseline = measure_interleaved(
        benchmark.repeat_count,
        lambda: benchmark.run_table(path, TOTAL_MEASURES),
        lambda: benchmark.run_table(text_path, TOTAL_MEASURES),
    )
    megabytes = path.stat().st_size / 1e6
    throughput, text_throughput = megabytes / result.seconds, text_path.stat().st_size / 1e6 / baseline.seconds
    print_row(f"{title}, {job_count:,} jobs, {megabytes:.0f} MB",
              f"{format_measurement(result)}, {throughput:.0f} MB/s", f"text {text_throughput:.0f} MB/s",
              f"{throughput / text_throughput:.2f} of the rate", "0.33", 3 * throughput >= text_throughput)


def measure_startup(benchmark: Benchmark) -> None:
    def open_window() -> Measurement:
        command: list[str | Path] = [benchmark.helper_path, "window", "--demo", "0"]
        start_time = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            if process.stdout is None or process.stdout.readline() != "ready\n":
                raise BenchmarkError("corehours_bench window --demo did not print 'ready'")
            return Measurement(time.perf_counter() - start_time, 0, "")

    seconds = measure_interleaved(benchmark.repeat_count, open_window)[0].seconds
    print_row("Start to a usable window on the demo", f"{seconds:.2f} s", "", "", "1 s", seconds < 1)


def measure_stalls(benchmark: Benchmark) -> None:
    timings = benchmark.collect_timings("window", benchmark.generate_input("text", benchmark.large_job_count))
    for (page, operation), samples in timings.items():
        if operation == "stall":
            note = ""
            if filter_samples := timings.get((page, "filter")):
                note = f"a filter change is drawn in {statistics.median(filter_samples) * 1000:.0f} ms"
            print_row(f"Longest stall on {page}, {benchmark.large_job_count:,} jobs", f"{samples[0] * 1000:.0f} ms", "",
                      note, "50 ms", samples[0] < 0.05)


def measure_shape(benchmark: Benchmark, shape: InputShape) -> None:
    def prepare_run(size: int) -> Callable[[], Measurement]:
        path = benchmark.data_directory / f"{size}.{shape.write_input.__name__.removeprefix('write_')}"
        if not path.exists():
            shape.write_input(path.with_suffix(".partial"), size)
            path.with_suffix(".partial").rename(path)
        arguments = [argument.format(directory=benchmark.data_directory) for argument in shape.arguments.split()]
        command = [benchmark.program_path, *arguments, path, "--timezone", "UTC"]
        return lambda: run_command(command, output_path=Path(os.devnull))

    size = max(shape.default_size * benchmark.job_count // 1_000_000, 5)
    baseline, result = measure_interleaved(benchmark.repeat_count, prepare_run(size // 5), prepare_run(size))
    # Quadratic complexity would give a ratio of 25.
    time_ratio = result.seconds / baseline.seconds
    print_row(shape.title.format(size), format_measurement(result), f"a fifth of it {format_measurement(baseline)}",
              f"{time_ratio:.1f}x the time", "7x", time_ratio <= 7)


def measure_shapes(benchmark: Benchmark) -> None:
    for shape in INPUT_SHAPES:
        measure_shape(benchmark, shape)


MEASURE_FUNCTIONS: dict[str, Callable[[Benchmark], None]] = {
    "import": measure_import,
    "scaling": measure_scaling,
    "refresh": measure_refresh,
    "database": measure_database,
    # A job takes thirty times as many bytes in JSON as in text.
    "json": lambda benchmark: measure_format(benchmark, "json", "JSON", max(benchmark.job_count // 20, 1)),
    "dump": lambda benchmark: measure_format(benchmark, "dump", "SQL dump", benchmark.job_count),
    "startup": measure_startup,
    "stall": measure_stalls,
    "shapes": measure_shapes,
}


def parse_options() -> argparse.Namespace:
    row_names = list(MEASURE_FUNCTIONS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1_000_000, help="job count; the large inputs have ten times more")
    parser.add_argument("--rows", nargs="+", choices=row_names, default=row_names, metavar="ROW",
                        help=", ".join(row_names))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--build", type=Path, default=SCRIPT_DIRECTORY.parents[1] / "build/release",
                        help="a configured build directory")
    parser.add_argument("--data", type=Path, help="a directory in which generated inputs are kept and reused")
    options = parser.parse_args()
    if options.jobs < 100:
        parser.error(f"--jobs is {options.jobs}; the minimum is 100")
    if options.repeats < 1:
        parser.error(f"--repeats is {options.repeats}; the minimum is 1")
    return options


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="corehours-bench-") as temporary_directory:
        os.environ["XDG_CONFIG_HOME"] = temporary_directory  # isolates the user's settings and recent files
        data_directory = (options.data or Path(temporary_directory)).resolve()
        benchmark = Benchmark(options.build.resolve(), data_directory, options.jobs, options.repeats)
        try:
            run_command(["cmake", "--build", benchmark.build_directory, "--target", "corehours", "corehours_bench"])
            data_directory.mkdir(parents=True, exist_ok=True)
            print(f"Medians of {benchmark.repeat_count} on {os.cpu_count()} cores; memory is the peak resident size.\n")
            print("| Work | Corehours | Baseline | Outcome | Goal | Met |\n|---|---|---|---|---|---|")
            for name in options.rows:
                try:
                    MEASURE_FUNCTIONS[name](benchmark)
                except MissingProgramError as error:
                    print(f"| {name} | not run: {error} | | | | |")
        except BenchmarkError as error:
            print(error, file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
