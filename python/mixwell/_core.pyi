from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

class FitError(RuntimeError): ...

class Handle:
    def evaluate(self, function: int, x: object, /) -> Any: ...
    def draw(self, n: object, seed: object, /) -> NDArray[np.float64] | None: ...

class Out:
    def __init__(self, array: NDArray[np.float64]) -> None: ...

def call(
    operation: str, progress: Callable[[int], object] | None = None, /, **arguments: object
) -> Any: ...
