"""Makes a child process, and everything that it starts, end when this process does.

That must hold even if this process is killed outright, so it is left to the system. On Windows the
group is a job object. Elsewhere it is a process group, with a small shell in it as a guard.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

GRACE_SECONDS = 3  # A child that is asked to end has this long before it is killed.

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CREATE_SUSPENDED = 0x4
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _kernel32 = ctypes.WinDLL("kernel32")
    _kernel32.CreateJobObjectW.restype = wintypes.HANDLE

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows, with only its flags named."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("other_limits", ctypes.c_int64 * 15),
        )

    class ProcessGroup:
        def __init__(self, command: list[str], **options: Any) -> None:
            # It waits until it is in the job, so that nothing that it starts is left outside.
            self.process = subprocess.Popen(command, creationflags=_CREATE_SUSPENDED, **options)
            handle = wintypes.HANDLE(self.process._handle)  # type: ignore[attr-defined]
            self._job = wintypes.HANDLE(_kernel32.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            _kernel32.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            _kernel32.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill(self) -> None:
            """Kill every process in the group. Call it only once."""
            _kernel32.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:
    # The guard's input is a pipe to which nothing is written, so `read` returns when we have gone.
    _GUARD = f"trap '' TERM HUP; read line; kill -TERM 0; sleep {GRACE_SECONDS}; kill -KILL 0"

    class ProcessGroup:
        def __init__(self, command: list[str], **options: Any) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            try:
                self.process = subprocess.Popen(command, process_group=self._guard.pid, **options)
            except BaseException:
                self._kill_members()
                raise

        def kill(self) -> None:
            """Kill every process in the group. Call it only once."""
            self._kill_members()
            self.process.kill()  # It may have moved itself to another group.
            self.process.wait()

        def _kill_members(self) -> None:
            # Until the guard has been waited for, no other group can take its number.
            with self._guard, suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)
