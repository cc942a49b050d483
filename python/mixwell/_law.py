"""What laws of one and of several variables have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from ._arrays import Doubles, Seed, Text, count, seed_value
from ._core import Handle, Out, call

if TYPE_CHECKING:
    from ._observations import Data
    from .plot import Options


MOST_DRAWN = 2**32  # numbers, which would take 32 GiB


def draw_count(n: int, width: int = 1) -> int:
    if (n := count(n, "n")) * width > MOST_DRAWN:
        raise ValueError(f"one call draws at most {MOST_DRAWN} numbers; use several seeds for more")
    return n


class Law:
    """An immutable handle to a law in the engine. Its JSON is its identity."""

    __slots__ = ("__weakref__", "_for_engine", "family")
    _for_engine: Handle
    _operations = ""  # the prefix of the engine's operations on this kind of law
    family: str
    """The name of the family or the kind of composite."""

    def _call(self, operation: str, **arguments: Any) -> Any:
        return call(self._operations + operation, distribution=self._for_engine, **arguments)

    def _draw(self, n: int, seed: Seed, *shape: int, **outputs: Out) -> Doubles:
        out = np.empty((draw_count(n, *shape), *shape))
        self._call("random", n=len(out), seed=seed_value(seed), out=Out(out), **outputs)
        return out

    def _draw_with_labels(self, n: int, seed: Seed, *shape: int) -> tuple[Doubles, Any]:
        classes = np.empty(draw_count(n, *shape))
        out = self._draw(n, seed, *shape, labels=Out(classes))
        return out, classes.astype(np.int64)

    @property
    def parameters(self) -> dict[str, float]:
        """The parameters by name. Those of a composite's parts end in _1, _2 and so on."""
        return dict(self._call("parameters"))

    def summary(self) -> str:
        """A table of moments, quartiles and other measures, with any components."""
        return Text(self._call("summary"))

    def plot(
        self,
        kind: str = "density",
        ax: Any = None,
        data: Data | None = None,
        **options: Unpack[Options],
    ) -> Any:
        """Draws this distribution with matplotlib, and returns the axes.

        Args:
            kind: "density" (or the mass, with a mixture's weighted components), "cdf", "sf",
                "hazard", "frequency" or "all"; with data also "qq" and "pp". For several
                variables, "density" or "cdf" as contours, "marginals", "scatter" or "conditional".
            ax: The axes to draw on, or a list of them for several panels.
            data: Observations to show with it.
            options: See ``mixwell.plot.Options``.
        """
        from .plot import overlay

        return overlay(self, kind, ax, data, **options)

    def to_json(self) -> str:
        """Text from which ``from_json`` rebuilds exactly this distribution."""
        return str(call("to_json", distribution=self._for_engine))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Law):
            return NotImplemented
        return self is other or self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        from . import from_json

        return from_json, (self.to_json(),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a distribution is immutable; make a new one")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def _repr_html_(self) -> str:
        from ._display import law_html

        return law_html(self)

    def __repr__(self) -> str:
        return str(self._call("title"))
