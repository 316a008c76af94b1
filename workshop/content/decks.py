"""How a deck reads, without fighting: its casts, its resonances, and the cards that can do nothing.

The deck editor draws this, and the simulator runs it. Slots count from 0.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from workshop.content.catalogue import Entry, Library
from workshop.content.resonances import Link, find_links
from workshop.content.stats import core_stats, with_passives
from workshop.content.traits import Carried, carried_traits
from workshop.specs.enums import CoreFeature, LogicOp, SpellType, Topology

PAYLOAD_DEPTH = 4
LOOP_COUNT = 8


class Idle(TextChoices):
    """Why a card does nothing. The labels are sentences for the editor."""

    NO_SLOT = "no_slot", _("The core has no slot for this card.")
    NO_ACTION = "no_action", _("No action follows this card, so it is never cast.")
    TOO_DEAR = "too_dear", _("This cast costs more mana than the core holds, so it is skipped.")
    GATE_SHUT = "gate_shut", _("A gate before this card can never open.")
    TOO_DEEP = "too_deep", _("Payloads nest four deep at most, so this one is never released.")
    NO_PAYLOAD = "no_payload", _("No group follows for this trigger to release.")
    SPARE_TRIGGER = "spare_trigger", _("Only the first trigger in a group counts.")
    NOTHING_TO_JOIN = "nothing_to_join", _("No group follows for this card to join.")


@dataclass(frozen=True)
class Play:
    """A card as it is played, with all that it governs: the rest of its group, then any groups it joins."""

    slot: int
    then: tuple["Play", ...] = ()
    repeats: int = 1
    """Loops inside loops repeat at most LOOP_COUNT times in all, so this can be less than the card asks."""
    group: tuple[int, ...] = ()
    """An action's whole group, in reading order."""
    trigger: int | None = None
    payload: "Play | None" = None
    """With a trigger and no payload, the payload was too deep."""


@dataclass(frozen=True)
class Group:
    slots: tuple[int, ...]
    stream: int
    cast: int
    """Groups with the same stream and cast are paid for together."""
    depth: int
    """0 when cast directly, 1 for a payload, 2 for a payload's payload."""


Cast = tuple[Play, ...]


@dataclass
class DeckReading:
    core: Entry | None
    """With its numbers as the passive traits leave them."""
    cards: list[Entry | None]
    """One for each of the core's slots."""
    streams: list[tuple[list[Cast], list[Cast]]] = field(default_factory=list)
    """Each stream's first pass and its later ones, which differ only in a ring."""
    groups: list[Group] = field(default_factory=list)
    """As the later passes have them."""
    always: Play | None = None
    """The action that ALWAYS_CAST_LAST adds to every cast."""
    links: list[Link] = field(default_factory=list)
    unslotted: list[int] = field(default_factory=list)
    passes: list[tuple["_Pass", "_Pass"]] = field(default_factory=list, compare=False, repr=False)

    @cached_property
    def idle(self) -> dict[int, Idle]:
        """Worked out only when asked for, because a search reads thousands of decks just to fight with them."""
        first, later = ({slot: why for laps in self.passes for slot, why in laps[lap].judged.items()} for lap in (0, 1))
        idle = dict.fromkeys(self.unslotted, Idle.NO_SLOT)
        for slot, card in enumerate(self.cards):
            if not card or (self.always and slot == self.always.slot):
                continue
            if first.get(slot, Idle.NO_ACTION) and (reason := later.get(slot, Idle.NO_ACTION)):
                idle[slot] = reason
        return idle

    def card(self, slot: int) -> Entry:
        card = self.cards[slot]
        assert card is not None
        return card

    def has(self, feature: CoreFeature) -> bool:
        return self.core is not None and self.core["feature"] == feature

    def of_type(self, slots: Sequence[int], spell_type: SpellType) -> list[int]:
        return [slot for slot in slots if (card := self.cards[slot]) and card["type"] == spell_type]

    def price(self, play: Play) -> float:
        """The mana paid on reaching a card. An action pays for its whole payload, as if every gate were open."""
        card = self.card(play.slot)
        if card["type"] == SpellType.LOGIC or self.has(CoreFeature.INFINITE_SPELLS):
            return 0
        return float(card["mana_cost"]) + (self.full_price(play.payload) if play.payload else 0)

    def full_price(self, play: Play) -> float:
        return self.price(play) + play.repeats * sum(map(self.full_price, play.then))


def read_deck(library: Library, build: Entry, also: Iterable[Carried] = ()) -> DeckReading:
    """Reads the `core_id` and `deck` of a build or an enemy. Its parts, and `also`, matter only for their traits."""
    core = library.entry("core", build["core_id"]) if build["core_id"] else None
    if core and (carried := [*carried_traits(library, build), *also]):
        core = {**core, **{name: stat.value for name, stat in with_passives(core_stats(core), carried).items()}}
    deck, size = build["deck"], core["slots"] if core else 0
    spells = {key: library.entry("spell", key) for key in set(deck[:size]) if key}
    reading = DeckReading(core, [spells.get(deck[slot]) if slot < len(deck) else None for slot in range(size)])
    reading.unslotted = [slot for slot in range(size, len(deck)) if deck[slot]]
    if core is None or not spells:
        return reading
    reading.links = find_links(library, core, reading.cards)
    if reading.has(CoreFeature.ALWAYS_CAST_LAST) and (actions := reading.of_type(range(size), SpellType.ACTION)):
        reading.always = Play(actions[-1], group=(actions[-1],))
    for stream, rows in enumerate(_streams(reading, core)):
        first = _Pass(reading, stream, rows, carry=False)
        later = _Pass(reading, stream, rows, carry=True) if core["topology"] == Topology.CIRCUIT else first
        reading.passes.append((first, later))
        if first.casts or reading.always:
            reading.streams.append((first.casts or [()], later.casts or [()]))
        reading.groups += sorted(later.groups, key=lambda group: group.slots[-1])
    if reading.always:
        reading.groups.append(Group((reading.always.slot,), 0, -1, 0))
    return reading


