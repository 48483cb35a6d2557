"""Ways to make a move and to ask the table for an agreement, for tests on the in-memory evening."""

from tichu.engine.defaults import timeout_action
from tichu.protocol.game.agreements import moves_in_reach
from tichu.protocol.game.facts import Agreement, AgreementKind

TAKE_BACK, REDEAL, CONCEDE = AgreementKind


def agreement_for(session, kind, back=0):
    """A take-back is of the latest move in reach, or of one so many further `back`."""
    move = moves_in_reach(session.game, session.seat)[back].at if kind is TAKE_BACK else 0
    return Agreement(kind, session.seat, move)


def propose(rig, session, kind, back=0):
    """Return why the host said no, if it did."""
    return rig.ask(session, session.proposal_of(agreement_for(session, kind, back)))


def answer(rig, session, yes=True):
    return rig.ask(session, session.answer_to(session.status.vote, yes))


def agree(rig, session, kind, back=0):
    """Propose, and have everyone who is asked say yes."""
    assert propose(rig, session, kind, back) is None
    for other in rig.sessions:
        if other.status.vote and other.key in other.status.vote.awaited:
            assert answer(rig, other) is None


def move(rig, action=None):
    """Let the person on turn act, by default as the timer would. Return their session."""
    rig.settle()
    session = next(s for s in rig.sessions if s.seat == rig.game().round.board.turn)
    assert session.act(action or timeout_action(session.view))
    rig.run(lambda: not session.pending, limit=10)
    rig.settle()
    assert session.declined is None
    return session
