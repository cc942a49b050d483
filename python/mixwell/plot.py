"""Pictures of data, distributions and fits. They need matplotlib: ``pip install matplotlib``.

Each function draws on ``ax``, or on a new figure, and returns the axes. All take the ``Options``.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, Unpack

from ._arrays import Seed, doubles, is_pandas, seed_value, vector
from ._cases import cases, has_several_columns
from ._core import call
from ._fit import Fit
from ._law import Law
from ._observations import Data, as_data
from ._render import next_series, render, split_style

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = [
    "Options",
    "by_component",
    "chart",
    "conditional",
    "histogram",
    "overlay",
    "qq",
    "scatter",
]


Subjects: TypeAlias = "Law | Fit | Iterable[Law | Fit] | Mapping[str, Law | Fit] | None"


class Options(TypedDict, total=False):
    """The keywords that every plot takes."""

    name: str
    """The variable's name on its axis; by default that of a pandas Series."""
    title: str
    label: str
    """Of a lone distribution or fit, in the legend."""
    limits: tuple[float, float]
    """Of the horizontal axis."""
    log: bool
    """Puts the variable on a logarithmic axis. A density is then per decade."""
    bins: int | ArrayLike
    """Their number, or their edges."""
    components: bool
    """Whether the density of a lone mixture shows its weighted components, as by default."""
    classes: ArrayLike
    """The component of each value of the data, from 0, by which a histogram is split."""
    level: float
    """Of bands and intervals: 0.95 by default, and 0 for none."""
    method: str
    """Of a frequency curve's interval, as in ``Fit.quantile_interval``."""
    replicates: int
    """Of its bootstrap: 199 by default."""
    seed: Seed
    """Of that bootstrap, and of ``draws``: 0 by default."""
    variables: Iterable[int | str] | int | str
    """Which of several variables to show, by position or name."""
    given: Mapping[Any, float]
    """The values on which a "conditional" plot conditions."""
    draws: int
    """How many draws to set beside the data, in a plot of two variables."""
    contours: ArrayLike
    """The probabilities that contours of a density enclose, or at which those of a cdf run."""
    color: Any
    """With ``linestyle`` and ``linewidth``, matplotlib's style for the law's own line."""
    linestyle: Any
    linewidth: float


def _labelled(subjects: Subjects, label: str | None) -> list[tuple[str | None, Law | Fit]]:
    pairs: list[tuple[str | None, Any]]
    if isinstance(subjects, Mapping):
        pairs = [(str(name), subject) for name, subject in subjects.items()]
    elif isinstance(subjects, Iterable):
        pairs = [(None, subject) for subject in subjects]
    else:
        pairs = [] if subjects is None else [(label, subjects)]
    for _, subject in pairs:
        if not isinstance(subject, Law | Fit):
            raise TypeError(f"expected a distribution or a fit, not a {type(subject).__name__}")
    return pairs


def _for_engine(options: dict[str, Any]) -> dict[str, Any]:
    options = {name: value for name, value in options.items() if value is not None}
    for name in options.keys() & {"limits", "classes", "contours"}:
        options[name] = vector(options[name], name)
    if "bins" in options and doubles(options["bins"], "bins").ndim > 0:
        options["bins"] = vector(options["bins"], "bins")
    if "seed" in options:
        options["seed"] = seed_value(options["seed"])
    if (variables := options.get("variables")) is not None:
        alone = isinstance(variables, str) or not isinstance(variables, Iterable)
        options["variables"] = [variables] if alone else list(variables)
    if (given := options.get("given")) is not None:
        if not hasattr(given, "keys"):
            raise TypeError("given must be a dict from variables to their values")
        known = dict(given)
        options["given"] = {"variables": list(known), "values": vector([*known.values()], "given")}
    return options


def chart(
    subjects: Subjects = None, kind: str = "density", data: Data | None = None, **options: Any
) -> dict[str, Any]:
    """The numbers behind ``overlay``, as plain data for any plotting library. Needs none."""
    pairs = _labelled(subjects, options.pop("label", None))
    if data is not None and is_pandas(data, "Series") and isinstance(data.name, str):  # type: ignore[union-attr]
        options.setdefault("name", data.name)  # type: ignore[union-attr]
    laws = [subject.distribution if isinstance(subject, Fit) else subject for _, subject in pairs]
    rows: Any = None
    if data is not None:
        several = hasattr(laws[0], "marginal") if laws else has_several_columns(data)
        rows = cases(data, names=laws[0].names if laws else None) if several else as_data(data)  # type: ignore[union-attr]
    described = [
        {"fit" if isinstance(subject, Fit) else "distribution": subject, "label": label}
        for label, subject in pairs
    ]
    return dict(
        call("chart", subjects=described, kind=kind, data=rows, options=_for_engine(options))
    )


def overlay(
    subjects: Subjects,
    kind: str = "density",
    ax: Any = None,
    data: Data | None = None,
    **options: Unpack[Options],
) -> Any:
    """Distributions and fits on common axes, over the fits' data.

    Args:
        subjects: A list of them, or a dict from the labels for the legend.
        kind: As for ``Fit.plot``.
        ax: The axes to draw on, or a list of them for several panels.
        data: Take the place of the fits' own data.
    """
    style, rest = split_style(options)
    return render(chart(subjects, kind, data, first_series=next_series(ax), **rest), ax, style)


def histogram(data: Data, ax: Any = None, **options: Unpack[Options]) -> Any:
    """A histogram on the scale of a density, which allows for weights, censoring and rounding."""
    return overlay(
        None, "marginals" if has_several_columns(data) else "density", ax, data, **options
    )


def qq(
    data: Data, distribution: Law | Fit | None = None, ax: Any = None, **options: Unpack[Options]
) -> Any:
    """A Q-Q plot with a pointwise band; by default a normal one, about the quartiles' line."""
    return overlay(distribution, "qq", ax, data, **options)


def by_component(
    data: Data,
    classes: ArrayLike,
    mixture: Law | Fit | None = None,
    ax: Any = None,
    **options: Any,
) -> Any:
    """A histogram stacked by component, as from ``mixture.random(n, seed, labels=True)``."""
    return overlay(mixture, "density", ax, data, classes=classes, **options)


def scatter(
    data: Data, distribution: Law | Fit | None = None, ax: Any = None, **options: Unpack[Options]
) -> Any:
    """Two variables against each other. The option ``draws`` adds some from a distribution."""
    if not has_several_columns(data):
        raise ValueError(
            "a scatter plot needs data with a column for each of two or more variables"
        )
    return overlay(distribution, "scatter", ax, data, **options)


def conditional(
    joint: Law | Fit, given: Mapping[Any, float], ax: Any = None, **options: Any
) -> Any:
    """The density of each other variable when some are given, against its marginal density."""
    return overlay(joint, "conditional", ax, given=given, **options)
