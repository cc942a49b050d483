"""Times mixwell beside its peers: `python benchmarks/run.py [group ...]`."""

import importlib
import os
import sys
from pathlib import Path

GROUPS = [
    "fits",
    "observations",
    "composites",
    "multivariate",
    "families",
    "front_end",
    "command_line",
    "reading",
    "plots",
]


def main() -> None:
    for library in ("MIXWELL", "OMP", "OPENBLAS", "MKL"):  # before any of them is loaded
        os.environ[f"{library}_NUM_THREADS"] = "1"
    sys.path.insert(1, str(Path(__file__).parents[1]))  # for the tests' example parameters
    from harness import HEADER

    import mixwell

    print(mixwell.engine_info(), "", HEADER, sep="\n")
    for group in sys.argv[1:] or GROUPS:
        for row in importlib.import_module(group).rows():
            print(row, flush=True)


if __name__ == "__main__":
    main()
