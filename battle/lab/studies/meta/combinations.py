"""Cards that are strong only together, and whether a limit on copies would break them up."""

from collections.abc import Sequence

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.meta.items import without
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.proving import Mix, emptied
from battle.lab.studies.searching.study import scored
from workshop.content.loadouts import Loadout

STRONG = 0.35


def with_copies(loadout: Loadout, card: str, most: int) -> Loadout:
    return emptied(loadout, [slot for slot, held in enumerate(loadout.deck) if held == card][most:])


def combinations_in(expedition: Expedition, mix: Mix, builds: Sequence[Loadout]) -> Run[list[Result]]:
    """A card belongs to a build's combination if the build loses over half of its score without it."""
    cards = {build: list(dict.fromkeys(filter(None, build.deck))) for build in builds}
    variants = [
        variant
        for build in builds
        for card in cards[build]
        for variant in (build, without(build, ("spell", card)), with_copies(build, card, 1))
    ]
    standings = yield from expedition.scores(mix, variants, 240)
    found: dict[frozenset[str], Result] = {}
    for build in builds:
        if not cards[build] or (whole := standings[build].score) < STRONG:
            continue
        rows: list[Result] = [
            {
                "id": card,
                "copies": build.deck.count(card),
                "without": standings[without(build, ("spell", card))].score,
                "with_one_copy": standings[with_copies(build, card, 1)].score,
            }
            for card in cards[build]
            if standings[without(build, ("spell", card))].score < whole / 2
        ]
        if len(rows) > 1:
            limits = [row["id"] for row in rows if row["with_one_copy"] < whole / 2]
            combination = {**scored(build, standings[build], expedition.stock), "cards": rows, "limits": limits}
            found.setdefault(frozenset(row["id"] for row in rows), combination)
    return list(found.values())
