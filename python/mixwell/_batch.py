"""Fitting models to many records."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from ._arrays import Seed, is_from, is_pandas, seed_value, vector
from ._batch_run import Job
from ._fit import checked_model
from ._long_table import check_names, long_records
from ._model import Model, listed
from ._records import separate_records

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def fit_many(
    model: Model | Iterable[Model] | None,
    data: Any,
    column: Hashable | None = None,
    by: Hashable | list[Hashable] | None = None,
    quantiles: ArrayLike | None = None,
    *,
    return_periods: ArrayLike | None = None,
    level: float | None = None,
    method: str = "auto",
    replicates: int = 999,
    seed: Seed = 0,
    criterion: str = "bic",
    families: Iterable[str | Iterable[str]] | None = None,
    max_components: int | None = None,
    kind: str | None = None,
    weights: Any = None,
    right_censored: Any = None,
    left_censored: Any = None,
    dim: Hashable | None = None,
    progress: bool | None = None,
) -> Any:
    """Fits a model, or the best of several, to each of many records, over all threads.

    Args:
        model: One model; a list of candidates; or None for the candidates of ``compare``.
        data: A long pandas, Polars or Dask table with ``column`` and ``by``; a wide table with a
            record in each column; a 2-D array with a record in each row; a list or dict of series
            or Observations; or an xarray object with ``dim``.
        column: The column of values in a long table, or their variable in an xarray Dataset.
        by: In a long table, the column or columns that name the record.
        quantiles: Probabilities at which to add each fit's quantile, as columns such as ``q0.99``.
        return_periods: Periods for columns such as ``return_level_100``.
        level: Adds confidence intervals for both, such as ``q0.99_lower`` and ``q0.99_upper``.
        method: Of the intervals. With ``replicates`` and ``seed``, as for ``Fit.confint``.
        criterion: By which candidates are ranked: "bic", "aic", "aicc", "bicc" or "icl".
        families: If the model is None. With ``max_components`` and ``kind``, as for ``compare``.
        weights: Frequency weights: the name of a column or variable, or laid out like the data.
        right_censored: True where the real value exceeds the one given. Given as weights are.
        left_censored: True where it is at most the one given. Given as weights are.
        dim: The dimension of an xarray object along which each record lies.
        progress: Whether to show a bar. By default, for long runs in a terminal or notebook.

    Returns:
        A pandas DataFrame with a row for each record in input order, with the same bits as
        ``fit_mle`` gives for it; for xarray a Dataset, and for Dask a lazy result. Missing values
        are dropped and counted. A record that fails has NaN, a ``message``, and the ``status``
        "invalid_data", "degenerate" or "not_converged".
    """
    several = isinstance(model, Iterable) and not isinstance(model, str)
    arguments = {
        "model": [_described(m) for m in listed(model)] if several else _described(model),
        "quantiles": None if quantiles is None else vector(quantiles, "quantiles"),
        "return_periods": (
            None if return_periods is None else vector(return_periods, "return_periods")
        ),
        "level": level,
        "method": method,
        "replicates": replicates,
        "seed": seed_value(seed),
        "criterion": criterion,
        "families": None if families is None else listed(families),
        "max_components": max_components,
        "kind": kind,
    }
    job = Job(arguments, weights is not None, progress)
    given = {"weights": weights, "right_censored": right_censored, "left_censored": left_censored}
    extras = {role: x for role, x in given.items() if x is not None}

    if is_from("xarray", data, "DataArray") or is_from("xarray", data, "Dataset"):
        from ._batch_xarray import fit_along

        if by is not None:
            raise ValueError("by applies to a long table; for xarray, give dim")
        return fit_along(job, data, {"values": column} | extras, dim)
    if dim is not None:
        raise ValueError("dim applies only to an xarray DataArray or Dataset")
    if column is not None or by is not None or is_from("dask.dataframe", data, "DataFrame"):
        return _fit_long_table(job, data, {"values": column} | extras, by)
    if is_from("dask.array", data, "Array"):
        from ._batch_dask import fit_array

        return fit_array(job, {"values": data} | extras)
    if is_from("polars", data, "LazyFrame"):
        data = data.collect()
    return job.table(separate_records({"values": data} | extras))


def _described(model: Any) -> Any:
    """Without its data, which would travel to every Dask worker."""
    return None if model is None else checked_model(model)._for_engine


def _fit_long_table(job: Job, frame: Any, columns: dict[str, Any], by: Any) -> Any:
    by = [] if by is None else by if isinstance(by, list) else [by]
    if is_from("dask.dataframe", frame, "DataFrame"):
        from ._batch_dask import fit_frame

        return fit_frame(job, frame, columns, by)
    if is_from("polars", frame, "LazyFrame"):
        check_names(columns, by, frame.collect_schema().names())
        frame = frame.select(list(dict.fromkeys([*columns.values(), *by]))).collect()
    if not (is_pandas(frame, "DataFrame") or is_from("polars", frame, "DataFrame")):
        raise ValueError("column and by apply only to a pandas, Polars or Dask DataFrame")
    return job.table(long_records(frame, columns, by))
