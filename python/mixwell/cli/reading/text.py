"""From a file's bytes to UTF-8 lines and the separator between their cells."""

from __future__ import annotations

import codecs
import csv
import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .layout import kind_of, surely_data

SEPARATORS = "\t;|,"
ALIGNED = " "
ONE_COLUMN = "\x1f"
LONGEST_LINE = 1 << 22
TOO_LONG = f"a line is longer than {LONGEST_LINE:,} bytes"
_FIRST_LINES = 400

# Tables of numbers hold too few words to tell one legacy code page from another.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_COMMENT = rb"[ \t]*(?:#+(?:[ \t][^\r\n]*)?|```[a-z]*)"
_TOP_COMMENTS = re.compile(rb"(?:(?:%b|[ \t]*)(?:\r\n?|\n))*+" % _COMMENT)
_INNER_COMMENT = re.compile(rb"\n(?:#+[ \t][^\r\n]*|#|```[a-z]*)(?=[\r\n]|\Z)")
_COMMA_NUMBER = re.compile(r"[-+\u2212]?[\d.\s]*(,\d+)*(\.\d+)?([eE][-+]?\d+)?")


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    if encoding is None:
        if data.isascii() and b"\0" not in data[:100]:
            return data
        import chardet

        start = _first_accent(data)
        sample = data[start : start + 50_000]
        encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
        if encoding is None:
            raise ValueError("this is not a text, Excel or Parquet file")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"line {line} is not in {encoding}; give the file's encoding with --encoding"
        ) from None
    is_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
    return (data if is_utf8 else text.encode()).removeprefix(codecs.BOM_UTF8)


def _first_accent(data: bytes) -> int:
    """The start of the first line that is not ASCII, which may lie deep in the file."""
    if b"\0" in data[:100]:
        return 0
    return data.rfind(b"\n", 0, int(np.argmax(np.frombuffer(data, np.int8) < 0))) + 1


def _with_plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def top_comments(data: bytes) -> bytes:
    """The comments and empty lines with which a file starts."""
    found = _TOP_COMMENTS.match(data)
    return found.group() if found else b""


def without_lines(data: bytes, skipped: Sequence[range]) -> tuple[bytes, list[int]]:
    """Empties these lines and the comments, so that the others keep their numbers."""
    top = max(len(top_comments(data)) - 1, 0)
    may_have_comments = data.find(b"#", top) >= 0 or data.find(b"`", top) >= 0
    if not skipped and not (may_have_comments and _INNER_COMMENT.search(data, top)):
        return data, []
    data = _with_plain_line_ends(data)
    ends = np.flatnonzero(np.frombuffer(data + b"\n", np.uint8) == ord("\n"))
    lines = {n for span in skipped for n in range(span.start, min(span.stop, len(ends) + 1))}
    comments = _INNER_COMMENT.finditer(data, max(len(top_comments(data)) - 1, 0))
    # With an odd number of quotation marks, such a line is the end of a quoted cell.
    places = [comment.end() for comment in comments if comment.group().count(b'"') % 2 == 0]
    lines.update((np.searchsorted(ends, places) + 1).tolist())
    kept, start = [], 0
    for line in sorted(lines):
        kept.append(memoryview(data)[start : ends[line - 2] + 1 if line > 1 else 0])
        start = ends[line - 1]
    return b"".join([*kept, memoryview(data)[start:]]), sorted(lines)


def with_single_spaces(data: bytes) -> bytes:
    """Columns aligned by spaces, as cells separated by one."""
    text = np.frombuffer(b"\n" + _with_plain_line_ends(data).replace(b"\t", b" ") + b"\n", np.uint8)
    repeated = (text[1:] == ord(" ")) & ((text[:-1] == ord(" ")) | (text[:-1] == ord("\n")))
    return bytes(text[1:][~repeated].data).replace(b" \n", b"\n")


def first_lines(data: bytes, start: int) -> list[bytes]:
    """Fewer of a wide table, since each of their cells is looked at."""
    for size, enough in (1 << 16, _FIRST_LINES), (1 << 18, 20), (1 << 20, 20), (LONGEST_LINE, 1):
        lines = data[start : start + size].splitlines(keepends=True)
        if start + size >= len(data):
            return lines[:_FIRST_LINES]
        if len(lines) > enough:
            return lines[:-1][:_FIRST_LINES]
    raise ValueError(TOO_LONG)


