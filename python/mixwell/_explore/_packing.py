"""Makes the engine's tree small enough for a page. ``content.js`` reads it back."""

from __future__ import annotations

import base64
import json
import math
import zlib
from typing import Any

import numpy as np

from .._arrays import Doubles


class Packer:
    """Moves arrays out of a tree, into one run of numbers that holds each distinct array once."""

    def __init__(self) -> None:
        self._runs: list[Any] = []
        self._places: dict[bytes, list[float]] = {}
        self._size = 0

    def _add(self, array: Doubles) -> list[float]:
        # The upper half of a double has six digits. Measured from the value nearest zero, those
        # are finer than any screen, whatever the data's units and offset.
        finite = array[np.isfinite(array)]
        origin = float(finite[np.abs(finite).argmin()]) if finite.size else 0.0
        self._runs.append((array - origin).view(np.uint64) >> 32)
        self._size += array.size
        return [self._size - array.size, array.size, origin]

    def _without_arrays(self, item: Any) -> Any:
        if isinstance(item, dict):
            return {key: self._without_arrays(entry) for key, entry in item.items()}
        if isinstance(item, list):
            return [self._without_arrays(entry) for entry in item]
        if isinstance(item, np.ndarray):
            if (key := item.tobytes()) not in self._places:
                self._places[key] = self._add(item)
            return {"array": self._places[key]}
        return None if isinstance(item, float) and not math.isfinite(item) else item

    def pack(self, tree: dict[str, Any]) -> tuple[str, str]:
        """The tree as JSON and its arrays as Base64. Neither can close a script element."""
        text = json.dumps(self._without_arrays(tree), separators=(",", ":"))
        planes = np.concatenate(self._runs).astype("<u4").view(np.uint8).reshape(-1, 4).T
        numbers = base64.b64encode(zlib.compress(planes.tobytes())).decode()
        return text.replace("<", "\\u003c"), numbers
