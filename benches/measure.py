"""Runs a program on Linux and measures its cost, and prints and checks the benchmarks' results."""

import os
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    """What one process cost. Times are in seconds, and the engines are the process's children."""

    wall: float
    own_cpu: float
    engine_cpu: float
    peak_mb: float


def measure(*command: object, output: Path = Path(os.devnull)) -> Cost:
    """Runs `command` with its standard output in the file `output`, and raises if it fails."""
    with output.open("wb") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen([str(argument) for argument in command], stdout=stdout)
        # The process stays unreaped, so that its own times can be read apart from its children's.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        wall = time.perf_counter() - start
    own_cpu, engine_cpu = cpu_seconds(process.pid)

    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(wall, own_cpu, engine_cpu, peak_mb=usage.ru_maxrss / 1024)


def cpu_seconds(pid: int) -> tuple[float, float]:
    """Returns the CPU time of a process, and the CPU time of the children that it waited for."""
    # After the command's name, fields 11 to 14 are utime, stime, cutime and cstime: see proc(5).
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system, children_user, children_system = (
        int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15]
    )
    return user + system, children_user + children_system


def fastest(costs: Iterable[Cost]) -> Cost:
    """Returns the cost with the least wall time, which other load has disturbed the least."""
    return min(costs, key=lambda cost: cost.wall)


def show(label: str, figures: str) -> None:
    """Prints one line of results."""
    print(f"{label:<40}{figures}", flush=True)


def check_equal(subject: str, actual: object, expected: object) -> None:
    """Raises if two results differ, because the time of a wrong answer means nothing."""
    if actual != expected:
        raise AssertionError(f"{subject} differ:\n{actual}\n{expected}")
