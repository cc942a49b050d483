"""Reading a sample from the files that people have."""

from __future__ import annotations

import csv
import gzip
import sys
import zlib
from pathlib import Path

import pyarrow as pa

from .delimited import Delimited
from .parquet import Parquet
from .sample import Sample, read_sample
from .table import Request, Table, counted
from .text import TOO_LONG, as_utf8

__all__ = ["Request", "Sample", "counted", "read", "source_name"]

_PARQUET = b"PAR1\x15"
_MARKUP = (b"<!doctype", b"<html", b"<?xml", b"{", b"[{", b"[\n")


def source_name(file: str) -> str:
    return "standard input" if file == "-" else file


def _table(request: Request) -> Table:
    """The format is told from the contents, since names mislead and a pipe has none."""
    path, piped = Path(request.file), request.file == "-"
    if not piped and path.is_file():
        with path.open("rb") as file:
            if file.read(len(_PARQUET)) == _PARQUET:
                return Parquet(request.file)  # only the columns that are needed
    if piped and (sys.stdin is None or sys.stdin.isatty()):
        raise ValueError("nothing is piped to it; name a file in place of -")
    data = sys.stdin.buffer.read() if piped else path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    if data.startswith(_PARQUET):
        return Parquet(pa.BufferReader(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from .workbook import read_workbook

        return read_workbook(data, request)
    if request.sheet is not None:
        raise ValueError("--sheet applies only to workbooks, and this is a text file")
    data = as_utf8(data, request.encoding)
    if data[:200].lstrip().lower().startswith(_MARKUP):
        raise ValueError("this is a web page, XML or JSON; save the table as CSV")
    return Delimited(data, request)


def read(request: Request) -> Sample:
    """Raises ValueError, with the file and the place in it, rather than guess at a value."""
    where = source_name(request.file)
    try:
        table = _table(request)
        where += "" if table.sheet is None else f", sheet {table.sheet!r}"
        return read_sample(table, request)
    except (pa.ArrowException, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ValueError(f"{where}: it is damaged or cannot be read ({error})") from None
    except csv.Error:
        raise ValueError(f"{where}: {TOO_LONG}") from None
    except OSError as error:
        raise ValueError(f"cannot read {where}: {error.strerror or error}") from None
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
