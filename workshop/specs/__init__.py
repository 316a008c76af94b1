"""Field descriptions. Each adds a real column to its model and knows how to read and show a value."""

from workshop.specs.base import Invalid, Section, Spec
from workshop.specs.formulas import Formula
from workshop.specs.lists import Choices, Imported, Placements, TagPattern, Tags
from workshop.specs.numbers import Angle, Number, Whole
from workshop.specs.references import Deck, Ref, Referring, SpawnGroups, StatusRef, TraitList
from workshop.specs.scalars import AssetPath, Choice, Flag, Slug, SoundHash, SpriteHash, Text, UploadHash

__all__ = [
    "Angle",
    "AssetPath",
    "Choice",
    "Choices",
    "Deck",
    "Flag",
    "Formula",
    "Imported",
    "Invalid",
    "Number",
    "Placements",
    "Ref",
    "Referring",
    "Section",
    "Slug",
    "SoundHash",
    "SpawnGroups",
    "Spec",
    "SpriteHash",
    "StatusRef",
    "TagPattern",
    "Tags",
    "Text",
    "TraitList",
    "UploadHash",
    "Whole",
]
