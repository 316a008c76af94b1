import re
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.folding import fold
from workshop.specs.base import Invalid, Spec, not_one_of, plain, quoted
from workshop.specs.player_words import choice_words

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ID_PATTERN = "[A-Za-z0-9_-]{1,64}"
ID = re.compile(ID_PATTERN)
UID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
HASH = re.compile("[0-9a-f]{64}")
# A spreadsheet program writes these in its user's language.
TRUTHS = {
    **dict.fromkeys(("true", "1", "yes", "y", "on", "是", "真", "ja"), True),
    **dict.fromkeys(("waar", "wahr", "vrai", "vero", "verdadero", "verdadeiro"), True),
    **dict.fromkeys(("false", "0", "no", "n", "off", "否", "假", "nee", "nein", ""), False),
    **dict.fromkeys(("onwaar", "falsch", "faux", "falso"), False),
}


def read_text(raw: Any, longest: int) -> str:
    if not isinstance(raw, str):
        raise Invalid(_("%(value)s is not text.") % {"value": quoted(raw)})
    if len(raw) > longest:
        raise Invalid(_("Use at most %(count)d characters.") % {"count": longest})
    if UNPRINTABLE.search(raw):
        raise Invalid(_("The text holds a control character."))
    return raw.replace("\r\n", "\n")


def read_id(raw: Any) -> str:
    if not isinstance(raw, str) or not ID.fullmatch(slug := plain(raw)):
        raise Invalid(_("%(value)s is not an id: use 1 to 64 letters, digits, _ or -.") % {"value": quoted(raw)})
    return slug


class EnumReader:
    """Reads a key, or any part of its label, in any letter case and either Chinese script."""

    def __init__(self, enum: type[models.Choices]) -> None:
        self.labels: dict[Any, str] = {key: str(label) for key, label in enum.choices}
        self.keys: dict[str, Any] = {}
        for key, label in self.labels.items():
            for spelling in (str(key), f"{key}.0", label, *label.rsplit(" ", 1)):
                self.keys[spelling.casefold()] = key

    def find(self, raw: Any) -> Any:
        return (
            self.keys.get(fold(plain(str(raw))[:100]))
            if type(raw) in (str, int, float) or (isinstance(raw, models.Choices))
            else None
        )

    def read(self, raw: Any) -> Any:
        if (key := self.find(raw)) is None:
            choices = (label if str(key) in label else f"{key} ({label})" for key, label in self.labels.items())
            raise not_one_of(raw, choices)
        return key


@dataclass(eq=False)
class Text(Spec):
    default: Any = ""
    _: KW_ONLY
    longest: int = 120

    @property
    def widget(self) -> str:  # type: ignore[override]
        return "textarea" if self.longest > 300 else "text"

    def model_field(self) -> "models.Field[Any, Any]":
        return models.CharField(max_length=self.longest, default=self.default, blank=True)

    def parse(self, raw: Any) -> Any:
        return "" if raw is None else read_text(raw, self.longest)


class Slug(Text):
    def model_field(self) -> "models.Field[Any, Any]":
        return models.CharField(max_length=64, db_index=True)

    def parse(self, raw: Any) -> str:
        return read_id(raw)


@dataclass(eq=False)
class AssetPath(Spec):
    """Where the game looks for a sprite. None means the conventional path."""

    def model_field(self) -> "models.Field[Any, Any]":
        return models.CharField(max_length=200, null=True, blank=True)

    def parse(self, raw: Any) -> str | None:
        if raw is None or not (path := read_text(raw, 200).strip()):
            return None
        steps = path.replace("\\", "/").split("/")
        if ":" in path or "" in steps or ".." in steps:
            raise Invalid(_("%(value)s must be a path inside assets/.") % {"value": quoted(raw)})
        return path


class UploadHash(Text):
    """Names a stored file by its SHA-256. Empty means none."""

    malformed: ClassVar[StrOrPromise]
    unknown: ClassVar[StrOrPromise]
    changed: ClassVar[StrOrPromise]

    def parse(self, raw: Any) -> str:
        if (digest := super().parse(raw)) and not HASH.fullmatch(digest):
            raise Invalid(self.malformed % {"value": quoted(raw)})
        return str(digest)


class SpriteHash(UploadHash):
    widget = "sprite"
    malformed = gettext_lazy("%(value)s is not the hash of a sprite.")
    unknown = gettext_lazy("No sprite with this hash has been uploaded.")
    changed = gettext_lazy("new art")


class SoundHash(UploadHash):
    widget = "sound"
    malformed = gettext_lazy("%(value)s is not the hash of a sound.")
    unknown = gettext_lazy("No sound with this hash has been uploaded.")
    changed = gettext_lazy("new sound")


@dataclass(eq=False)
class Flag(Spec):
    default: Any = False

    widget = "flag"

    def model_field(self) -> "models.Field[Any, Any]":
        return models.BooleanField(default=self.default)

    def parse(self, raw: Any) -> bool:
        if (truth := TRUTHS.get(plain(str(raw)).casefold().removesuffix(".0"))) is None:
            raise Invalid(_("%(value)s is neither true nor false.") % {"value": quoted(raw)})
        return truth

    def as_text(self, value: Any) -> str:
        return "true" if value else "false"

    def shown(self, value: Any) -> str:
        return _("Yes") if value else _("No")


@dataclass(eq=False)
class Choice(Spec):
    """One key of an enum. With a default of None it may be left empty."""

    _: KW_ONLY
    enum: type[models.Choices]

    widget = "choice"

    def __post_init__(self) -> None:
        self.default = getattr(self.default, "value", None)

    @cached_property
    def reader(self) -> EnumReader:
        return EnumReader(self.enum)

    def model_field(self) -> "models.Field[Any, Any]":
        if issubclass(self.enum, models.IntegerChoices):
            return models.SmallIntegerField(default=self.default, null=self.default is None)
        return models.CharField(max_length=40, default=self.default)

    def parse(self, raw: Any) -> Any:
        return None if self.default is None and raw in (None, "") else self.reader.read(raw)

    def shown(self, value: Any) -> str:
        return self.reader.labels.get(value, "—")

    def told(self, value: Any) -> str:
        return "—" if value is None else choice_words(self.enum, value)
