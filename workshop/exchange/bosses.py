"""Godot's files, and sheets of format 1, give a wave's boss as a type: the first enemy by id that has it."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.exchange.reading import ReadFiles, Row
from workshop.specs import Invalid
from workshop.specs.enums import Boss, EnemyType
from workshop.specs.scalars import EnumReader

BOSS_TYPES = EnumReader(Boss)


class Bosses:
    def __init__(self, enemies: Iterable[Entry]) -> None:
        self._types = {enemy["id"]: enemy["type"] for enemy in enemies}
        self._first = {self._types[key]: key for key in sorted(self._types, reverse=True)}

    def type_of(self, boss_id: str | None) -> int:
        """The file has no word for a lesser enemy, so it counts as a mini-boss."""
        if boss_id is None:
            return Boss.NONE.value
        return Boss.BOSS.value if self._types.get(boss_id) == EnemyType.BOSS else Boss.MINI_BOSS.value

    def is_type(self, cell: Any) -> bool:
        return BOSS_TYPES.find(cell) is not None and cell not in self._types

    def is_meant_by_type(self, boss_id: str | None) -> bool:
        return boss_id is None or self._first.get(self.type_of(boss_id)) == boss_id

    def meant(self, raw_type: Any, named: str | None) -> str | None:
        """The enemy that is named already, while it has that type."""
        boss_type = BOSS_TYPES.read(raw_type)
        if boss_type == Boss.NONE:
            return None
        if named and (named not in self._types or self.type_of(named) == boss_type):
            return named
        if boss_type not in self._first:
            raise Invalid(_("No enemy has its boss's type, %(type)s.") % {"type": BOSS_TYPES.labels[boss_type]})
        return str(self._first[boss_type])


def enemies_after(reading: ReadFiles) -> Iterator[Entry]:
    """The site's enemies, then those that the import has read so far, which go before them."""
    yield from reading.draft.every("enemy")
    for row in reading.rows:
        if row.kind.key == "enemy" and not row.faults:
            yield {**(reading.draft.get("enemy", row.id) or KINDS["enemy"].defaults), **row.values}


def name_boss(row: Row, raw_type: Any, saved: Entry | None, bosses: Bosses) -> None:
    try:
        row.values["boss_id"] = bosses.meant(raw_type, row.values.get("boss_id") or (saved or {}).get("boss_id"))
    except Invalid as error:
        row.refuse("boss", error)
