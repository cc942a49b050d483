"""Runs clang-tidy on every C++ source, and on the kernels at one vector width."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
TIDY = Path(sys.executable).with_name("clang-tidy")


def flags_of(entry: dict) -> list[str]:
    """The definitions and folders alone: the other flags may be another compiler's."""
    words = shlex.split(entry["command"])
    kept = [word for word in words if word.startswith(("-D", "-I", "-std"))]
    return kept + [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]


def findings(entries: list[dict]) -> str:
    """Checks sources as one unit, to read their headers once; in halves if their names clash."""
    flags = dict.fromkeys(flag for entry in entries for flag in flags_of(entry))
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{entry["file"]}"  // NOLINT\n' for entry in entries)
        unit.flush()
        command = [
            TIDY,
            "--quiet",
            f"--config-file={ROOT / '.clang-tidy'}",
            unit.name,
            "--",
            *flags,
        ]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if "clang-diagnostic-error" in result.stdout and (half := len(entries) // 2):
        return findings(entries[:half]) + findings(entries[half:])
    return result.stdout + result.stderr if result.returncode else ""


def main() -> None:
    folders = defaultdict(list)
    for entry in json.loads((ROOT / "build/python/compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.suffix == ".cpp" and "MIXWELL_ISA=avx" not in entry["command"]:
            folders[source.parent, source.name == "libm.cpp"].append(entry)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        ordered = [sorted(entries, key=lambda entry: entry["file"]) for entries in folders.values()]
        sys.exit("".join(pool.map(findings, ordered)) or None)


if __name__ == "__main__":
    main()
