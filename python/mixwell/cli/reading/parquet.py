"""Parquet, whose columns come with their types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from .table import Cells, Plain, Table


class Parquet(Table):
    def __init__(self, source: Any) -> None:
        import pyarrow.parquet

        schema = pyarrow.parquet.read_schema(source)
        texts = [f.name for f in schema if f.type in (pa.string(), pa.large_string())]
        self._file = pyarrow.parquet.ParquetFile(source, read_dictionary=texts)  # as it is stored
        self.notes = []
        self._stored = schema.names
        self.names = ["" if name.startswith("__index_level_") else name for name in schema.names]
        self.kinds = [_kind(field.type) for field in schema]

    def columns(self, positions: Sequence[int], plain: Plain | None = None) -> list[Cells]:
        names = [self._stored[i] for i in positions]
        if any(self._stored.count(name) > 1 for name in names):
            return list(self._file.read().select(positions).columns)
        table = self._file.read(list(dict.fromkeys(names)))
        return [table[name] for name in names]


def _kind(stored: Any) -> str:
    if pa.types.is_integer(stored) or pa.types.is_floating(stored) or pa.types.is_decimal(stored):
        return "number"
    return "date" if pa.types.is_temporal(stored) else "text"
