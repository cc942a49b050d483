"""The explorer: one HTML page on which to try every family and pair against a sample."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from .._cases import has_several_columns
from .._core import call
from .._model import listed
from .._observations import Data, as_data


class Explorer:
    """The result of ``explore``. As the last value of a notebook cell, it shows itself."""

    html: str
    """The whole page, which needs no server and no network."""

    def __init__(self, html: str) -> None:
        self.html = html

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file."""
        with open(os.path.expanduser(path), "w", encoding="utf-8") as file:
            file.write(self.html)

    def _repr_html_(self) -> str:
        from ._page import framed

        return framed(self.html)

    def __repr__(self) -> str:
        return f"Explorer({len(self.html) / 1e6:.1f} MB; save(path) writes the page)"


def _label(data: Any) -> object:
    """The name of a Series, or of a table's only column."""
    return data.columns[0] if hasattr(type(data), "columns") else getattr(data, "name", None)


def explore(
    data: Data,
    families: Iterable[str | Iterable[str]] | None = None,
    kind: str | None = None,
    name: str | None = None,
    source: str | os.PathLike[str] | None = None,
    output: str | os.PathLike[str] | None = None,
) -> Explorer:
    """Fits families alone and in pairs, and makes an interactive page of the fits. Needs Bokeh.

    Args:
        data: One variable. Missing values are left out, and the page counts them.
        families: As for ``compare``.
        kind: As for ``compare``.
        name: The variable's name; by default a Series' own.
        source: Where the data came from, such as a file's name, to show under the title.
        output: A file to which to save the page at once.
    """
    from ._page import library, page

    if has_several_columns(data):
        raise ValueError("explore takes one variable; choose a column, or use compare for several")
    scripts = library()  # before the fits, in case it is missing
    content = call(
        "explore",
        data=as_data(data),
        families=None if families is None else listed(families),
        kind=kind,
    )
    label = _label(data) if name is None else name
    explorer = Explorer(page(content, "" if label is None else str(label), source, scripts))
    if output is not None:
        explorer.save(output)
    return explorer
