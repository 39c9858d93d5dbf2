# SPDX-License-Identifier: GPL-3.0-or-later
"""Generates worst-case sacct exports of any size, to check that run time grows linearly with the input."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

FIELDS = ["JobID", "JobName", "User", "State", "Submit", "Start", "End", "Elapsed", "AllocCPUS", "NodeList", "TotalCPU"]
BASE_TIMESTAMP = 1_767_225_600  # 2026-01-01T00:00:00Z
SECONDS_PER_DAY = 86_400
SECONDS_PER_YEAR = 365 * SECONDS_PER_DAY
Row = list[str]


def format_timestamp(offset: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(BASE_TIMESTAMP + offset))


def make_row(
    job_id: int | str, start_offset: int, duration: int, name: str = "fit", node_list: str = "n0001", user: str = "ada"
) -> Row:
    """`start_offset` is in seconds after BASE_TIMESTAMP, and `duration` is in seconds."""
    start, end = format_timestamp(start_offset), format_timestamp(start_offset + duration)
    elapsed = f"{duration // SECONDS_PER_DAY}-" + time.strftime("%H:%M:%S", time.gmtime(duration))
    return [str(job_id), name, user, "COMPLETED", start, start, end, elapsed, "1000", node_list, "01:00:00"]


def write_parsable(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w") as file:
        file.write("|".join(FIELDS) + "\n")
        file.writelines("|".join(cells) + "\n" for cells in rows)


def generate_job_starts(job_count: int) -> Iterator[tuple[int, int]]:
    """Yields job ids with start offsets that are evenly spaced over a year."""
    return ((index + 1, index * SECONDS_PER_YEAR // job_count) for index in range(job_count))


def write_fixed_width(path: Path, job_count: int) -> None:
    widths = [12, 10, 9, 10, 19, 19, 19, 12, 10, 15, 10]
    header_rows = [FIELDS, ["-" * width for width in widths]]
    job_rows = (make_row(job_id, start, 3600) for job_id, start in generate_job_starts(job_count))
    with path.open("w") as file:
        for cells in chain(header_rows, job_rows):
            file.write("".join(f"{cell:>{width}} " for cell, width in zip(cells, widths)) + "\n")


def write_daily_exports(directory: Path, day_count: int) -> None:
    """Each job lasts one day, so it appears in two files."""
    jobs_per_day = 1250
    directory.mkdir()
    for day in range(day_count):
        indexes = range(max(day - 1, 0) * jobs_per_day, (day + 1) * jobs_per_day)
        rows = (make_row(index + 1, index * SECONDS_PER_DAY // jobs_per_day, SECONDS_PER_DAY) for index in indexes)
        write_parsable(directory / f"{day:03}.txt", rows)


def write_distinct_names(path: Path, job_count: int) -> None:
    # Grouping by application would strip a numeric suffix.
    digits_to_letters = str.maketrans("0123456789", "ghjklmnpqr")
    rows = (
        make_row(job_id, start, 600, name=str(job_id * 7919).translate(digits_to_letters))
        for job_id, start in generate_job_starts(job_count)
    )
    write_parsable(path, rows)


def write_many_nodes(path: Path, node_count: int) -> None:
    rows = (
        make_row(job_id, start, 3600, node_list=f"n{job_id * 7919 % node_count:04}")
        for job_id, start in generate_job_starts(200 * node_count)
    )
    write_parsable(path, rows)


def write_wide_and_long(path: Path, job_count: int) -> None:
    rows = (
        make_row(job_id, start, 100 * SECONDS_PER_DAY, node_list=f"n[{job_id % 4000:04}-{job_id % 4000 + 999:04}]")
        for job_id, start in generate_job_starts(job_count)
    )
    write_parsable(path, rows)


def write_many_steps(path: Path, step_count: int) -> None:
    step_rows = (make_row(f"1.{step}", step, 1, user="") for step in range(step_count))
    write_parsable(path, chain([make_row(1, 0, step_count)], step_rows))


@dataclass(frozen=True)
class InputShape:
    title: str
    default_size: int
    write_input: Callable[[Path, int], None]
    arguments: str


INPUT_SHAPES = [
    InputShape("{:,} jobs in fixed width", 1_000_000, write_fixed_width, "table --measures cpu_hours"),
    InputShape("{:,} overlapping daily exports", 365, write_daily_exports, "table --measures cpu_hours"),
    InputShape("{:,} distinct job names", 1_000_000, write_distinct_names,
               "table --by application --measures cpu_hours"),
    InputShape("{:,} nodes with 200 jobs each", 5000, write_many_nodes,
               "chart --chart node-heat-map -o {directory}/map.png"),
    InputShape("{:,} jobs of 1,000 nodes and 100 days", 20_000, write_wide_and_long,
               "table --by node,month --measures cpu_hours"),
    InputShape("A job with {:,} steps", 100_000, write_many_steps, "seff"),
]
