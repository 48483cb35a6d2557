"""Any program in a bot's seat: a line of JSON to it for each decision, and one line back."""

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
_SECONDS_TO_LEAVE = 1


class Program:
    def __init__(self, command: str, patience: float) -> None:
        self._command, self._patience = command, patience
        try:
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self._failure(f"could not be started ({cause}); check the command") from None
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no time limit that works on every system, so a thread does the waiting.
        Thread(target=self._converse, daemon=True).start()

    def choose(self, view: View, rng: Random) -> Action:
        return self._allowed(view, *self._ask(view, rng))

    def interject(self, view: View, rng: Random) -> Action | None:
        if not legal_plays(view):
            return None
        action, answer = self._ask(view, rng)
        return None if action == Pass() else self._allowed(view, action, answer)

    def close(self) -> None:
        self._questions.put(b"")
        try:
            self._process.wait(_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _converse(self) -> None:
        to, back = self._process.stdin, self._process.stdout
        assert to is not None and back is not None
        with contextlib.suppress(OSError), back, to:
            while line := self._questions.get():
                to.write(line)
                to.flush()
                self._answers.put(back.readline(LONGEST_ANSWER))
        self._answers.put(b"")

    def _ask(self, view: View, rng: Random) -> tuple[Action, str]:
        asked = question(view, rng.getrandbits(31))
        self._questions.put(json.dumps(asked).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._patience)
        except Empty:
            raise self._failure(
                f'gave no answer to "{asked["ask"]}" in {self._patience:g} s; '
                "have it flush each line, or raise --timeout"
            ) from None
        if not line:
            self.close()
            raise self._failure(
                f'stopped with status {self._process.returncode} when asked "{asked["ask"]}"; '
                "it must answer every line until its input ends"
            )
        answer = clip(harmless(line[:400].decode(errors="replace")), 200)
        try:
            return action_of(json.loads(line)), answer
        except (ValueError, RecursionError):
            raise self._failure(
                f'answered "{asked["ask"]}" with `{answer}`, which is no action; '
                "see the answers in docs/arena.md"
            ) from None

    def _allowed(self, view: View, action: Action, answer: str) -> Action:
        if refused := refusal(view, action):
            raise self._failure(
                f"answered `{answer}`, which the rules refuse ({refused.why.value}); "
                "it must keep to what the question allows"
            )
        return action

    def _failure(self, what: str) -> UserError:
        return UserError(f"The program `{harmless(self._command)}` {what}.")
