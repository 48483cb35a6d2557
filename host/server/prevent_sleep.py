"""This module keeps the host's laptop awake during a game, unless its lid is closed."""

import contextlib
import subprocess
import sys

# Each holds sleep off while `cat` runs, and `cat` ends with our pipe, however we ourselves end.
_INHIBITORS = {
    "darwin": ["caffeinate", "-i", "cat"],
    "linux": ["systemd-inhibit", "--what=idle:sleep", "--who=Tichu", "--why=A game is on", "cat"],
}
_ES_CONTINUOUS = 0x80000000
_ES_SYSTEM_REQUIRED = 0x00000001


class SleepBlocker:
    """A `SleepBlocker` asks the system not to sleep, where it can. Use it from one thread."""

    def __init__(self) -> None:
        self._wanted = False
        self._inhibitor: subprocess.Popen[bytes] | None = None

    def set(self, wanted: bool) -> None:
        """Block or allow sleep. A call that changes nothing is cheap."""
        if wanted == self._wanted:
            return
        self._wanted = wanted
        if sys.platform == "win32":
            import ctypes

            state = _ES_CONTINUOUS | (_ES_SYSTEM_REQUIRED if wanted else 0)
            ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(state))
        elif wanted:
            self._inhibit()
        else:
            self._release()

    def _inhibit(self) -> None:
        with contextlib.suppress(OSError, KeyError):
            self._inhibitor = subprocess.Popen(
                _INHIBITORS[sys.platform],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # with no terminal, it cannot ask for a password
            )

    def _release(self) -> None:
        if self._inhibitor:
            with self._inhibitor as inhibitor:  # leaving closes the pipe and reaps the process
                inhibitor.kill()
            self._inhibitor = None
