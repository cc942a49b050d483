"""Where a result goes: whole or not at all, and never over the input."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class Destination:
    """Made before the work, so that whatever would prevent the writing is found first."""

    def __init__(self, name: str, source: str) -> None:
        self._name = name
        if name == "-":
            if sys.stdout is None:
                raise ValueError("standard output is closed; name a file in place of -")
            return
        with self._explained():
            self._path = Path(os.path.realpath(name))  # a link stays a link
            if _is_input(name, source):
                raise ValueError(f"--output {name} is the input file; choose another name")
            if self._path.is_dir() or name.endswith(os.sep):
                raise ValueError(f"--output {name!r} is a folder; name a file in it")
            if os.path.exists(name) and not os.access(name, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            if self._is_stream():
                return
            if not self._path.parent.is_dir():
                raise FileNotFoundError(errno.ENOENT, f"there is no folder {self._path.parent}")
            tempfile.TemporaryFile(dir=self._path.parent).close()

    def _is_stream(self) -> bool:
        """A pipe or a device, which cannot be replaced."""
        return os.path.exists(self._name) and not os.path.isfile(self._name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise ValueError(f"cannot write {self._name}: {error.strerror or error}") from None

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self._name == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif self._is_stream():
            with self._explained(), open(self._name, "wb") as file:
                yield file
        else:
            with self._explained(), self._replacement() as file:
                yield file

    @contextmanager
    def _replacement(self) -> Iterator[BinaryIO]:
        draft = self._path.with_name(f".mixwell-{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(self._path, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)


def _is_input(name: str, source: str) -> bool:
    try:
        return os.path.samestat(os.stat(name), os.stat(0 if source == "-" else source))
    except OSError:
        return False
