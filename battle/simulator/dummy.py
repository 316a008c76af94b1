"""A deck against a target that stands still and never falls, explained cast by cast."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.constants import EventKind
from battle.simulator.bodies import head_with, minion_stats
from battle.simulator.duels import build_in
from battle.simulator.packed import PackedBattle
from battle.simulator.packer import fill
from battle.simulator.recordings import Recording, record
from battle.simulator.sources import A, B, Source
from battle.simulator.traits import HOOKS
from workshop.content.catalogue import Entry, Library
from workshop.content.decks import DeckReading, Play
from workshop.content.resonances import Link
from workshop.specs.enums import TraitEffect

ARENA = {"arena_radius": 12, "placements": [], "traits": []}
DUMMY_RADIUS = 1.3
# So great that float32 loses every hit in it.
DUMMY_HP = 1e30
MOST_EXPLAINED_EVENTS = 5000
TOLD = [EventKind[name] for name in ("CAST", "HOOK", "SKIP", "RELEASE", "BUDGET", "GATE", "ACTION", "RESONANCE")]
OF_TRAITS = [EventKind.TRAIT, EventKind.HEAL, EventKind.SHIELD]


@dataclass
class Node:
    """One line of the tree. Its `kind` says which other fields are set:

    cast       `mana` paid, `children`
    skipped    a cast dearer than the core: its `mana`, and the `slots` passed over
    hook       a free cast: `hook` (a Hook key) or else the trait as its `source`, `children`
    gate       `spell`, `slot`, `open`, and when shut the `slots` that it skipped
    action     `spell`, `damage` a hit, the `slots` of the modifiers applied. From the deck: its `slot`, the `links`
               that multiplied it, and any `trigger` slot. A resonance's result has no slot, and its one link.
    resonance  `links` holds the one that fired: its recipe, and the two slots whose tags matched
    payload    under the cast that paid for it: `spell` carried it, `children`
    trait      `source` fired with `value`, and really gave the HP or shield `gained`. One that casts is a hook.
    budget     `source` met `budget`, `times` times
    """

    kind: str
    seconds: float
    spell: str | None = None
    slot: int | None = None
    slots: tuple[int, ...] = ()
    mana: float = 0
    damage: float = 0
    value: float = 0
    gained: float = 0
    open: bool = True
    hook: str = ""
    trigger: int | None = None
    links: tuple[Link, ...] = ()
    source: Source | None = None
    budget: c.Budget | None = None
    times: int = 0
    children: list["Node"] = field(default_factory=list)


@dataclass(frozen=True)
class DummyRun:
    reading: DeckReading
    """`reading.cards[slot]` is the spell in a slot."""
    casts: list[Node]
    """The first MOST_EXPLAINED_EVENTS lines' worth."""
    seconds: float
    damage_per_second: dict[Source, float]
    """The greatest first."""
    mana: NDArray[np.float32]
    """After each tick, from tick 0."""
    recording: Recording

    @property
    def dps(self) -> float:
        return sum(self.damage_per_second.values())


