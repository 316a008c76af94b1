"""A number that may move, on a scale where equal distances feel alike, and what moving it costs the design."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from battle.lab.jobs.tasks import Content
from battle.lab.studies.tools.fields import Varied, fields_of
from battle.lab.studies.tools.ownership import records_of, records_of_maps
from workshop.content.catalogue import Catalogue
from workshop.models.record import METRES, SPEED
from workshop.specs import Angle, Number, Whole

SHARED_BY_ALL = ("tuning", "map")
# Decks are laid out by these, and records name a status by its index.
STRUCTURE = ("slots", "columns", "index")
FARTHEST = math.log(30)
FEWEST_PEERS = 4
PROBE = 0.25


@dataclass(eq=False)
class Lever:
    """Its position is 0 today. It is the logarithm of the ratio to today's value, wherever that has a meaning."""

    varied: Varied
    users: list[int]
    """The places of the builds that fight with it."""
    peers: list[float]
    """The values of this field in all records of its kind."""
    released: float | None = None
    """What players have, if that is not today's value."""

    @cached_property
    def spec(self) -> Number:
        assert isinstance(self.varied.spec, Number)
        return self.varied.spec

    @cached_property
    def _unit(self) -> float | None:
        """For a number that is 0 or may pass it, how much one position is."""
        low, high = self.varied.usual_limits
        if self.varied.value and not low < 0 < high:
            return None
        return max(abs(self.varied.value), min((high - low) / 4, 10))

    def position(self, value: float) -> float:
        today = self.varied.value
        return float((value - today) / self._unit if self._unit else math.log(max(value / today, 1e-9)))

    def position_in(self, values: Mapping["Lever", float]) -> float:
        return self.position(values.get(self, self.varied.value))

    def value(self, position: float) -> float:
        today = self.varied.value
        return float(today + position * self._unit if self._unit else today * math.exp(position))

    @cached_property
    def ends(self) -> tuple[float, float]:
        # A count of 0 means "no cap" or "none", which is another rule and not a smaller number.
        low, high = self.varied.usual_limits
        low = 1 if self.spec.is_whole and self.varied.value > 0 else low
        first, last = sorted(map(self.position, (low, high)))
        return max(first, -FARTHEST), min(last, FARTHEST)

    @cached_property
    def _is_shape(self) -> bool:
        """Sizes, speeds and counts make a thing what it is. Damage, HP and timings are what a designer turns first."""
        return isinstance(self.spec, Angle | Whole) or self.spec.unit in (METRES, SPEED)

    @cached_property
    def _among_peers(self) -> tuple[float, float]:
        if len(self.peers) < FEWEST_PEERS:
            return self.ends
        low, high = np.quantile(self.peers, [0.2, 0.8], method="nearest")
        return self.position(low), self.position(high)

    @cached_property
    def home(self) -> float:
        """The position that it is most natural to move to: its released value, or else the nearest of its peers'."""
        if self.released is not None:
            return min(max(self.position(self.released), self.ends[0]), self.ends[1])
        return 0 if self._is_shape else min(max(0, self._among_peers[0]), self._among_peers[1])

    @property
    def usual(self) -> tuple[float, float]:
        """The positions between which it is no odder than its peers, than today or than in the release."""
        return min(0, self.home, self._among_peers[0]), max(0, self.home, self._among_peers[1])

    @property
    def unusual_price(self) -> float:
        """For each position beyond the usual ones. The more alike its peers are, the more it would stand out."""
        low, high = self._among_peers
        return min(max(0.25 / (high - low + 1e-9), 0.3), 3)

    @property
    def turning_point(self) -> float | None:
        """The position past which a bonus would become a penalty, or the other way round."""
        low, high = self.varied.usual_limits
        point = self.position(1) if self.varied.is_factor else self.position(0) if low < 0 < high else 0
        was_past_it = self.released is not None and point and self.home / point > 1
        return None if was_past_it else point or None

    @cached_property
    def price(self) -> float:
        if self.released is not None:
            return 0.7
        return 1 + 2 * is_idle(self.varied) + self._is_shape + 0.3 * min(len(self.users) - 1, 5)

    def rounded(self, position: float, leeway: float = 0) -> float:
        """The roundest valid value within `leeway` of the position, or else the nearest of three digits."""
        is_angle = isinstance(self.spec, Angle)
        if self.released is not None and abs(self.position(self.released) - position) <= leeway:
            position = self.position(self.released)
            leeway = 1e-6
        exact = math.degrees(self.value(position)) if is_angle else self.value(position)
        size = 10.0 ** math.floor(math.log10(max(abs(exact), self._unit / 10 if self._unit else 0)))
        finest = 1 if self.spec.is_whole or (is_angle and size >= 1) or size >= 10 else 0
        valid = []
        for step in (max(finest, size * share) for share in (1, 0.5, 0.1, 0.05, 0.01)):
            nearest = round(exact / step)
            for steps in (nearest, nearest + (1 if exact > nearest * step else -1)):
                neat = float(f"{steps * step:.10g}")
                value = math.radians(neat) if is_angle else round(neat) if self.spec.is_whole else neat
                if self._allows(value):
                    if abs(self.position(value) - position) <= leeway:
                        return value
                    valid.append(value)
        return min([*valid, self.varied.value], key=lambda value: abs(self.position(value) - position))

    def _allows(self, value: float) -> bool:
        is_within = self.spec.low <= value <= self.spec.high and self.position(value) >= self.ends[0] - 1e-9
        return is_within and not any(self.varied.kind.model.problems({**self.varied.entry, self.spec.name: value}))

    def probe(self, value: float) -> float:
        """Another value at which to see what it does: the way back, or else the way home."""
        here = self.position(value)
        way = -math.copysign(PROBE, here) if here else math.copysign(max(PROBE, abs(self.home)), self.home or -1)
        tried = [self.rounded(here + way * times, PROBE / 5) for times in (1, -1, 3, -3)]
        return next((other for other in tried if other != value), value)


