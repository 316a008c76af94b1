"""Whole kits: a top's, an enemy's, and those that a battle's statuses and summons share."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from battle.engine.layout import blank
from battle.engine.setup import KitHead
from battle.simulator.bodies import enemy_head, head_with, minion_stats
from battle.simulator.packer import PackedKit, Packer
from battle.simulator.programs import Program
from battle.simulator.sources import A, B
from battle.simulator.traits import Wanted, hooks_of
from workshop.content.catalogue import Entry
from workshop.content.decks import DeckReading, read_deck
from workshop.content.traits import Carried, carried_traits, is_passive, traits_of


def program_of(packer: Packer, holder: Entry, side: int, also: Sequence[Carried] = ()) -> Program:
    """Of a build or an enemy. Its passive traits are in its stats already."""
    library = packer.library
    hooks = hooks_of(library.entry("screw", holder["screw_id"])) if "screw_id" in holder else []
    wanted = [Wanted(it) for it in (*carried_traits(library, holder), *also) if not is_passive(it.trait)]
    return Program(packer, side, read_deck(library, holder, also), hooks + wanted)


def has_status(head: Any) -> bool:
    return bool(head["stats"]["weapon"]["blow"]["status"])


def enemy_kit(packer: Packer, enemy: Entry) -> PackedKit:
    head = enemy_head(packer, enemy)
    return program_of(packer, enemy, B).pack(head)


def status_kit(packer: Packer, side: int) -> PackedKit:
    """The traits of every status that may be put on a side."""
    statuses = sorted(packer.suffered[side].items())
    wanted = [Wanted(it, index) for index, status in statuses for it in traits_of(packer.library, "status", status)]
    if not wanted:
        return no_kit()
    program = Program(packer, side, DeckReading(None, []), wanted)
    kit = program.pack(blank(KitHead))
    for event, holder, _row in program.table.rows:
        packer.statuses[holder]["listens"] |= 1 << event
    return kit


@cache
def no_kit() -> PackedKit:
    return PackedKit(blank(KitHead))


@cache
def summon_kit() -> PackedKit:
    """Only the limits of its stats. The rest is each summon's own."""
    return PackedKit(head_with(minion_stats()))


def shared_kits(packer: Packer) -> list[PackedKit]:
    """For after every other kit is packed. A status's traits may bring in more statuses."""
    while True:
        known = [len(statuses) for statuses in packer.suffered]
        kits = [status_kit(packer, side) for side in (A, B)]
        if known == [len(statuses) for statuses in packer.suffered]:
            return [*kits, summon_kit()]
