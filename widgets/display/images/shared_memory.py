"""Images are handed to a terminal on this machine through shared memory.

The standard library's own class would start a process to track every frame, so this calls the
module underneath it.
"""

import mmap
import os
import secrets
import sys
from collections import deque
from contextlib import suppress

MOST_WAITING = 16  # Any older images have been read, or never will be.


class Outbox:
    """The terminal unlinks each image that it reads, and this unlinks the rest."""

    def __init__(self) -> None:
        self._prefix = f"/hellcast-{secrets.token_hex(4)}-"
        self._count = 0
        self._waiting = deque[str]()

    def post(self, data: memoryview) -> bytes | None:
        """Return the name to give the terminal, or None if there is no shared memory to be had."""
        if sys.platform == "win32":
            return None
        self._count += 1
        name = f"{self._prefix}{self._count:x}"
        self.clear(keep=MOST_WAITING - 1)
        try:
            import _posixshmem

            handle = _posixshmem.shm_open(name, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)
            self._waiting.append(name)
            is_whole = _fill_and_close(handle, data)
        except (OSError, ImportError):
            return None
        return name.encode() if is_whole else None

    def clear(self, keep: int = 0) -> None:
        """Unlink all but the newest `keep` images."""
        while sys.platform != "win32" and len(self._waiting) > keep:
            import _posixshmem

            with suppress(OSError):
                _posixshmem.shm_unlink(self._waiting.popleft())


def _fill_and_close(handle: int, data: memoryview) -> bool:
    """Write the data into new shared memory, and say whether all of it fitted."""
    try:
        if sys.platform == "linux":  # A mapped write would crash there if the memory were full.
            return os.write(handle, data) == data.nbytes
        os.ftruncate(handle, data.nbytes)
        with mmap.mmap(handle, data.nbytes) as memory:
            memory.write(data)
        return True
    finally:
        os.close(handle)