def run_dummy(
    library: Library,
    build: str | Entry,
    *,
    seconds: float = 10,
    distance: float = 6,
    hp_share: float = 1,
    moving: bool = False,
    seed: int = 0,
) -> DummyRun:
    """The caster stands `distance` from the dummy, unarmed, at `hp_share` of its HP and losing none.

    With `moving` it is launched with its weapon as in a duel, which lets its screw's wall and weapon hooks fire.
    """
    packed = PackedBattle(library, [build_in(library, build)], ARENA, full=True)
    caster, dummy = (kit.head for kit in packed.contenders)
    caster["start_hp"] *= hp_share
    if not moving:
        fill(caster["stats"], speed=0, drain=0)
        caster["stats"]["weapon"]["kind"] = c.UNARMED
        caster["terms"][c.MOVE_SPEED]["high"] = packed.setup["tuning"]["spin_drain_idle_per_sec"] = 0
    dummy["terms"] = head_with(minion_stats(radius=DUMMY_RADIUS))["terms"]
    fill(dummy["terms"][c.MAX_HP], low=DUMMY_HP, high=DUMMY_HP)
    dummy["terms"][c.MOVE_SPEED]["high"] = 0
    fill(dummy, has_top=True, start_hp=DUMMY_HP)
    fill(dummy["stats"], hp=DUMMY_HP, radius=DUMMY_RADIUS, control=1, exposure=1, damage_out=1)
    dummy["stats"]["touch"]["source"] = packed.sources.number(B, "dummy")
    ticks = max(1, min(round(seconds * c.TICKS_PER_SECOND), c.TIME_LIMIT))
    fill(packed.setup["tuning"], time_limit=ticks, start_x=distance / 2)
    recording = record(packed, seed, 0)
    lasted = recording.result.mean_seconds
    rates = {source: dealt / lasted for source, dealt in recording.result.damage_to(B).items()}
    mana = recording.frames_of(A)["mana"]
    return DummyRun(packed.programs[A].reading, explain(packed, recording), lasted, rates, mana, recording)


def slots_under(plays: tuple[Play, ...]) -> tuple[int, ...]:
    return tuple(
        slot for play in plays for slot in (play.slot, *slots_under((play.payload,) if play.payload else play.then))
    )


def explain(packed: PackedBattle, recording: Recording) -> list[Node]:
    notes, roots, serial = packed.programs[A].notes, [], 0
    casts: dict[int, Node] = {}
    firings: dict[tuple[Source, int], list[Node]] = {}
    parent = None
    told = recording.events[np.isin(recording.events["kind"], TOLD + OF_TRAITS)][:MOST_EXPLAINED_EVENTS]
    for tick, kind, number, value, detail, modifiers in told[
        ["tick", "kind", "source", "value", "detail", "modifiers"]
    ].tolist():
        source, seconds = recording.sources[number], tick / c.TICKS_PER_SECOND
        if kind == EventKind.TRAIT:
            if packed.packer.library.entry("trait", source.id)["effect"] != TraitEffect.CAST:
                roots.append(Node("trait", seconds, source=source, value=value))
                firings.setdefault((source, tick), []).append(roots[-1])
        elif kind in OF_TRAITS:
            # A round's firings all come before their effects.
            min(firings[source, tick], key=lambda node: bool(node.gained)).gained += value
        elif source.side == B and kind != EventKind.BUDGET:
            continue
        elif kind in (EventKind.CAST, EventKind.HOOK):
            serial += 1
            parent = casts[serial] = Node("cast", seconds, mana=value)
            if kind == EventKind.HOOK and detail >= 0:
                parent.kind, parent.hook = "hook", list(HOOKS)[detail].value
            elif kind == EventKind.HOOK:
                parent.kind, parent.source = "hook", source
            roots.append(parent)
        elif kind == EventKind.SKIP:
            roots.append(Node("skipped", seconds, mana=value, slots=slots_under(packed.programs[A].casts[detail])))
        elif kind == EventKind.RELEASE:
            parent = Node("payload", seconds, spell=source.id)
            casts[detail].children.append(parent)
        elif kind == EventKind.BUDGET:
            if parent and parent.seconds == seconds:
                parent.children.append(
                    Node("budget", seconds, source=source, budget=c.Budget(detail), times=int(value))
                )
        elif parent:
            play, links = (None, ()) if parent.kind == "hook" else notes[detail]
            node = Node(EventKind(kind).name.lower(), seconds, slot=play.slot if play else None, links=links)
            if kind == EventKind.GATE and play:
                node.spell, node.open, node.slots = source.id, bool(value), () if value else slots_under(play.then)
            elif kind == EventKind.ACTION:
                node.spell, node.damage, node.trigger = source.id, value, play.trigger if play else None
                node.slots = tuple(slot for slot in range(c.SLOTS) if modifiers >> slot & 1)
            parent.children.append(node)
    return roots
