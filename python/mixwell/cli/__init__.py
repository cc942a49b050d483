"""The command line. Nothing heavy is imported until the arguments are known to be good."""

from __future__ import annotations

import gc
import io
import os
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .._core import FitError
from .arguments import in_option_words, parse

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and gives its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with _stopping_cleanly(), _without_collections():
            try:
                options = parse(sys.argv[1:] if arguments is None else arguments)
                from . import commands

                getattr(commands, options.command)(options)
            finally:
                print(end="", flush=True)
    except BrokenPipeError:
        _discard_output()
        return 141
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except MemoryError:
        return _fail("there is not enough memory for this file", 1)
    except OSError as error:
        _discard_output()
        return _fail(f"cannot write to standard output: {error.strerror}", 1)
    except (ValueError, FitError, ImportError) as error:
        return _fail(in_option_words(str(error)), 1)
    return 0


def _fail(message: str, status: int) -> int:
    print("mixwell:", re.sub(r"[\0-\t\v-\x1f]", "?", message), file=sys.stderr)
    return status


def _discard_output() -> None:
    """Otherwise Python tries again as it exits, and complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _without_collections() -> Iterator[None]:
    """Searching the imports for cycles, and again at exit, would add a fifth to a short run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """A request to terminate unwinds as Ctrl-C does, which removes an unfinished output."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
