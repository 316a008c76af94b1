"""What every study has: checked settings, frozen content, rounds of bouts and a table."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any, ClassVar

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from battle.lab.jobs.bouts import Bout, Edit
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.previews.guests import is_guest, read_build_key
from battle.simulator import DEFAULT_MAP
from workshop.content.catalogue import Entry, Library
from workshop.content.loadout_keys import LONGEST_KEY
from workshop.specs import Invalid
from workshop.specs.base import plain
from workshop.specs.numbers import outside, read_number, read_whole, within
from workshop.specs.scalars import read_id, read_text

MOST_BUILDS = 200
MOST_MAPS = 12
LARGEST_SEED = 2**31 - 1
BUILD_SETTINGS = ("build", "builds", "opponent", "opponents", "starts")

Table = list[list[Any]]


class BadSetting(Invalid):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{name}: {message}")
        self.name, self.message = name, message


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise BadSetting(name, str(error)) from None


def bounded(read: Callable[..., Any], low: float, high: float) -> BeforeValidator:
    """Reads typed text as well as JSON, with the messages of every other form."""
    return BeforeValidator(partial(read, low=low, high=high), Annotated[float, Field(ge=low, le=high)])


def read_share(raw: Any, low: float, high: float) -> float:
    share = read_number(raw, percent=True)
    if not low <= share <= high and "%" in plain(str(raw)):
        raise outside(raw, f"{low * 100:g}%", f"{high * 100:g}%")
    return within(share, low, high)


@contextmanager
def _numbering(number: int, among: int) -> Iterator[None]:
    """A loadout has no name to tell it from the others in a list."""
    try:
        yield
    except Invalid as error:
        message = _("Choice %(number)d: %(cause)s") % {"number": number, "cause": error}
        raise Invalid(message if among > 1 else str(error)) from None


def _read_ids(raw: Any, read: Callable[[Any], str], most: int) -> Any:
    if not isinstance(raw, list):
        return raw
    if len(raw) > most:
        raise Invalid(_("Choose at most %(count)d.") % {"count": most})
    ids = []
    for number, item in enumerate(raw, 1):
        with _numbering(number, len(raw)):
            ids.append(read(item))
    return list(dict.fromkeys(ids))


AnyBuild = Annotated[
    str | dict[str, Any], Field(description="A build's id, a shared build's link or key, or a loadout as in me/builds.")
]
BuildId = Annotated[str, BeforeValidator(read_build_key, AnyBuild)]
BuildIds = Annotated[
    list[str], BeforeValidator(partial(_read_ids, read=read_build_key, most=MOST_BUILDS), list[AnyBuild])
]
MapIds = Annotated[list[str], BeforeValidator(partial(_read_ids, read=read_id, most=MOST_MAPS))]
FieldPath = Annotated[str, BeforeValidator(partial(read_text, longest=LONGEST_KEY + 200))]
Duels = Annotated[int, bounded(read_whole, 1, 1_000_000_000)]
Precision = Annotated[float, bounded(read_share, 0, 0.2)]


class Study(BaseModel, ABC):
    model_config = ConfigDict(extra="forbid")

    key: ClassVar[str]
    label: ClassVar[StrOrPromise]
    question: ClassVar[StrOrPromise]
    icon: ClassVar[str]
    do_not_call_in_templates: ClassVar = True

    maps: MapIds = Field(default=[], description="Duels are shared equally between these. Empty means default_arena.")
    seed: Annotated[int, bounded(read_whole, 0, LARGEST_SEED)] = 1

    @classmethod
    def read(cls, **settings: Any) -> "Study":
        """A setting of None takes its default. Raises BadSetting."""
        try:
            return cls(**{name: value for name, value in settings.items() if value is not None})
        except ValidationError as errors:
            error = errors.errors()[0]
            cause = _("This is required.") if error["type"] == "missing" else error.get("ctx", {}).get("error")
            raise BadSetting(str(error["loc"][0]), str(cause or error["msg"])) from None

    @abstractmethod
    def prepare(self, library: Library) -> Content:
        """Fills in the settings that were left open, and freezes what the fights need. Raises Invalid.

        The library finds guests as it does builds, so a study need not tell them apart.
        """

    @abstractmethod
    def run(self, content: Content) -> Run[Result]:
        """Must depend on nothing but the settings, the content and the results sent in."""

    @abstractmethod
    def table(self, result: Result, content: Content) -> Table:
        """A header and rows, for a spreadsheet."""

    def stored_settings(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def subject(self, content: Content) -> Entry | None:
        """The build under study, if there is one."""
        return content.draft.get("build", getattr(self, "build", None))

    def chosen_maps(self, library: Library) -> list[tuple[str, str]]:
        self.maps = self.maps or [DEFAULT_MAP]
        return existing(library, "map", self.maps, "maps")

    def bouts(self, build: str, opponents: Sequence[str], *edits: Edit) -> list[Bout]:
        # A seed for each pairing: builds with one wheel would otherwise share their paths, and so their luck.
        return [
            Bout(build, opponent, arena, self.seed_for(f"{opponent} {arena}"), edits=edits)
            for opponent in opponents
            for arena in self.maps
        ]

    def seed_for(self, purpose: str) -> int:
        return zlib.crc32(f"{self.seed} {purpose}".encode()) & LARGEST_SEED


class BuildStudy(Study, ABC):
    """A study of one build against some opponents."""

    build: BuildId
    opponents: BuildIds = Field(default=[], description="Empty means every other build.")

    def lineup(self, library: Library) -> list[tuple[str, str]]:
        subject = existing(library, "build", [self.build], "build")
        self.opponents = self.opponents or every_build(library, "opponents", but=self.build)
        return [*subject, *existing(library, "build", self.opponents, "opponents"), *self.chosen_maps(library)]


def existing(library: Library, kind: str, ids: Sequence[str], setting: str) -> list[tuple[str, str]]:
    """The records as roots to gather."""
    for absent in sorted(set(ids) - {entry["id"] for entry in library.find(kind, ids)}):
        with blaming(setting), _numbering(ids.index(absent) + 1, len(ids) if is_guest(absent) else 1):
            library.entry(kind, absent)
    return [(kind, key) for key in ids]


def every_build(library: Library, setting: str, but: str = "", most: int = MOST_BUILDS) -> list[str]:
    found = library.search("build", limit=most + 1)
    if len(found) > most:
        raise BadSetting(setting, _("There are over %(count)d builds. Choose which to use.") % {"count": most})
    if not (ids := sorted(entry["id"] for entry in found if entry["id"] != but)):
        raise BadSetting(setting, _("There is no build to fight."))
    return ids


def pick(findings: Sequence[Result], choice: int) -> Result:
    return findings[read_whole(choice, 0, len(findings) - 1)]