def _streams(reading: DeckReading, core: Entry) -> list[list[list[int]]]:
    """Each stream's rows of filled slots. Only a matrix has more than one row."""
    slots = range(core["slots"])
    ways = 2 if reading.has(CoreFeature.DUAL_STREAM) else 1
    if core["topology"] == Topology.MATRIX:
        rows = [slots[start : start + core["columns"]] for start in slots[:: core["columns"]]]
        streams = [rows[way::ways] for way in range(ways)]
    else:
        streams = [[slots[way::ways]] for way in range(ways)]
    apart = reading.always.slot if reading.always else None
    return [[[slot for slot in row if reading.cards[slot] and slot != apart] for row in rows] for rows in streams]


class _Pass:
    """One stream, read from start to end. It leaves a verdict on each card that it meets: None, or why it is idle."""

    def __init__(self, reading: DeckReading, stream: int, rows: list[list[int]], *, carry: bool) -> None:
        assert reading.core is not None
        self.reading, self.core, self.stream = reading, reading.core, stream
        self.verdicts: dict[int, Idle | None] = {}
        self.waiting: deque[list[int]] = deque()
        self.casts: list[Cast] = []
        self.groups: list[Group] = []
        self.read(rows, carry=carry)

    @cached_property
    def judged(self) -> dict[int, Idle | None]:
        for cast in self.casts:
            self.judge(cast, self.core["mana_max"])
        return self.verdicts

    def read(self, rows: list[list[int]], *, carry: bool) -> None:
        for row in rows:
            group: list[int] = []
            for slot in row:
                group.append(slot)
                if self.reading.card(slot)["type"] == SpellType.ACTION:
                    self.waiting.append(group)
                    group = []
            if carry and self.waiting:
                self.waiting[0][:0] = group
            while self.waiting:
                plays = [self.take(0, 1)]
                while self.waiting and self.core["topology"] == Topology.MATRIX:
                    plays.append(self.take(0, 1))
                self.casts.append(tuple(plays))

    def take(self, depth: int, repeated: int) -> Play:
        slots = self.waiting.popleft()
        self.groups.append(Group(tuple(slots), self.stream, len(self.casts), depth))
        self.verdicts.update(dict.fromkeys(slots, Idle.TOO_DEEP if depth > PAYLOAD_DEPTH else None))
        triggers = self.reading.of_type(slots, SpellType.TRIGGER)
        self.blame(triggers[1:], Idle.SPARE_TRIGGER)
        trigger = triggers[0] if triggers else None
        payload = None
        if trigger is not None and not self.waiting:
            self.blame([trigger], Idle.NO_PAYLOAD)
            trigger = None
        elif trigger is not None:
            payload = self.take(depth + 1, 1)
        action = Play(slots[-1], (), 1, tuple(slots), trigger, payload if depth < PAYLOAD_DEPTH else None)
        return self.chain(slots[:-1], action, depth, repeated)

    def chain(self, slots: list[int], action: Play, depth: int, repeated: int) -> Play:
        if not slots:
            return action
        card = self.reading.card(slots[0])
        loops = card["type"] == SpellType.LOGIC and card["logic_op"] == LogicOp.LOOP
        repeats = min(card["loop_count"], LOOP_COUNT // repeated) if loops else 1
        then = [self.chain(slots[1:], action, depth, repeated * repeats)]
        if card["type"] == SpellType.MODIFIER and card["multicast"]:
            while self.waiting and len(then) <= card["multicast"]:
                then.append(self.take(depth, repeated))
            if len(then) == 1:
                self.blame(slots[:1], Idle.NOTHING_TO_JOIN)
        return Play(slots[0], tuple(then), repeats)

    def blame(self, slots: list[int], reason: Idle) -> None:
        self.verdicts.update({slot: reason for slot in slots if not self.verdicts[slot]})

    def judge(self, cast: Cast, mana_max: float) -> None:
        """A card is too dear if the cast is, even with only the gates before that card open."""
        reached = [entry for play in cast for entry in self.reach(play, frozenset(), 1)]
        prices = {gates: sum(price for _slot, others, price in reached if others <= gates) for _s, gates, _p in reached}
        for slot, gates, _price in reached:
            cards = map(self.reading.card, gates)
            if any(card["logic_op"] == LogicOp.IF_HP_BELOW and card["hp_below"] == 0 for card in cards):
                self.blame([slot], Idle.GATE_SHUT)
            elif prices[gates] > mana_max + 1e-6:
                self.blame([slot], Idle.TOO_DEAR)

    def reach(self, play: Play, gates: frozenset[int], times: int) -> Iterator[tuple[int, frozenset[int], float]]:
        """Each card with the gates before it and all that is paid for it."""
        yield play.slot, gates, self.reading.price(play) * times
        if is_gate(self.reading.card(play.slot)):
            gates |= {play.slot}
        if play.payload:
            yield from self.reach(play.payload, gates, 0)
        for governed in play.then:
            yield from self.reach(governed, gates, times * play.repeats)


def is_gate(card: Entry) -> bool:
    return bool(card["type"] == SpellType.LOGIC and card["logic_op"] != LogicOp.LOOP)
