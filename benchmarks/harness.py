"""Timing beside a peer, one thread on each side, with the answers checked."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np


@dataclass
class Row:
    """Seconds for the same work by mixwell and by the fastest peer."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    check: str = ""

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def __str__(self) -> str:
        target = f"{self.target:g}x" if self.target else ""
        cells = [self.work, self.peer, duration(self.theirs), duration(self.ours)]
        ratio = f"{float(f'{self.ratio:.3g}'):g}x"
        return f"| {' | '.join(cells)} | {ratio} | {target} | {self.check} |"


HEADER = "| Work | Peer | Peer's time | mixwell | Ratio | Target | Check |\n" + "|---" * 7 + "|"


def duration(seconds: float) -> str:
    unit, size = next(
        u for u in [("s", 1), ("ms", 1e-3), ("us", 1e-6), ("ns", 0)] if seconds >= u[1]
    )
    return f"{seconds / (size or 1e-9):.3g} {unit}"


def timed(work: Callable[[], Any], budget: float = 1.0) -> tuple[float, Any]:
    """The best time of as many runs as fit the budget, and the last result."""
    best, deadline = np.inf, time.perf_counter() + budget
    for _ in range(50):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best, result


def agreement(ours, theirs, tolerance: float, floor: float = 0) -> str:
    """Fails unless the values agree, relative to their size or to `floor` if that is larger."""
    error = np.max(np.abs(ours - theirs) / np.maximum(np.abs(theirs), max(floor, 1e-300)))
    assert error <= tolerance, f"the answers differ by {error:.1e}"
    return f"agree to {error:.0e}"


def in_r(peer: str, records: np.ndarray, *arguments: object) -> tuple[float, np.ndarray]:
    """Runs a function of peers.R on each row; gives the seconds per row and the results."""
    with tempfile.TemporaryDirectory() as folder:
        data, results = Path(folder, "data"), Path(folder, "results")
        np.ascontiguousarray(records, dtype=float).tofile(data)
        script = Path(__file__).with_name("peers.R")
        command = ["Rscript", script, peer, data, len(records), results, *arguments]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        values = np.fromfile(results)
    values[np.isnan(values)] = np.nan  # R's NA is a signalling NaN
    return values[0] / len(records), values[1:].reshape(len(records), -1)
