"""A field's value as the texts that its inputs hold, and back."""

import hashlib
import re
from typing import Any
from uuid import UUID

import orjson

from workshop.specs import Angle, Choices, Flag, Placements, SpawnGroups, Spec, TagPattern, Tags, TraitList
from workshop.specs.base import plain
from workshop.specs.enums import Element
from workshop.specs.lists import read_tag, tag_text
from workshop.specs.scalars import UID


def input_texts(spec: Spec, value: Any) -> list[str]:
    """What a browser sends under the field's name while nobody has touched it."""
    match spec:
        case Angle():
            return [spec.shown(value).removesuffix("°")]
        case Flag():
            return ["true"] if value else []
        case TagPattern():
            return [*map(tag_text, value), ""][:3]
        case Tags():
            custom = [tag for tag in value if tag not in Element.values]
            return [*(tag for tag in Element.values if tag in value), spec.as_text(custom)]
        case Choices():
            return [key for key in spec.reader.labels if key in value]
        case Placements() | SpawnGroups():
            return [orjson.dumps(value).decode()]
    text = spec.as_text(value)
    return [text if spec.widget == "textarea" else re.sub("[\r\n]", "", text)]


def typed_value(spec: Spec, texts: list[str]) -> Any:
    """Raises Invalid."""
    text = texts[-1] if texts else ""
    match spec:
        case Angle():
            return spec.parse(f"{text}°" if plain(text)[-1:].isdigit() else text)
        case TagPattern():
            return spec.parse(list(map(read_tag, texts)))
        case Choices():
            return spec.parse(texts)
        case TraitList():
            # The form lists uids, since a new trait has no id yet.
            return [UUID(key) if UID.fullmatch(key) else key for key in spec.parse(text)]
        case Tags():
            return spec.parse([*texts[:-1], *spec.parse(text)])
    return spec.parse(text)


def mark(texts: list[str]) -> str:
    """The form carries each field's mark, by which a save tells the fields that were left alone."""
    lines = [re.sub("\r\n?", "\n", text) for text in texts]
    return hashlib.blake2b(ascii(lines).encode(), digest_size=8).hexdigest()
