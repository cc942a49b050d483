"""Choosing among models."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from ._arrays import Seed, count, seed_value
from ._cases import has_several_columns
from ._core import call
from ._fit import Fit, checked_model
from ._model import Model, listed
from ._observations import Data, kept_data
from ._render import render, split_style
from .plot import overlay

if TYPE_CHECKING:
    import pandas as pd

    from .plot import Options


@dataclass(frozen=True, eq=False)
class Ranking:
    """The result of ``compare``."""

    table: pd.DataFrame
    """A row for each candidate: the best first, and those that failed last."""
    fits: list[Fit]
    """The fits of the rows that succeeded, in the same order."""

    @property
    def best(self) -> Fit:
        """The fit of the first row."""
        return self.fits[0]

    def plot(
        self,
        kind: str = "density",
        ax: Any = None,
        top: int | None = None,
        **options: Unpack[Options],
    ) -> Any:
        """Draws the best fits together with matplotlib, and returns the axes.

        Args:
            kind: As for ``Fit.plot``, or "ranking" for how far each criterion is from the best.
            ax: The axes to draw on, or a list of them for several panels.
            top: How many fits: by default 3, or 15 for "ranking".
            options: See ``mixwell.plot.Options``.
        """
        fits = self.fits[: (15 if kind == "ranking" else 3) if top is None else count(top, "top")]
        if not fits:
            raise ValueError("top must be at least 1")
        if kind != "ranking":
            return overlay(fits, kind, ax, **options)
        rows = self.table.sort_values("delta", kind="stable").head(len(fits))
        models, differences = list(rows["model"]), list(rows["delta"])
        style, rest = split_style(options)
        figure = call("ranking_chart", models=models, differences=differences, options=rest)
        return render(figure, ax, style)

    def _repr_html_(self) -> str:
        from ._display import ranking_html

        return ranking_html(self)

    def __repr__(self) -> str:
        return repr(self.table.drop(columns="message"))


def compare(
    data: Data,
    families: Iterable[str | Iterable[str]] | None = None,
    max_components: int = 2,
    criterion: str = "bic",
    kind: str | None = None,
) -> Ranking:
    """Fits families alone and in mixtures, and ranks them.

    Args:
        data: The sample. With several columns, ``families`` lists "MultivariateNormal", forms of
            its covariance such as "tied", families for all columns, or lists with one for each.
        families: Names to try alone and in every combination; an inner list is one given mixture.
            By default, the common families whose support covers the data.
        max_components: The size of the largest combination.
        criterion: "bic", "aic", "aicc", "bicc" or "icl".
        kind: "continuous" or "counts". Needed only for whole numbers whose least is from 0 to 9.
    """
    import pandas as pd

    if has_several_columns(data):
        from ._multivariate_fit import compare_multivariate

        return compare_multivariate(data, families, max_components, criterion, kind)
    data = kept_data(data)
    found = call(
        "compare",
        data=data,
        families=None if families is None else listed(families),
        max_components=max_components,
        criterion=criterion,
        kind=kind,
    )
    fits = [Fit(record | {"data": data}) for record in found["fits"]]
    return Ranking(pd.DataFrame(found["rows"]), fits)


def likelihood_ratio_test(
    fit: Fit, larger: Model | Fit | None = None, replicates: int = 199, seed: Seed = 0
) -> dict[str, Any]:
    """Tests a fit against a larger model, by a parametric bootstrap of twice the log ratio.

    Args:
        fit: The fit of the null model, such as K components.
        larger: The alternative; by default, one more copy of the fit's last component.
        replicates: The number of samples drawn from the null fit.
        seed: The same seed gives the same result.

    Returns:
        ``statistic``, ``p_value``, ``replicates``, and how many of those ``failed``.
    """
    if not isinstance(fit, Fit):
        raise TypeError("fit must be the result of fit_mle")
    model = larger.model if isinstance(larger, Fit) else larger and checked_model(larger)
    return dict(
        call(
            "likelihood_ratio_test",
            fit=fit,
            larger=model,
            replicates=replicates,
            seed=seed_value(seed),
        )
    )
