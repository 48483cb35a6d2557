"""What must hold whatever people do, all through an evening and at its end."""

from collections import Counter, defaultdict
from itertools import combinations

from tichu.host.outbox import FailureNews, GameNews, RoundNews
from tichu.protocol.audit.faults import HostFault
from tichu.protocol.game.chain import BODIES
from tichu.protocol.game.facts import HostChanged
from tichu.protocol.game.record import audit_record, pack


class EveningChecks:
    def __init__(self):
        self.tally = Counter()
        self.games = {}  # by id: how each began
        self.records = defaultdict(
            dict
        )  # by id and last head: the record with which a host ended it
        self._witnesses = defaultdict(set)  # by game and deal: who saw that round finished
        self._rounds = defaultdict(set)  # by evening and games begun: the standings' sums
        self.hosts = defaultdict(set)  # by evening: each key that it was hosted under
        self._settled = defaultdict(set)  # by game: each epoch and key that has planned a deal
        self._must_not_split = set()

    def host_turned(self, host, outbox):
        for news in outbox.news:
            if isinstance(news, FailureNews):
                raise news.error
            if isinstance(news, GameNews):
                self.records[news.game.id][news.game.head] = pack(news.game.entries[:])
            self.tally["rounds"] += isinstance(news, RoundNews)
        if outbox.writes:
            games = [table.game for table in host.core.games.tables.values()]
            self.hosts[host.evening.id].add(host.core.state.setup.identity.key)
            for game in games:
                self.games[game.id] = game.began
                self._settled[game.id].add((game.settled_host.epoch, game.settled_host.key))
            if games and not host.evening.playing:
                self._check_standings(host.evening, games)

    def guest_turned(self, guest):
        session = guest.session
        if audit := session.audit:
            assert not _accusations(audit), f"{guest.laptop} accuses a host: {audit.findings}"
            if audit.opened and session.seat is not None:
                deal = audit.game.results[len(audit.opened) - 1].deal
                self._witnesses[audit.game.id, deal].add(session.key)

    def forget(self, keys):
        """A wiped laptop, or one that follows a minority, no longer vouches for a round."""
        for witnesses in self._witnesses.values():
            witnesses -= keys

    def everyone_is_back(self):
        """A game that has not ended anywhere must now end once, unless two equal hosts had it."""
        ended = {self.games[game].evening for game, records in self.records.items() if records}
        for game, hosts in self._settled.items():
            if self.games[game].evening not in ended and len(dict(hosts)) == len(hosts):
                self._must_not_split.add(game)

    def at_the_end(self):
        for game in self.games:
            copies = [self._audited(record) for record in self.records[game].values()]
            assert copies, "a game is lost"
            self.tally.update({"games": 1, "games that split": len(copies) > 1})
            assert not (copies[1:] and game in self._must_not_split), "someone was locked out"
            for one, other in combinations(copies, 2):
                self._check_split_is_recorded(one, other)
            kept = {result.deal for copy in copies for result in copy.results}
            for (seen_in, deal), witnesses in self._witnesses.items():
                most = seen_in == game and 2 * len(witnesses) > len(copies[0].people)
                assert deal in kept or not most, "a round that most had finished is lost"

    def _audited(self, record):
        audit = audit_record(record)
        game = audit.game
        assert not _accusations(audit), f"a record accuses an honest host: {audit.findings}"
        numbers = [result.number for result in game.results]
        assert numbers == list(range(1, len(audit.opened) + 1)), "a round counts twice, or not"
        assert game.ended_early or len(numbers) == game.terms.rounds
        self.tally["changes of host"] += len(audit.successions)
        return game

    def _check_split_is_recorded(self, one, other):
        pairs = zip(one.entries, other.entries, strict=False)
        parting = next(pair for pair in pairs if pair[0].body != pair[1].body)
        facts = [BODIES.decode(entry.body).fact for entry in parting]
        assert any(isinstance(f, HostChanged) for f in facts), "two hosts, unknown to the record"

    def _check_standings(self, evening, games):
        """The standings must be those before these games, with each of their rounds added once."""
        total = sum(standing.rounds for standing in evening.standings)
        known = self._rounds[evening.id, evening.games_begun]
        if total not in known:
            played = sum(bool(p.key) for g in games for r in g.results for p in r.players)
            before = self._rounds[evening.id, evening.games_begun - 1] or {0}
            assert total - played in before, "the standings count a round twice, or not at all"
            known.add(total)


def _accusations(audit):
    """Return the findings, but for the limit that docs/recovery.md states: a host who returns."""
    hosts = [term.key for term in audit.game.hosts]
    most = max(map(hosts.count, hosts))
    unbacked = not all(each.by_majority for each in audit.successions)
    excused = HostFault.REDEAL if most > 2 or (most == 2 and unbacked) else None
    return [finding for finding in audit.findings if finding.fault is not excused]
