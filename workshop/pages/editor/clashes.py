"""Shows where two people's values for one field differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Library
from workshop.content.diff import NOTHING
from workshop.content.kinds import KINDS
from workshop.specs import Deck, Placements, SpawnGroups, Spec, TraitList
from workshop.specs.lists import MAP_ITEMS
from workshop.specs.text import title
from workshop.store.writing import Problem

ClashRow = tuple[str, str, str]
"""A place in a list, with what the other person has there and what this one has."""


def described(library: Library, problem: Problem) -> dict[str, Any]:
    spec = KINDS[problem.kind].specs[problem.field]
    rows = list(_rows(library, spec, *problem.clash)) if problem.clash else []
    message = _("Someone saved this list meanwhile. Places that differ: %(count)d.") % {"count": len(rows)}
    return {"message": message if rows else problem.message, "rows": rows, "joins": isinstance(spec, TraitList)}


def _rows(library: Library, spec: Spec, theirs: Any, mine: Any) -> Iterator[ClashRow]:
    def name(kind: str, key: str) -> str:
        return title(library.get(kind, key) or {"id": key})

    match spec:
        case Placements():
            sides = [{(cell["grid_x"], cell["grid_y"]): cell["item"] for cell in side} for side in (theirs, mine)]
            for place in sorted(sides[0].keys() | sides[1].keys()):
                their_item, my_item = (MAP_ITEMS.labels.get(side.get(place), NOTHING) for side in sides)
                if their_item != my_item:
                    yield str(place), their_item, my_item
        case Deck() | TraitList():
            for slot, cards in enumerate(zip_longest(theirs, mine), 1):
                if cards[0] != cards[1]:
                    their_card, my_card = (name(spec.target, card) if card else NOTHING for card in cards)
                    label = _("Slot %(number)d") % {"number": slot} if isinstance(spec, Deck) else str(slot)
                    yield label, their_card, my_card
        case SpawnGroups():
            for number, groups in enumerate(zip_longest(theirs, mine), 1):
                if groups[0] != groups[1]:
                    their_group, my_group = (
                        spec.shown([{**group, "enemy": name(spec.target, group["enemy"])}]) if group else NOTHING
                        for group in groups
                    )
                    yield _("Group %(number)d") % {"number": number}, their_group, my_group