def split_line(line: str, separator: str) -> list[str]:
    if separator == ALIGNED:
        line = " ".join(line.split())
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return list(map(str.strip, cells))


def has_space_before_quote(line: str, separator: str) -> bool:
    """Arrow would take such a quote for part of the cell."""
    cells = next(csv.reader([line], delimiter=separator), []) if f'{separator} "' in line else []
    return any(cell.startswith(' "') for cell in cells)


def find_separator(lines: Sequence[str], decimal: str | None) -> str:
    """The separator in a file's first lines."""
    lines = [line for line in lines if line.strip()]
    body = [str(line) for line in surely_data(lines)]
    bare = [re.sub(r'"[^"]*"', "x", line) for line in body]
    common = [s for s in SEPARATORS if 2 * sum(s in line for line in bare) >= len(bare)]
    if common in ([], [","]) and _is_one_column(lines, decimal):
        return ONE_COLUMN
    spaced = [line.split() for line in bare]
    if common == [","] and not any(re.search(r",\D|[^\d\s-],", line) for line in bare):
        headers = [
            line.split() for line in lines if "," not in line and not re.search(r"\d\s", line)
        ]
        if len(spaced[-1]) > 1 and len(spaced[-1]) in map(len, headers) and not _has_names(lines):
            return ALIGNED  # with decimal commas
    if len(common) > 1 and not any(re.search(r"[^\d\t;| -],|,(\D|$|\d+[.,])", s) for s in bare):
        common = [s for s in common if s != ","]  # they are all decimal marks
    if len(common) > 1:
        import clevercsv

        sample = "\n".join(lines[: -len(body)][-10:] + body)[-20_000:].replace("\0", "")
        dialect = clevercsv.Detector().detect(sample, delimiters=common)
        return str(dialect.delimiter) if dialect and dialect.delimiter in common else common[0]
    if common:
        return common[0]
    if 2 * sum(len(words) > 1 for words in spaced) > len(spaced):
        return ALIGNED
    return next((s for s in SEPARATORS if any(s in line for line in bare)), ",")


def _has_names(lines: Sequence[str]) -> bool:
    """Whether some line is a header with commas."""
    return any(
        "," in line and "number" not in map(kind_of, re.split(r"[,\s]", line)) for line in lines
    )


def _is_one_column(lines: Sequence[str], decimal: str | None) -> bool:
    """Whether the commas and spaces in lines such as 4,03 or 1 250 lie within numbers."""
    numbers = [line.strip() for line in lines if kind_of(line.strip()) == "number"]
    first = next((i for i, line in enumerate(lines) if line.strip() in numbers[:1]), len(lines))
    if not numbers or 2 * len(numbers) < len(lines) - first:
        return False
    header = lines[first - 1].strip() if first else ""
    if any(re.search(r"\d +\d", number) for number in numbers):
        in_threes = all(re.fullmatch(r"-?\d{1,3}( \d{3})*([.,]\d+)?", n) for n in numbers)
        return in_threes and len(re.sub(r"\s*[(\[].*", "", header).split()) == 1
    with_comma = [number for number in numbers if "," in number]
    cells = len(split_line(header, ","))
    if not with_comma or not all(map(_COMMA_NUMBER.fullmatch, with_comma)):
        return not with_comma and not re.search(r"[\t;|]|,(?! )", header)
    if decimal == "," and all(number.count(",") == 1 for number in with_comma):
        return True
    telling = len(with_comma) < len(numbers) or any(re.search(r",0\d", n) for n in with_comma)
    if cells > 1:
        if cells == 2 and ", " in header and telling:
            raise ValueError(
                f"lines such as {with_comma[0]!r} under {header!r} could be one number or two;"
                " give --decimal , for one or --separator , for two"
            )
        return False
    if not all(re.fullmatch(r"[^,]*,[^,.]*|\S{1,4}(,\d{3})+(\.\d+)?", n) for n in with_comma):
        return False
    wholes = [number.split(",")[0] for number in numbers]
    is_series = all(
        a.isdecimal() and b.isdecimal() and int(a) < int(b) for a, b in pairwise(wholes)
    )
    return not is_series if header and not telling else telling and not (is_series and not header)