def numbers_in(catalogue: Catalogue) -> list[Varied]:
    return [varied for varied in fields_of(catalogue, numeric=True) if varied.spec.name not in STRUCTURE]


def is_idle(varied: Varied) -> bool:
    """A 0, or a factor or chance of 1. Moving it would give its record an effect that it does not have."""
    return bool(varied.value == 0 or (varied.value == 1 and (varied.is_factor or varied.spec.name == "chance")))


def moves_unasked(varied: Varied) -> bool:
    """The rules of the whole game, counts and idle numbers move only where `vary` matches them."""
    return varied.kind.key not in SHARED_BY_ALL and not isinstance(varied.spec, Whole) and not is_idle(varied)


def released_value(varied: Varied, release: Catalogue) -> float | None:
    """Only if it has been edited since."""
    old = release.get(varied.kind.key, varied.entry["uid"], "uid")
    return old[varied.spec.name] if old and varied.spec.applies(old) and old[varied.spec.name] != varied.value else None


def levers_for(fields: Sequence[Varied], content: Content, builds: Sequence[str]) -> list[Lever]:
    catalogue, users, peers = content.draft, defaultdict(list), defaultdict(list)
    for place, build in enumerate(builds):
        for kind, entry in records_of(catalogue, catalogue.entry("build", build)):
            users[kind, entry["id"]].append(place)
    for varied in numbers_in(catalogue):
        # Two traits' numbers seldom measure the same thing.
        if varied.value and varied.kind.key != "trait":
            peers[varied.spec].append(varied.value)
    for record in (*records_of_maps(catalogue), ("tuning", catalogue.tuning["id"])):
        users[record] = list(range(len(builds)))
    levers = []
    for one in fields:
        used_by = users[one.kind.key, one.entry["id"]]
        if used_by:
            levers.append(Lever(one, used_by, peers[one.spec], released_value(one, content.baseline)))
    return levers
