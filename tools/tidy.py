"""Runs clang-tidy on every C++ source, and on the kernels at one vector width."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build/python"
TIDY = Path(sys.executable).with_name("clang-tidy")


def flags_of(entry: dict) -> list[str]:
    """The definitions and folders alone: the other flags may be another compiler's."""
    words = shlex.split(entry["command"])
    kept = [word for word in words if word.startswith(("-D", "-I", "-std", "-mavx"))]
    return kept + [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]


def jobs() -> list[tuple[Path, list[str]]]:
    """Joins the sources of each folder into one unit, so that their headers are parsed once."""
    groups: dict[tuple[Path, bool], list[dict]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source, command = Path(entry["file"]), entry["command"]
        if source.suffix == ".cpp" and "MIXWELL_ISA=avx" not in command:
            groups.setdefault((source.parent, source.name == "libm.cpp"), []).append(entry)
    units = []
    for number, entries in enumerate(groups.values()):
        unit = BUILD / f"tidy_{number}.cpp"
        unit.write_text("".join(f'#include "{entry["file"]}"  // NOLINT\n' for entry in entries))
        units.append((unit, list(dict.fromkeys(f for entry in entries for f in flags_of(entry)))))
    return units


def check(job: tuple[Path, list[str]]) -> int:
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", job[0], "--", *job[1]]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    print(result.stdout, end="", flush=True)
    return result.returncode


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(any(list(pool.map(check, jobs()))))
