"""This module is the table in lines: it tells the round, and maps typed moves to the model."""

from functools import partial

from tichu.client.model import selection
from tichu.client.model.commands import Callback
from tichu.client.model.selection import FollowUp, FollowUpKind
from tichu.client.model.table import TableModel, TableStep
from tichu.client.model.typed_moves import looks_like_cards, typed_push, typed_rank, typed_selection
from tichu.client.text.card_spellings import evened
from tichu.client.text.parse_cards import Mistyped
from tichu.client.text.table import waiting_words
from tichu.client.ui.plain import describe
from tichu.client.ui.plain.narrator import Narrator, turn_lines
from tichu.client.ui.plain.output import LineOutput
from tichu.client.ui.plain.words import CommandWords, PlainScreen, Prompt, Word, yes_or_no
from tichu.engine.actions import CallTichu
from tichu.engine.board import Phase
from tichu.engine.legality import legal_plays, may_pass
from tichu.engine.view import View
from tichu.protocol.text.language import _

_FEW_OPTIONS = 8


class PlainTable(PlainScreen):
    """A `PlainTable` shows a `TableModel`, for a live game or a lesson."""

    def __init__(self, out: LineOutput, table: TableModel, why_no_moves: str = "") -> None:
        self.table, self.narrator = table, Narrator(table.snapshot)
        self._say, self._why_no_moves = out.say, why_no_moves or _("Shuffling…")
        self._prompted_in: object = None  # the situation in which the player was last prompted
        self._note = table.ui.note
        self._automatic = ""

    def update(self) -> None:
        self.table.update()

    def tell(self) -> None:
        self.tell_moves()
        self.prompt()

    def tell_moves(self) -> None:
        note, self._note = self._note, self.table.ui.note
        if self.table.draft.suggested and note is not self._note and self._note[1] == "accent":
            self._say(_("Type ok to do that."))
        self._say(*self.narrator.news(self.table.snapshot))
        said, self._automatic = self._automatic, self.table.auto_pass.words()
        if said != self._automatic:
            self._say(self._automatic)

    def prompt(self) -> bool:
        """Say what there is to decide, once for each situation. Return whether it was said."""
        table, view, snapshot = self.table, self.table.player, self.table.snapshot
        if view is None or snapshot.pending:
            # A move that the host declines is asked for again.
            self._prompted_in = self._prompted_in if snapshot.pending == CallTichu() else None
            return False
        board, question = view.board, self.question()
        situation = board, board.phase, board.top, view.hand, table.my_turn, table.draft.question
        before, self._prompted_in = self._prompted_in, situation
        if situation == before:
            return False
        if question:
            self._say(*question.lines)
        elif table.my_turn:
            self._say(*turn_lines(table, view))
        elif board.phase is Phase.CLOSING and legal_plays(view) and not snapshot.suspended:
            self._say(_("All passed. Any bombs?"))
        else:
            return False
        return True

    def question(self) -> Prompt | None:
        draft = self.table.draft
        if (question := draft.question) is None:
            return None
        listed = [f"{n}: {option.label}." for n, option in enumerate(question.options, 1)]
        how = _("Type a number, or ok for {answer}.")
        if question.kind is FollowUpKind.WISH:
            listed = [_("Type the rank that you wish for, such as 8 or K, or none for no wish.")]
            how = _("Or type ok to take the suggestion: {answer}.")
        lines = [question.text, *listed, how.format(answer=question.options[draft.option].label)]
        return Prompt(lines, partial(self._answer, question), partial(draft.ask, None))

    def on_empty_line(self) -> None:
        self._prompted_in = None
        if not self.prompt():
            snapshot, board = self.table.snapshot, self.table.snapshot.board
            awaited = board.awaited() if board.top else []
            waiting = waiting_words(snapshot.names[seat] for seat in awaited)
            self._say(describe.trick_line(snapshot), waiting)

    def on_other_line(self, line: str) -> bool:
        if self.table.snapshot.view is None:
            return False
        if self.table.step is TableStep.GRAND and (call := yes_or_no(line)) is not None:
            self._commands().do("grand" if call else "no-grand")
            return True
        if evened(line).casefold().strip(",") in ("p", "h"):
            raise Mistyped(_("That could mean two things. Type pass, phoenix, help or dog."))
        if found := looks_like_cards(line):
            self._play_or_push(line)
        return found

    def words(self) -> list[Word]:
        snapshot, commands = self.table.snapshot, self._commands()

        def track() -> None:
            commands.require("tracker")
            self._say(describe.tracker_line(snapshot))

        tracker = _("the high cards still out")
        return [
            *(self._move_words(snapshot.view, commands) if snapshot.view else ()),
            Word("table status players s", _("the players, and what is to beat"), self.describe),
            commands.word("log", "log l", _("this trick and the last")),
            Word("score", _("the score sheet"), lambda: self._say(*describe.score_lines(snapshot))),
            commands.custom("tracker", "tracker o", tracker, track),
        ]

    def describe(self) -> None:
        snapshot = self.table.snapshot
        self._say(*describe.player_lines(snapshot), describe.trick_line(snapshot))

    def _commands(self) -> CommandWords:
        otherwise = "" if self.table.player else self._why_no_moves
        return CommandWords(self.table.ui, self.table.commands(), otherwise)

    def _move_words(self, view: View, commands: CommandWords) -> list[Word]:
        say, word, custom = self._say, commands.word, commands.custom
        play = _("play them; the cards alone will do, as in 5 5, or 3-7, or king phoenix")
        push = _("push them; the cards alone will do")
        bomb = "bomb" if looks_like_cards("b") else "bomb b"  # in German, B is the Bube
        return [
            custom("push", "push", push, self._play_or_push, "CARDS"),
            custom("play", "play", play, self._play_or_push, "CARDS"),
            word("pass", "pass x", _("pass, also before your turn")),
            word("pass-trick", "auto f", _("pass for the rest of this trick; again to stop")),
            word("withdraw", "undo u"),
            word("grand", "grand"),
            *([word("no-grand", "no")] if self.table.step is TableStep.GRAND else ()),
            word("tichu", "tichu !", _("call Tichu")),
            word("bomb", bomb, _("play a bomb, even out of turn")),
            word("wait", "wait w", _("hold the table to think")),
            Word("hand cards v", _("your cards"), lambda: say(describe.hand_line(view.hand))),
            Word("suits", _("your cards by suit"), lambda: say(*describe.suit_lines(view.hand))),
            custom("suggest", "options", _("what you may play"), partial(self._list, view), "all"),
            Word("try", _("hear what they would make"), partial(self._try, view), "CARDS"),
            word("hint", "hint i", _("a hint")),
            Word("ok", "", self._take_hint),
        ]

    def _answer(self, question: FollowUp, line: str) -> Callback | None:
        word, options, draft = line.casefold(), list(enumerate(question.options)), self.table.draft
        if word == "ok":
            return self._take_hint if draft.suggested else partial(self.table.answer, draft.option)
        if question.kind is not FollowUpKind.WISH:
            named = [
                n for n, option in options if word and option.label.casefold().startswith(word)
            ]
            chosen = [n for n, _option in options if word == str(n + 1)] or named
        elif word in ("none", _("none").casefold()) or yes_or_no(word) is False:
            chosen = [0]
        else:
            chosen = [n for n, option in options if option.rank and option.rank == typed_rank(line)]
        return partial(self.table.answer, chosen[0]) if len(chosen) == 1 else None

    def _play_or_push(self, cards: str) -> None:
        if (view := self.table.player) is None:
            raise Mistyped(self._why_no_moves)
        if view.board.phase is Phase.EXCHANGE:
            self.table.submit(typed_push(view, cards))
            return
        chosen = typed_selection(view, cards)
        if not (seen := selection.preview(view, chosen)).playable:
            raise Mistyped(seen.text or _("These cards make no combination."))
        self.table.propose(chosen.play)

    def _try(self, view: View, cards: str) -> None:
        self._say(selection.preview(view, typed_selection(view, cards)).text)

    def _list(self, view: View, show_all: str) -> None:
        plays = list(dict.fromkeys(map(describe.play_words, selection.cheapest_first(view))))
        shown = plays if show_all else plays[:_FEW_OPTIONS]
        choices = "; ".join([*shown, _("pass")] if may_pass(view) else shown)
        self._say(describe.listing(_("You may"), choices) if choices else _("It is not your turn."))
        if more := len(plays) - len(shown):
            self._say(_("Type options all for {count} more.").format(count=more))

    def _take_hint(self) -> None:
        if self.table.draft.suggested is None:
            raise Mistyped(_("Nothing has been suggested. Type hint first."))
        self.table.submit(self.table.draft.suggested)
