"""Runs the engine over the slabs of a batch, and gathers its columns."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ._core import call
from ._records import Records

if TYPE_CHECKING:
    import pandas as pd

QUIET_SECONDS = 2.0


@contextmanager
def _progress_bar(total: int, wanted: bool | None) -> Iterator[Callable[[int], None] | None]:
    """Gives a function to call with the number of records done, or None for no bar."""
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not (watched if wanted is None else wanted):
        yield None
        return
    due = time.monotonic() + (0 if wanted else QUIET_SECONDS)
    bar = None

    def show(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif time.monotonic() >= due:
            from tqdm import tqdm

            bar = tqdm(total=total, initial=done, unit=" records", leave=bool(wanted))

    try:
        show(0)
        yield show
    finally:
        if bar is not None:
            bar.close()


class TextColumn:
    """Each distinct text once, with a number for each row."""

    def __init__(self, rows: int) -> None:
        self.numbers: dict[str, int] = {}
        self.codes = np.empty(rows, np.int32)

    def __setitem__(self, rows: slice, part: dict[str, Any]) -> None:
        own = [self.numbers.setdefault(label, len(self.numbers)) for label in part["labels"]]
        self.codes[rows] = np.array(own, np.int32)[part["codes"].astype(int)]

    def to_numpy(self) -> Any:
        return np.array(list(self.numbers), object)[self.codes]

    def to_pandas(self) -> Any:
        import pandas as pd

        return pd.Series(list(self.numbers), dtype="str").array.take(self.codes)


@dataclass(frozen=True)
class Job:
    """All of a call to ``fit_many`` but the records. It is what Dask sends to its workers."""

    arguments: dict[str, Any]
    weighted: bool
    progress: bool | None

    def for_dask(self) -> Job:
        """Dask runs a task on each core already, and reports progress itself."""
        return replace(self, arguments=self.arguments | {"one_thread": True}, progress=False)

    def columns(self, records: Records) -> dict[str, Any]:
        """Arrays and TextColumns, in order."""
        count, done = records.count, 0
        names = call("fit_many", records=[], **self.arguments)
        columns: dict[str, Any] = {
            name: TextColumn(count) if isinstance(x, dict) else np.empty(count)
            for name, x in names.items()
        }
        with _progress_bar(count, self.progress) as show:
            watch = show and (lambda more: show(done + more))
            for slab in records.slabs:
                part = call("fit_many", watch, **slab, **self.arguments)
                if len(part) > len(columns):
                    columns = {
                        name: columns[name] if name in columns else _unreached(name, columns)
                        for name in part
                    }
                rows = slice(done, done := done + len(part["nobs"]))
                for name, column in columns.items():
                    column[rows] = part[name] if name in part else _unreached(name, part)
                if show:
                    show(done)
        for name in ["n_missing"] if self.weighted else ["n_missing", "nobs"]:
            if np.all(columns[name] == np.floor(columns[name])) and np.all(columns[name] < 2**53):
                columns[name] = columns[name].astype(np.int64)
        return columns

    def table(self, records: Records) -> pd.DataFrame:
        import pandas as pd

        columns = {
            name: x.to_pandas() if isinstance(x, TextColumn) else x
            for name, x in self.columns(records).items()
        }
        return pd.DataFrame(columns, index=records.index, copy=False)


def _unreached(name: str, columns: dict[str, Any]) -> Any:
    """The column of a class that only the records of another slab reach."""
    no_value = np.isnan(columns["log_likelihood"]) | name.startswith("se_")
    return np.where(no_value, np.nan, 0.0)


def check_same_columns(found: Any, expected: Any) -> None:
    if list(found) != list(expected):
        raise ValueError(
            "this model's parameters depend on the data, so Dask cannot know them in advance;"
            " compute the data first"
        )
