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
from tichu.protocol.text.language import _
from tichu.protocol.text.system_errors import system_words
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
            cause = system_words(error) if isinstance(error, OSError) else error
            raise self._error(
                _("could not be started ({reason}); check the command").format(reason=cause)
            ) from None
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
                _(
                    'gave no answer to "{question}" in {seconds} s; have it flush each line, or '
                    "raise --timeout"
                ).format(question=asked["ask"], seconds=f"{self._timeout:g}")
            ) from None
        if not line:
            self.close()
            raise self._error(
                _(
                    'stopped with status {status} when asked "{question}"; it must answer every '
                    "line until its input ends"
                ).format(status=self._process.returncode, question=asked["ask"])
            )
        answer = clip(harmless(line[:400].decode(errors="replace")), 200)
        try:
            return action_of(json.loads(line)), answer
        except (ValueError, RecursionError):
            raise self._error(
                _(
                    'answered "{question}" with `{answer}`, which is no action; see the answers '
                    "in docs/arena.md"
                ).format(question=asked["ask"], answer=answer)
            ) from None

    def _require_legal(self, view: View, action: Action, answer: str) -> Action:
        if refused := refusal(view, action):
            raise self._error(
                _(
                    "answered `{answer}`, which the rules refuse ({reason}); it must keep to what "
                    "the question allows"
                ).format(answer=answer, reason=refused.why.value)
            )
        return action

    def _error(self, what: str) -> UserError:
        return UserError(
            _("The program `{command}` {problem}.").format(
                command=harmless(self._command), problem=what
            )
        )
