"""Batches along a dimension of an xarray object, lazily if it is chunked."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
import xarray as xr

from ._batch_run import Job, TextColumn, check_same_columns
from ._records import Columns, from_array


def _variables(data: Any, columns: Columns, dim: Hashable) -> dict[str, Any]:
    variables = {}
    for role, given in columns.items():
        if role == "values" and isinstance(data, xr.DataArray):
            if given is not None:
                raise ValueError("column names a variable of a Dataset; a DataArray needs only dim")
            given = data
        elif not isinstance(given, xr.DataArray):
            known = list(data.variables if isinstance(data, xr.Dataset) else data.coords)
            if not isinstance(given, Hashable) or given not in known:
                role = role.replace("values", "column")
                raise ValueError(f"{role} must be a DataArray or one of the variables {known}")
            given = data[given]
        variables[role] = given
    values = variables["values"]
    if dim not in values.dims:
        raise ValueError(f"dim must name the dimension along which records lie: {values.dims}")
    for role, array in variables.items():
        if not set(array.dims) <= set(values.dims):
            raise ValueError(f"{role} has dimensions {array.dims}, but the data {values.dims}")
        if dim not in array.dims:
            variables[role] = array.expand_dims({dim: values.sizes[dim]})
    return variables


def _fit_block(*arrays: Any, job: Job, roles: list[str], names: Any = None) -> dict[str, Any]:
    shape = arrays[0].shape[:-1]
    columns = job.columns(from_array({r: x[None] for r, x in zip(roles, arrays, strict=True)}))
    if names:
        check_same_columns(columns, names)
    return {
        name: (x.to_numpy() if isinstance(x, TextColumn) else x).reshape(shape)
        for name, x in columns.items()
    }


def _fit_chunk(*arrays: Any, **options: Any) -> tuple[Any, ...]:
    return tuple(_fit_block(*arrays, **options).values())


def _with_whole_records(array: Any, dim: Hashable) -> Any:
    if not array.chunks or len(array.chunksizes[dim]) == 1:
        return array
    # As many chunks as before, and no larger, so that neither parallelism nor memory suffers.
    limit = max(int(np.prod(array.data.chunksize)) * array.dtype.itemsize, 1)
    axes = {axis: -1 if name == dim else "auto" for axis, name in enumerate(array.dims)}
    return array.copy(data=array.data.rechunk(axes, block_size_limit=limit))


def fit_along(job: Job, data: Any, columns: Columns, dim: Hashable) -> xr.Dataset:
    variables = _variables(data, columns, dim)
    arrays = [
        _with_whole_records(x, dim) for x in xr.align(*variables.values(), join="exact", copy=False)
    ]
    options: dict[str, Any] = {"roles": list(variables)}
    if any(array.chunks for array in arrays):
        template = _fit_block(np.empty((0, 0)), job=job.for_dask(), roles=["values"])
        results = xr.apply_ufunc(
            _fit_chunk,
            *arrays,
            input_core_dims=[[dim]] * len(arrays),
            output_core_dims=[[]] * len(template),
            kwargs=options | {"job": job.for_dask(), "names": list(template)},
            dask="parallelized",
            dask_gufunc_kwargs={"meta": tuple(template.values()), "allow_rechunk": True},
            keep_attrs=False,
        )
        found = {name: x.variable for name, x in zip(template, results, strict=True)}
    else:
        dims = [name for name in arrays[0].dims if name != dim]
        blocks = [x.variable.set_dims([*dims, dim]).to_numpy() for x in arrays]
        found = {name: (dims, x) for name, x in _fit_block(*blocks, job=job, **options).items()}
    coords = {name: x.variable for name, x in arrays[0].coords.items() if dim not in x.dims}
    taken = {*coords, *arrays[0].dims} - {dim}  # "model" and "location" are common dimensions
    kept = arrays[0].drop_vars(set(arrays[0].coords) - set(coords)).coords
    return xr.Dataset({f"fit_{n}" if n in taken else n: x for n, x in found.items()}, kept)
