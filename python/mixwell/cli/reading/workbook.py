"""Excel and OpenDocument sheets, which are then read like the CSV that they would save."""

from __future__ import annotations

import csv
import dataclasses
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

import python_calamine

from .delimited import Delimited
from .names import matching
from .table import Request, Table

LARGEST_UNPACKED = 1 << 31
MOST_CELLS = 100_000_000
_STYLES, _PADDING = "xl/styles.xml", re.compile(rb'formatCode="00+"')


def read_workbook(data: bytes, request: Request) -> Table:
    # Calamine is ten times faster than openpyxl, but shows the name 007 as 7.
    padded = data.startswith(b"PK") and _PADDING.search(_styles(data)) and request.by
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = []
        for name in _sheet_names(book, request.sheet):
            rows = _padded_rows(data, name) if padded else _rows(book, name)
            if (body := _as_csv(rows)).strip(b',"\r\n '):
                options = dataclasses.replace(request, separator=",")
                tables.append(Delimited(body, options, unit="row"))
                tables[-1].sheet = name
    except python_calamine.CalamineError as error:
        raise ValueError(f"this is not a workbook that can be read ({error})") from None
    if not tables:
        raise ValueError("there are no values: it is empty")
    likely = [table for table in tables if "number" in table.kinds] or tables
    if request.column:
        likely = [table for table in likely if matching(table.names, request.column)] or likely
    if len(likely) > 1:
        raise ValueError(f"choose a sheet with --sheet: {_listed(t.sheet for t in likely)}")
    return likely[0]


def _listed(names: Iterable[str | None]) -> str:
    return ", ".join(map(repr, names))


def _sheet_names(book: Any, wanted: str | None) -> list[str]:
    names: list[str] = book.sheet_names
    if wanted is None:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == python_calamine.SheetVisibleEnum.Visible
            and sheet.typ == python_calamine.SheetTypeEnum.WorkSheet
        ]
    if found := matching(names, wanted):
        return [names[i] for i in found]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return [names[int(wanted) - 1]]
    raise ValueError(f"there is no sheet {wanted!r}; give --sheet one of {_listed(names)}")


def _styles(data: bytes) -> bytes:
    """Of a zipped workbook, which must not unpack to too much."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.filelist) > LARGEST_UNPACKED:
                raise ValueError("it unpacks to more than 2 GB; save the sheet as CSV")
            return archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    except zipfile.BadZipFile as error:
        raise ValueError(f"this is not a workbook that can be read ({error})") from None


def _rows(book: Any, name: str) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return []
    if (sheet.end[0] + 1) * sheet.width > MOST_CELLS:
        raise ValueError(f"sheet {name!r} has more than {MOST_CELLS:,} cells; save it as CSV")
    return [*[[]] * sheet.start[0], *sheet.to_python(preserve_errors=True)]


def _padded_rows(data: bytes, name: str) -> list[list[Any]]:
    import openpyxl

    def shown(cell: Any) -> Any:
        if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
            return str(cell.value).zfill(len(cell.number_format))
        return cell.value

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()  # some writers misstate them
        rows = [list(map(shown, row)) for row in sheet.iter_rows()]
    width = max(map(len, rows), default=0)
    return [row and row + [None] * (width - len(row)) for row in rows]


def _texts(row: list[Any]) -> Iterator[Any]:
    for cell in row:
        if isinstance(cell, float):
            yield int(cell) if cell.is_integer() and abs(cell) < 1e16 else cell
        elif isinstance(cell, str):
            yield " ".join(cell.splitlines())
        elif isinstance(cell, datetime.datetime):
            yield str(cell).removesuffix(" 00:00:00")
        else:
            yield cell.value if isinstance(cell, python_calamine.CellError) else cell


def _as_csv(rows: list[list[Any]]) -> bytes:
    """A double is written with the digits that read back to it."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_texts, rows))
    return text.getvalue().encode(errors="replace")
