"""Settings of the engine. None of them changes a bit of any result."""

from typing import Any

from ._core import call


def set_threads(n: int) -> None:
    """Sets how many threads the engine uses: by default MIXWELL_NUM_THREADS, or every core."""
    call("set_threads", threads=n)


def engine_info() -> dict[str, Any]:
    """The instruction set (``isa``), ``threads`` and ``version`` of the engine."""
    return dict(call("engine_info"))
