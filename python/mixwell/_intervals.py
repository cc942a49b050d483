"""Confidence intervals, which also say how they were made."""

from __future__ import annotations

from typing import Any, Self


class _Provenance:
    method: str
    """The method used: "delta", "profile" or "bootstrap"."""
    replicates: int
    failed: int
    """Bootstrap replicates whose fit failed, and that were left out."""

    def _made_by(self, found: dict[str, Any]) -> Self:
        self.method, self.replicates, self.failed = (
            found["method"],
            found["replicates"],
            found["failed"],
        )
        return self

    def _note(self) -> str:
        return f"  # {self.failed} of {self.replicates} replicates failed" if self.failed else ""


class ParameterIntervals(dict[str, tuple[float, float]], _Provenance):
    """The lower and the upper end for each parameter."""

    def __repr__(self) -> str:
        return super().__repr__() + self._note()


class QuantileInterval(tuple[Any, Any], _Provenance):
    """The lower and the upper end, each with the shape of ``p``."""

    @property
    def lower(self) -> Any:
        return self[0]

    @property
    def upper(self) -> Any:
        return self[1]

    def __repr__(self) -> str:
        return super().__repr__() + self._note()
