"""Checking that results have the same bits in another language or on another machine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._arrays import doubles
from ._core import call
from ._engine import engine_info
from ._fit import Fit
from ._law import Law

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike


def fingerprint(x: Fit | Law | ArrayLike) -> str:
    """The SHA-256 of the bits of a fit, a distribution or numbers. R gives the same text.

    Numbers count as doubles, row by row, whatever their type, shape or labels. All NaNs are alike.
    """
    if isinstance(x, Fit):
        return str(call("fingerprint", fit=x))
    if isinstance(x, Law):
        return str(call("fingerprint", distribution=x))
    if x is None:  # NumPy would take it for NaN
        raise ValueError("a fingerprint is of a fit, a distribution or numbers, not of None")
    name = "anything but a fit or a distribution"
    return str(call("fingerprint", values=doubles(x, name).reshape(-1)))


@dataclass(frozen=True, eq=False)
class SelfCheck:
    """The result of ``self_check``: true if every case gave the recorded bits."""

    table: pd.DataFrame
    """A row for each ``case``, with the fingerprints ``expected`` and ``found``."""
    isa: str
    threads: int

    @property
    def failed(self) -> list[str]:
        """The names of the cases that gave other bits."""
        return list(self.table["case"][self.table["expected"] != self.table["found"]])

    def __bool__(self) -> bool:
        return not self.failed

    def __repr__(self) -> str:
        cases = f"{len(self.table)} cases ({self.isa}, threads: {self.threads})"
        if self:
            return f"All {cases} give the recorded bits."
        return f"Of {cases}, these give other bits than recorded: {'; '.join(self.failed)}."


def self_check() -> SelfCheck:
    """Runs every family, composite, sampler and kind of fit, against this release's record."""
    import pandas as pd

    engine = engine_info()
    return SelfCheck(pd.DataFrame(call("self_check")), engine["isa"], engine["threads"])
