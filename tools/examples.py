"""Runs the code in a page of the manual, for the tests and for the built manual.

`python -m tools.examples` redraws the README's picture.
"""

import contextlib
import io
import re
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt

import mixwell as mw

matplotlib.use("agg")


@dataclass
class Result:
    """What one block printed and drew, and where in the page it ends."""

    end: int
    printed: str
    pictures: list[bytes]


def blocks(page: str, language: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"^```{language}\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)


def take_pictures() -> list[bytes]:
    pictures = []
    for number in plt.get_fignums():
        plt.figure(number).savefig(png := io.BytesIO(), dpi=110, bbox_inches="tight")
        pictures.append(png.getvalue())
    plt.close("all")
    return pictures


def run_python(page: str, name: str) -> list[Result]:
    """Runs the blocks in order, in one namespace and in a folder of their own."""
    names, results = {"mw": mw, "__name__": "__main__"}, []
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")  # plt.show()
        for block in blocks(page, "python"):
            lines_before = "\n" * page.count("\n", 0, block.start(1))  # for tracebacks
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile(lines_before + block[1], name, "exec"), names)
            results.append(Result(block.end(), printed.getvalue(), take_pictures()))
    return results


if __name__ == "__main__":
    readme = Path(__file__).parents[1] / "README.md"
    [picture] = run_python(readme.read_text("utf-8"), readme.name)[0].pictures
    readme.with_name("docs").joinpath("first-fit.png").write_bytes(picture)
