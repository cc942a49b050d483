"""Arrow tables as CSV, JSON or Parquet. Each double is written so that it reads back exactly."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .arguments import FORMATS

_FORMULA = r"^\s*[-+=@\x{ff1d}\x{ff0b}\x{ff0d}\x{ff20}]|^[\t\r]"
_PLAIN_NUMBER = r"^[-+]?\d*\.?\d+([eE][-+]?\d+)?$"


def writer_for(name: str, chosen: str | None) -> Callable[[Any, BinaryIO], None]:
    form = chosen or ("csv" if name == "-" else Path(name).suffix[1:].lower())
    if form not in FORMATS:
        endings = ", ".join(f".{known}" for known in FORMATS)
        raise ValueError(f"--output must end in one of {endings}, or come with --format")
    if form in ("csv", "tsv"):
        return partial(_write_delimited, separator="," if form == "csv" else "\t")
    return _write_json if form == "json" else _write_parquet


def _is_text(column: Any) -> bool:
    return bool(pa.types.is_string(column.type) or pa.types.is_large_string(column.type))


def _kept_as_text(cells: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    risky = pc.and_not(
        pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _PLAIN_NUMBER)
    )
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)


def _write_delimited(table: Any, file: BinaryIO, separator: str) -> None:
    names = _kept_as_text(pa.array(table.column_names)).to_pylist()
    columns = [_kept_as_text(column) if _is_text(column) else column for column in table.columns]
    options = pyarrow.csv.WriteOptions(delimiter=separator)
    pyarrow.csv.write_csv(pa.table(columns, names), file, options)


def _json_values(column: Any) -> Any:
    if _is_text(column):
        coded = pc.dictionary_encode(column)
        names = [json.dumps(name, ensure_ascii=False) for name in coded.dictionary.to_pylist()]
        return pc.fill_null(pa.array(names, pa.string()).take(coded.indices), "null")
    texts = pc.cast(column, pa.string())
    if pa.types.is_floating(column.type) and pc.any(pc.is_inf(column)).as_py():
        # JSON has no such number.
        texts = pc.replace_substring_regex(texts, "(-?)inf", r'"\1Infinity"')
    return pc.fill_null(texts, "null")


def _write_json(table: Any, file: BinaryIO) -> None:
    """A list with an object for each row, one to a line."""
    keys = [json.dumps(name, ensure_ascii=False) + ": " for name in table.column_names]
    keys = [("," if i else "{") + " " * bool(i) + key for i, key in enumerate(keys)]
    before = "[\n"
    for batch in table.to_batches(20_000):
        pairs = zip(keys, map(_json_values, batch.columns), strict=True)
        rows = pc.binary_join_element_wise(*(part for pair in pairs for part in pair), "}", "")
        file.write((before + ",\n".join(rows.to_pylist())).encode())
        before = ",\n"
    file.write(b"\n]\n")


def _write_parquet(table: Any, file: BinaryIO) -> None:
    import pyarrow.parquet

    pyarrow.parquet.write_table(table, file)
