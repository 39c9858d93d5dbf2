# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the benchmark's processes: timed commands with their peak memory, and a private MariaDB server."""

from __future__ import annotations

import contextlib
import os
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]


class BenchmarkError(Exception):
    """A process failed, or two results differ."""


class MissingProgramError(Exception):
    """The executable of a baseline is not installed."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mebibytes: float
    output: str


def find_program(name: str, package: str) -> str:
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        raise MissingProgramError(f"{name} is not on PATH; install {package}")
    return path


def run_command(
    command: Command, *, input_text: str = "", env: Mapping[str, str] | None = None, output_path: Path | None = None
) -> Measurement:
    """Runs and times `command`. Writes its standard output to `output_path` if given, and otherwise returns it."""
    arguments = [str(argument) for argument in command]
    with (
        tempfile.TemporaryFile("w+") as stdin,
        tempfile.TemporaryFile("w+") as stderr,
        output_path.open("w") if output_path else tempfile.TemporaryFile("w+") as stdout,
    ):
        stdin.write(input_text)
        stdin.seek(0)
        environment = {**os.environ, **(env or {})}
        start_time = time.perf_counter()
        process = subprocess.Popen(arguments, stdin=stdin, stdout=stdout, stderr=stderr, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start_time
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            stderr.seek(0)
            raise BenchmarkError(f"{' '.join(arguments)} exited with status {process.returncode}:\n{stderr.read()}")
        if output_path:
            return Measurement(seconds, usage.ru_maxrss / 1024, "")
        stdout.seek(0)
        return Measurement(seconds, usage.ru_maxrss / 1024, stdout.read())


def measure_interleaved(repeat_count: int, *functions: Callable[[], Measurement]) -> list[Measurement]:
    """Calls `functions` alternately, `repeat_count` times after a warm-up round.

    Returns the median time and the maximum peak memory of each function.
    """
    rounds = [[function() for function in functions] for _ in range(repeat_count + 1)][1:]
    return [
        Measurement(
            statistics.median(sample.seconds for sample in samples),
            max(sample.peak_mebibytes for sample in samples),
            samples[0].output,
        )
        for samples in zip(*rounds)
    ]


@dataclass(frozen=True)
class MariadbServer:
    port: int
    client_command: Command


@contextlib.contextmanager
def start_mariadb_server(parent_directory: Path, password: str) -> Iterator[MariadbServer]:
    """Starts a server on loopback with an empty database `bench`, owned by the user `bench`."""
    server_path, client_path = find_program("mariadbd", "mariadb-server"), find_program("mariadb", "mariadb-client")
    with socket.socket() as port_socket:
        port_socket.bind(("127.0.0.1", 0))
        port = int(port_socket.getsockname()[1])
    with (
        tempfile.TemporaryDirectory(dir=parent_directory) as data_directory,
        tempfile.TemporaryDirectory() as runtime_directory,
    ):
        options = ["--no-defaults", f"--datadir={data_directory}", *(["--user=root"] if os.geteuid() == 0 else [])]
        run_command([find_program("mariadb-install-db", "mariadb-server"), *options, "--skip-test-db"])
        init_path = Path(runtime_directory, "init.sql")
        init_path.write_text(
            f"CREATE DATABASE bench;\nGRANT ALL ON bench.* TO bench@'127.0.0.1' IDENTIFIED BY '{password}';\n"
        )
        options += [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={runtime_directory}/socket"]
        options += ["--skip-name-resolve", "--innodb-buffer-pool-size=4G", "--innodb-flush-log-at-trx-commit=0"]
        options += ["--innodb-log-file-size=1G", f"--init-file={init_path}"]
        server = MariadbServer(port, [client_path, "--no-defaults", "-h127.0.0.1", f"-P{port}", "-ubench", "bench"])
        with subprocess.Popen([server_path, *options], stderr=subprocess.DEVNULL) as process:
            try:
                wait_until_ready(server, password)
                yield server
            finally:
                process.kill()


def wait_until_ready(server: MariadbServer, password: str, timeout_seconds: int = 60) -> None:
    deadline = time.monotonic() + timeout_seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(BenchmarkError):
            run_command(server.client_command, input_text="SELECT 1", env={"MYSQL_PWD": password})
            return
        time.sleep(0.2)
    raise BenchmarkError(f"MariaDB accepted no connection on port {server.port} within {timeout_seconds} s")
