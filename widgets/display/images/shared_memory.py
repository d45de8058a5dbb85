"""Hands images to a terminal on this machine. It unlinks each one that it reads."""

import mmap
import os
import secrets
import sys
from collections import deque
from contextlib import suppress

MOST_WAITING = 16  # older ones have been read, or never will be


class Outbox:
    def __init__(self) -> None:
        self._prefix, self._count = f"/hellcast-{secrets.token_hex(4)}-", 0
        self._waiting = deque[str]()

    def post(self, data: memoryview) -> bytes | None:
        """The name to give the terminal, or None where there is no shared memory to be had."""
        if sys.platform == "win32":
            return None
        self._count += 1
        name = f"{self._prefix}{self._count:x}"
        self.clear(keep=MOST_WAITING - 1)
        try:
            # multiprocessing's own class would start a process to track every frame.
            import _posixshmem

            handle = _posixshmem.shm_open(name, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)
            self._waiting.append(name)
            with os.fdopen(handle, "r+b", buffering=0) as file:
                if sys.platform == "linux":  # where a full /dev/shm would crash a mapped write
                    return name.encode() if file.write(data) == data.nbytes else None
                os.ftruncate(handle, data.nbytes)
                with mmap.mmap(handle, data.nbytes) as memory:
                    memory.write(data)
        except (OSError, ImportError):
            return None
        return name.encode()

    def clear(self, keep: int = 0) -> None:
        while sys.platform != "win32" and len(self._waiting) > keep:
            import _posixshmem

            with suppress(OSError):
                _posixshmem.shm_unlink(self._waiting.popleft())
