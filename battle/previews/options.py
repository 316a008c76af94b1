"""What the controls of a preview ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from django.utils.translation import gettext_lazy as _

from workshop.specs import Invalid
from workshop.specs.numbers import read_number, read_whole, within

LARGEST_SEED = 2**53 - 1
"""The largest whole number that every JSON reader holds exactly."""
NUMBERS = {
    "seed": (_("Seed"), 0, LARGEST_SEED),
    "duels": (_("Duels"), 1, 10**9),
    "index": (_("Replay"), 0, 10**9),
    "angle_a": (_("Launch angle"), -3600, 3600),
    "angle_b": (_("Launch angle"), -3600, 3600),
    "seconds": (_("Seconds"), 1, 60),
    "distance": (_("Distance"), 1, 20),
    "hp": (_("Own HP"), 1, 100),
}


@dataclass
class PreviewOptions:
    view: str = ""
    a: str = ""
    b: str = ""
    map: str = ""
    """An empty choice leaves it to the preview."""
    against: str = ""
    """The content to compare with, in place of the saved version."""
    seed: int = 0
    duels: int = 2000
    index: int = 0
    """Which of the fights to replay."""
    angle_a: float = 40
    angle_b: float = 130
    """In degrees."""
    seconds: float = 10
    distance: float = 6
    hp: float = 100
    """Percent."""
    moving: bool = False


def read_options(query: Mapping[str, Any], **defaults: Any) -> PreviewOptions:
    """Raises Invalid, naming the control."""
    values = defaults
    for field in fields(PreviewOptions):
        if not (text := query.get(field.name)):
            continue
        if field.name not in NUMBERS:
            values[field.name] = text == "true" if field.type is bool else text
            continue
        label, low, high = NUMBERS[field.name]
        try:
            exact = int(text) if text.isdecimal() and len(text) < 20 else text
            values[field.name] = (
                read_whole(exact, low, high) if field.type is int else within(read_number(text), low, high)
            )
        except Invalid as error:
            raise Invalid(f"{label}: {error}") from None
    return PreviewOptions(**values)
