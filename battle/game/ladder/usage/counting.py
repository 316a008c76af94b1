"""Counts players' sides of rated matches, a player at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from battle.game.ladder.usage.figures import FEWEST_PLAYERS, Rates, SubjectUse, Usage, WinRecord
from battle.game.ladder.usage.subjects import ARCHETYPE, subjects_in
from battle.game.ladder.usage.votes import Votes
from battle.models import Lineup, MatchSide
from battle.models.matches import Result
from workshop.content.archetypes import action_ids
from workshop.store.releases.current import released_catalogue

EVERY_RELEASE = 0

Key = tuple[str, str]
"""A subject's kind and key."""


@dataclass(slots=True)
class Poll:
    """Of one subject."""

    record: WinRecord = field(default_factory=WinRecord)
    picked: Votes = field(default_factory=Votes)
    won: Votes = field(default_factory=Votes)

    def vote(self, record: WinRecord, matches: int) -> None:
        self.picked.add(record.picks / matches, matches)
        self.won.add(record.score, record.picks)

    def use(self, total: "Poll") -> SubjectUse:
        if self.won.players < FEWEST_PLAYERS:
            return SubjectUse(self.record)
        picked = self.picked.among(total.picked).estimate()
        return SubjectUse(self.record, Rates(players=self.won.players, pick_rate=picked, win_rate=self.won.estimate()))


class Polls:
    """Of one release, or of all."""

    def __init__(self) -> None:
        self.total = Poll()
        self.subjects: dict[Key, Poll] = defaultdict(Poll)

    def add(self, played: Iterable[tuple[list[Key], WinRecord]], *, votes: bool) -> None:
        """All that one player played."""
        total = WinRecord()
        records: dict[Key, WinRecord] = defaultdict(WinRecord)
        for subjects, record in played:
            total.add(record)
            for subject in subjects:
                records[subject].add(record)
        for poll, record in [(self.total, total), *((self.subjects[key], one) for key, one in records.items())]:
            poll.record.add(record)
            if votes:
                poll.vote(record, total.picks)

    def usage(self) -> Usage:
        uses: dict[str, dict[str, SubjectUse]] = defaultdict(dict)
        for (kind, key), poll in self.subjects.items():
            if (use := poll.use(self.total)).rates or kind != ARCHETYPE:
                uses[kind][key] = use
        return Usage(players=self.total.won.players, total=self.total.use(self.total), uses=uses)


def count_usage(periods: Iterable[int]) -> dict[int, Usage]:
    """By release number, or EVERY_RELEASE."""
    polls, subjects = {period: Polls() for period in periods}, _subjects_by_lineup()
    results = {result.value: Count("pk", filter=Q(result=result)) for result in (Result.WIN, Result.DRAW, Result.LOSS)}
    records = _rated_sides().values_list("user", "match__release", "lineup").annotate(**results).order_by("user")
    for player, rows in groupby(records.iterator(), itemgetter(0)):
        played = defaultdict(list)
        for _player, release, lineup, *counts in rows:
            # A lineup may have had its first match since the lineups were read.
            for period in polls.keys() & {release, EVERY_RELEASE} if lineup in subjects else ():
                played[period].append((subjects[lineup], WinRecord(*counts)))
        for period, lineups in played.items():
            # Deleted accounts cannot be told apart, so they have no vote.
            polls[period].add(lineups, votes=player is not None)
    return {period: poll.usage() for period, poll in polls.items()}


def _rated_sides() -> QuerySet[MatchSide]:
    """A house build's side is never rated. A banned player's matches go whole, since they may have been thrown."""
    banned = User.objects.exclude(banned_at=None)
    return MatchSide.objects.filter(rating__isnull=False).exclude(user__in=banned).exclude(rival__in=banned)


def _subjects_by_lineup() -> dict[int, list[Key]]:
    catalogue = released_catalogue()
    actions = action_ids(catalogue)
    # Lineups far outnumber subjects, so they share one copy of each.
    shared: dict[Key, Key] = {}
    return {
        lineup: [shared.setdefault(key, key) for key in subjects_in(catalogue, loadout, actions)]
        for lineup, loadout in Lineup.objects.values_list("pk", "loadout").iterator()
    }
