"""The names of groups, which stay text as written, so that 03335500 keeps its zero."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .table import Cells, Table, quoted


@dataclass(frozen=True)
class Groups:
    names: Cells
    """Each distinct name, in the order of its first row."""
    codes: NDArray[np.int32]
    """For each row, the position of its name, or -1 if it has none."""


def _encoded(cells: Cells) -> Groups:
    coded = pc.dictionary_encode(cells)
    if isinstance(coded, pa.ChunkedArray):
        coded = coded.combine_chunks()
    return Groups(coded.dictionary, pc.fill_null(coded.indices, -1).to_numpy())


def _encoded_by_runs(cells: Cells) -> Groups:
    """Hashing is slow, and most tables list one group after another."""
    if not (pa.types.is_string(cells.type) or pa.types.is_integer(cells.type)):
        return _encoded(cells)
    changes = pc.fill_null(pc.not_equal(cells[1:], cells[:-1]), True)
    if 4 * pc.sum(changes, min_count=0).as_py() >= len(cells):
        return _encoded(cells)
    starts = np.r_[0, pc.indices_nonzero(changes).to_numpy().astype(int) + 1]
    runs = _encoded(pa.chunked_array([*cells[:1].chunks, *cells[1:].filter(changes).chunks]))
    return Groups(runs.names, np.repeat(runs.codes, np.diff(starts, append=len(cells))))


def _normalised(names: Cells, form: str) -> Cells:
    foreign = pc.invert(pc.string_is_ascii(names))
    texts = [unicodedata.normalize(form, name) for name in names.filter(foreign).to_pylist()]  # type: ignore[arg-type]
    return pc.replace_with_mask(names, foreign, pa.array(texts, names.type)) if texts else names


def read_groups(table: Table, position: int, cells: Cells, exact: bool) -> Groups:
    """Spaces around a name, and the way in which its accents are stored, do not count."""
    if pa.types.is_nested(cells.type):
        raise ValueError(f"column {table.names[position]!r} holds {cells.type}, not names")
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
    if pa.types.is_dictionary(cells.type):
        coded = cells.cast(pa.dictionary(pa.int32(), pa.large_string())).combine_chunks()
        used = _encoded_by_runs(pa.chunked_array([coded.indices]))
        written = Groups(coded.dictionary.take(used.names), used.codes)
    else:
        written = _encoded_by_runs(cells)
    names = _normalised(pc.cast(written.names, pa.large_string()), "NFC")
    names = pc.utf8_trim_whitespace(pc.utf8_trim(names, "\0\ufeff\u200b"))
    names = pc.replace_substring_regex(names, '^="([^"]*)"$', r"\1")  # keeps zeros in Excel
    groups = _encoded(pc.if_else(pc.equal(names, ""), None, names))
    if len(groups.names) == len(written.names):
        groups = Groups(groups.names, written.codes)
    else:
        groups = Groups(groups.names, np.append(groups.codes, np.int32(-1))[written.codes])
    if not exact:
        _check_spellings(table, position, groups)
    return groups


def _check_spellings(table: Table, position: int, groups: Groups) -> None:
    loose = _encoded(pc.utf8_rtrim(pc.utf8_lower(_normalised(groups.names, "NFKC")), "."))
    if len(loose.names) == len(groups.names):
        return
    later = int((loose.codes != np.arange(len(loose.codes))).argmax())
    first, second = (quoted(groups.names[i].as_py()) for i in (loose.codes[later], later))
    raise table.error(
        int((groups.codes == later).argmax()),
        position,
        f"{second} may be another spelling of {first}; make them the same, or give"
        " --exact-groups to keep them apart",
    )
