"""This module lets an external program play a seat in the arena."""

import contextlib
import json
import os
import shlex
import subprocess
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread

from tichu.client.arena.json_protocol import action_of, question
from tichu.engine.actions import Action, Pass
from tichu.engine.legality import legal_plays, refusal
from tichu.engine.view import View
from tichu.protocol.runtime.errors import UserError
from tichu.protocol.wire.sanitize import clip, harmless

LONGEST_ANSWER = 4096
_SECONDS_TO_EXIT = 1


class ProgramBot:
    """A `ProgramBot` sends a child process a line of JSON for each decision, and reads one back.

    Any misbehaviour of the program raises a `UserError` that says what it did.
    """

    def __init__(self, command: str, timeout: float) -> None:
        self._command, self._timeout = command, timeout
        try:
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self._error(f"could not be started ({cause}); check the command") from None
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no time limit that works on every system, so a thread does the waiting.
        Thread(target=self._exchange_lines, daemon=True).start()

    def choose(self, view: View, rng: Random) -> Action:
        return self._require_legal(view, *self._ask(view, rng))

    def interject(self, view: View, rng: Random) -> Action | None:
        if not legal_plays(view):
            return None
        action, answer = self._ask(view, rng)
        return None if action == Pass() else self._require_legal(view, action, answer)

    def close(self) -> None:
        self._questions.put(b"")
        try:
            self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _exchange_lines(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        with contextlib.suppress(OSError), stdout, stdin:
            while line := self._questions.get():
                stdin.write(line)
                stdin.flush()
                self._answers.put(stdout.readline(LONGEST_ANSWER))
        self._answers.put(b"")

    def _ask(self, view: View, rng: Random) -> tuple[Action, str]:
        asked = question(view, rng.getrandbits(31))
        self._questions.put(json.dumps(asked).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            raise self._error(
                f'gave no answer to "{asked["ask"]}" in {self._timeout:g} s; '
                "have it flush each line, or raise --timeout"
            ) from None
        if not line:
            self.close()
            raise self._error(
                f'stopped with status {self._process.returncode} when asked "{asked["ask"]}"; '
                "it must answer every line until its input ends"
            )
        answer = clip(harmless(line[:400].decode(errors="replace")), 200)
        try:
            return action_of(json.loads(line)), answer
        except (ValueError, RecursionError):
            raise self._error(
                f'answered "{asked["ask"]}" with `{answer}`, which is no action; '
                "see the answers in docs/arena.md"
            ) from None

    def _require_legal(self, view: View, action: Action, answer: str) -> Action:
        if refused := refusal(view, action):
            raise self._error(
                f"answered `{answer}`, which the rules refuse ({refused.why.value}); "
                "it must keep to what the question allows"
            )
        return action

    def _error(self, what: str) -> UserError:
        return UserError(f"The program `{harmless(self._command)}` {what}.")
