"""Compares mixwell with the tables: `python -m tests.reference.compare [Family ...] [--verbose]`.

A value may be off by a tolerance plus what a few roundings of its inputs would cause.
"""

import argparse
import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

TABLES = Path(__file__).parent / "tables"
FUNCTIONS = "pdf", "log_pdf", "cdf", "sf", "log_cdf", "log_sf"
TOLERANCE = {"body": 1e-13, "tails": 1e-10, "summary": 1e-10}
BODY = 1e-3  # the least probability in either tail
ROUNDING = 4 * 2.2e-16
SMALLEST = 1e-305  # smaller values are checked through their logarithms


@dataclass
class Check:
    parameters: list
    function: str
    argument: float | None
    got: float
    want: float | None  # None for a moment that does not exist
    region: str
    condition: float = 0
    floor: float = 0  # the error is relative to the larger of this and |want|

    @property
    def error(self):
        if self.want is None:
            return math.inf if math.isfinite(self.got) else 0
        if self.got == self.want:
            return 0
        size = max(abs(self.want), self.floor)
        if not (math.isfinite(self.got) and 0 < size < math.inf):
            return math.inf
        return abs(self.got - self.want) / size

    @property
    def allowance(self):
        return TOLERANCE[self.region] + ROUNDING * self.condition

    @property
    def failed(self):
        return self.error > self.allowance

    def __str__(self):
        argument = "" if self.argument is None else repr(self.argument)
        return (
            f"{self.parameters} {self.function}({argument}): got {self.got!r}, "
            f"want {self.want!r}, error {self.error:.1e}, allowed {self.allowance:.1e}"
        )


def load(name):
    return json.loads((TABLES / f"{name}.json").read_text(), parse_int=float)


def region(lower, upper):
    return "body" if min(lower, upper) >= BODY else "tails"


def evaluate(d, function, rows):
    """Pairs each row with the function's value at the row's first entry."""
    return zip(rows, getattr(d, function)(np.array([row[0] for row in rows])).tolist(), strict=True)


def point_checks(d, case):
    for i, function in enumerate(FUNCTIONS):
        floor = 1 if function == "log_pdf" else 0
        for (x, *row), got in evaluate(d, function, case["points"]):
            want, condition, where = row[i], row[i + len(FUNCTIONS)], region(*row[2:4])
            if abs(want) < SMALLEST and abs(got) < 2 * SMALLEST:
                got = want
            yield Check(case["parameters"], function, x, got, want, where, condition, floor)


def inverse_checks(d, case):
    for function in "quantile", "isf":
        for (p, want, condition), got in evaluate(d, function, case[function]):
            check = Check(case["parameters"], function, p, got, want, region(p, 1 - p), condition)
            if case["discrete"] and got != want:
                check.region = "body"  # the tails' tolerance would hide a large count off by one
            yield check


def summary_checks(d, case):
    wanted, moments = case["summary"], d.moments()
    found = {**moments, "variance": moments["sd"] * moments["sd"], "entropy": d.entropy()}
    floors = {"mean": math.sqrt(wanted.get("variance") or 0), "variance": 0}
    for name, want in wanted.items():
        got, floor = float(found[name]), floors.get(name, 1)
        yield Check(case["parameters"], name, None, got, want, "summary", floor=floor)


def compare(name):
    """Every check of one family."""
    import mixwell as mw  # not at the top, so that the generator runs without the engine

    checks = []
    for case in load(name):
        d = mw.Distribution(name, case["parameters"])
        checks += [*point_checks(d, case), *inverse_checks(d, case), *summary_checks(d, case)]
    return checks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*")
    parser.add_argument("--verbose", action="store_true", help="list the failing values")
    options = parser.parse_args()

    print("Worst relative error / max(1, condition number), and worst share of the allowance.\n")
    print("| Family | Body | Share | Tails | Share | Moments, entropy | Share | Failures |")
    print("|---" * 8 + "|")
    failures = []
    for name in options.families or sorted(path.stem for path in TABLES.glob("*.json")):
        checks, cells = compare(name), [name]
        for where in TOLERANCE:
            part = [check for check in checks if check.region == where]
            error = max((check.error / max(1, check.condition) for check in part), default=0)
            share = max((check.error / check.allowance for check in part), default=0)
            cells += [f"{error:.1e}", f"{share:.2g}"]
        failed = [f"{name} {check}" for check in checks if check.failed]
        print("|", " | ".join(cells), "|", len(failed), "|", flush=True)
        failures += failed
    if options.verbose:
        print("", *failures, sep="\n")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
