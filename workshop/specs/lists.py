import copy
import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any

import orjson
from django.db import models
from django.utils.translation import gettext as _

from workshop.specs.base import Invalid, Spec, plain, quoted
from workshop.specs.enums import Element, MapItem
from workshop.specs.numbers import read_whole
from workshop.specs.player_words import WORDS, choice_words
from workshop.specs.scalars import EnumReader, read_text

SEPARATORS = re.compile("[,，、;；\n]")
# In characters. Text that is far too long is refused unparsed, as parsing it would take much memory.
ROOM_FOR_ITEM = 1000
ELEMENTS = EnumReader(Element)
MAP_ITEMS = EnumReader(MapItem)


def read_list(raw: Any, longest: int) -> list[Any]:
    """A JSON list, or text holding one, or text with commas of either script between its items."""
    if raw is None:
        return []
    if isinstance(raw, str):
        if len(raw) > longest * ROOM_FOR_ITEM:
            raise _too_long(longest)
        text = raw.strip()
        if _is_json(text):
            try:
                raw = orjson.loads(text)
            except orjson.JSONDecodeError as error:
                raise Invalid(_("The list is not valid JSON: %(cause)s") % {"cause": error}) from None
        else:
            raw = [item.strip() for item in SEPARATORS.split(text)] if text else []
    if not isinstance(raw, list | tuple):
        raise Invalid(_("%(value)s is not a list.") % {"value": quoted(raw)})
    if len(raw) > longest:
        raise _too_long(longest)
    return list(raw)


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("[")


def _too_long(longest: int) -> Invalid:
    return Invalid(_("The list may hold at most %(count)d items.") % {"count": longest})


def read_object(raw: Any, *keys: str) -> list[Any]:
    if not isinstance(raw, dict) or not raw.keys() >= set(keys):
        raise Invalid(_("%(value)s needs the keys %(keys)s.") % {"value": quoted(raw), "keys": ", ".join(keys)})
    return [raw[key] for key in keys]


@dataclass(eq=False)
class ListSpec(Spec):
    def __post_init__(self) -> None:
        self.default = list(self.default or [])

    def model_field(self) -> "models.Field[Any, Any]":
        return models.JSONField(default=list)

    def as_text(self, value: Any) -> str:
        items = ["" if item is None else item for item in value]
        if all(isinstance(item, str) for item in items):
            text = ", ".join(items)
            if not _is_json(text) and read_list(text, len(text) + 1) == items:
                return text
        return orjson.dumps(value).decode()


@lru_cache(maxsize=4096)
def _element_named(text: str) -> str | None:
    element: str | None = ELEMENTS.find(re.sub("(?i)^tag:", "", plain(text)))
    return element


def read_tag(text: str) -> str:
    """Any spelling of an element, such as 火 or Fire, is that element. In quotation marks it is a custom tag."""
    if text.startswith('"') and text.endswith('"') and _element_named(text[1:-1]):
        return text[1:-1]
    return _element_named(text) or text


def tag_text(tag: str) -> str:
    return f'"{tag}"' if _element_named(tag) not in (None, tag) else tag


class Tags(ListSpec):
    widget = "tags"

    def parse(self, raw: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, self._items(raw))))

    def _items(self, raw: Any) -> list[str]:
        """JSON is taken to the letter, as the game takes it, so that stored tags keep matching what they matched."""
        tags = read_list(raw, 64)
        is_typed = isinstance(raw, str) and not _is_json(raw)
        return [read_text(read_tag(tag) if is_typed else tag, 64) for tag in tags]

    def as_text(self, value: Any) -> str:
        texts = list(map(tag_text, value))
        text = super().as_text(texts)
        return orjson.dumps(value).decode() if _is_json(text) or list(map(read_tag, texts)) != list(value) else text

    def shown(self, value: Any) -> str:
        return ", ".join(ELEMENTS.labels.get(tag) or tag_text(tag) for tag in value)

    def told(self, value: Any) -> str:
        return ", ".join(choice_words(Element, tag) for tag in value)


class TagPattern(Tags):
    widget = "tag_pattern"

    def parse(self, raw: Any) -> list[str]:
        tags = self._items(raw)
        if tags[2:] == [""]:
            tags.pop()
        if len(tags) not in (2, 3) or not all(tags):
            raise Invalid(_("A pattern names two or three tags."))
        return tags


@dataclass(eq=False)
class Choices(ListSpec):
    """Any number of an enum's keys."""

    _: KW_ONLY
    enum: type[models.Choices]

    widget = "choices"

    @cached_property
    def reader(self) -> EnumReader:
        return EnumReader(self.enum)

    def parse(self, raw: Any) -> list[Any]:
        return list(dict.fromkeys(self.reader.read(item) for item in read_list(raw, 64) if item != ""))

    def told(self, value: Any) -> str:
        return ", ".join(choice_words(self.enum, key) for key in value)


class Placements(ListSpec):
    widget = "placements"

    def parse(self, raw: Any) -> list[dict[str, Any]]:
        cells: dict[tuple[int, int], dict[str, Any]] = {}
        for placement in read_list(raw, 97 * 97):
            x, y, item = read_object(placement, "grid_x", "grid_y", "item")
            x, y = read_whole(x, -48, 48), read_whole(y, -48, 48)
            if (x, y) in cells:
                raise Invalid(_("Cell (%(x)d, %(y)d) holds two items.") % {"x": x, "y": y})
            cells[x, y] = {"grid_x": x, "grid_y": y, "item": MAP_ITEMS.read(item)}
        return list(cells.values())

    def shown(self, value: Any) -> str:
        return _tally(value, MAP_ITEMS.labels)

    def told(self, value: Any) -> str:
        return _tally(value, WORDS[MapItem])


def _tally(placements: list[dict[str, Any]], labels: Mapping[Any, object]) -> str:
    items = [placement["item"] for placement in placements]
    return ", ".join(f"{label} × {items.count(key)}" for key, label in labels.items() if key in items)


class Imported(Spec):
    """The entries that a record came from, by file format, so that an export can keep what we do not model."""

    widget = "hidden"

    def model_field(self) -> "models.Field[Any, Any]":
        return models.JSONField(default=dict)

    def parse(self, raw: Any) -> dict[str, Any]:
        read_object(raw)
        return copy.copy(raw)  # type: ignore[no-any-return]
