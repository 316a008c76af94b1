from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models
from django.utils.functional import lazy
from django.utils.translation import get_language, gettext
from django_stubs_ext import StrOrPromise

When = Mapping[str, Collection[Any]]
# Narrower than NFKC, which would read 10² as 102.
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20}
SWAPPED_MARKS = str.maketrans(".,", ",.")


class Invalid(ValueError):
    """A value that cannot be used. The message is for the person who gave it."""


def quoted(raw: object) -> str:
    text = "null" if raw is None else str(raw)
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”".encode(errors="replace").decode()


def _filled(text: StrOrPromise, **values: object) -> str:
    return str(text) % values


filled_later = lazy(_filled, str)
"""A lazy translation with values for its blanks. It is worded when read, so one copy serves every language."""


def not_one_of(raw: object, choices: Iterable[str]) -> Invalid:
    message = gettext("%(value)s is not one of: %(choices)s.")
    return Invalid(message % {"value": quoted(raw), "choices": ", ".join(choices)})


def local_digits(number: str) -> str:
    """A number written the English way, with the reader's decimal mark and thousands separator."""
    return number.translate(SWAPPED_MARKS) if get_language() == "nl" else number


def plain(text: str) -> str:
    """Full-width letters and digits, as an input method types them, become their ordinary forms."""
    return text.translate(FULL_WIDTH).strip()


@dataclass(frozen=True, eq=False)
class Section:
    """A heading in the form. Its fields matter only while each field in `when` holds a listed value."""

    label: StrOrPromise
    when: When = field(default_factory=dict)
    gameplay: bool = True
    in_duels: bool = True
    """False where only the gauntlet feels its gameplay."""
    art: bool = False
    rank: int = 1
    folded: bool = False
    """The form starts with it closed."""
    player_label: StrOrPromise = ""
    """Where `label` is an enum's 「中文 English」."""


@dataclass(eq=False)
class Spec:
    section: Section
    label: StrOrPromise
    default: Any = None
    _: KW_ONLY
    help: StrOrPromise = ""
    unit: StrOrPromise = ""
    when: When = field(default_factory=dict)
    optional: bool = False
    """Most records leave it at its default, and then the shop and a game's files leave it out."""

    widget: ClassVar[str] = "text"
    name: str = field(init=False)
    column: str = field(init=False)

    def contribute_to_class(self, model: type[models.Model], name: str) -> None:
        """Django calls this for each spec in a model's body. Migrations see only the plain column."""
        self.name = self.column = name
        column = self.model_field()
        column.spec = self  # type: ignore[attr-defined]
        column.contribute_to_class(model, name)

    if TYPE_CHECKING:

        def __get__(self, record: object, owner: object) -> Any: ...

    @property
    def gameplay(self) -> bool:
        return self.section.gameplay

    @cached_property
    def conditions(self) -> When:
        return {**self.section.when, **self.when}

    def applies(self, values: Mapping[str, Any]) -> bool:
        for name, allowed in self.conditions.items():
            held = values[name]
            if not (any(value in allowed for value in held) if isinstance(held, list) else held in allowed):
                return False
        return True

    def model_field(self) -> "models.Field[Any, Any]":
        raise NotImplementedError

    def parse(self, raw: Any) -> Any:
        """The value meant by JSON data, a spreadsheet cell or typed text. Raises Invalid."""
        raise NotImplementedError

    def as_text(self, value: Any) -> str:
        """Text that `parse` reads back as exactly this value."""
        return "" if value is None else str(value)

    def shown(self, value: Any) -> str:
        """The value as a person reads it."""
        return self.as_text(value)

    def told(self, value: Any) -> str:
        """The value as a player reads it: in their language alone, numbers too."""
        return self.shown(value)
