import uuid
from collections.abc import Iterator, Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models.resources import Resource
from workshop.specs import AssetPath, Choice, Flag, Imported, Section, Slug, SpriteHash, Text, TraitList, Whole

IDENTITY = Section(_("Identity"), gameplay=False, rank=0)
TRAITS = Section(_("Traits"), rank=2)
ART = Section(_("Art"), gameplay=False, art=True, rank=2)
SOUNDS = Section(_("Sounds"), gameplay=False, art=True, rank=2)
UNLOCKING = Section(_("Unlocking"), gameplay=False, rank=3)
TEXTS = Section(_("Texts for players"), gameplay=False, rank=4, folded=True)

LONGEST_DESCRIPTION = 2000

HP = "HP"
MANA = "MP"
METRES = "m"
SECONDS = "s"
SPEED = "m/s"
PER_SECOND = "/s"
TIMES = "×"


class Record(models.Model):
    """A piece of content. Only `workshop.store.writing.write` may change one."""

    uid = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=1)
    updated_at = models.DateTimeField(db_index=True)
    id_key = models.CharField(max_length=64, unique=True)
    search_text = models.TextField()

    id = Slug(IDENTITY, _("ID"), help=_("Letters, digits, _ and -. Safe to rename."))
    name = Text(IDENTITY, _("Name"), help=_("The name that game files hold."))
    name_zh = Text(IDENTITY, _("Chinese name"), help=_("Shown on Chinese pages."))
    imported = Imported(IDENTITY, _("Imported entry"), {})

    class Meta:
        abstract = True

    @classmethod
    def problems(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        """Field and message for each rule that spans several fields and is broken."""
        return iter(())


def dutch_name(section: Section = TEXTS) -> Text:
    return Text(section, _("Dutch name"), help=_("Shown on Dutch pages."))


def long_translations(chinese: StrOrPromise, dutch: StrOrPromise) -> tuple[Text, Text]:
    return (
        Text(TEXTS, chinese, longest=LONGEST_DESCRIPTION, help=_("Shown on Chinese pages.")),
        Text(TEXTS, dutch, longest=LONGEST_DESCRIPTION, help=_("Shown on Dutch pages.")),
    )


def description_in(section: Section) -> Text:
    help = _("In English. It stands in for a language that has none.")
    return Text(section, _("Description"), longest=LONGEST_DESCRIPTION, help=help)


class Described(Record):
    name_nl = dutch_name()
    description = description_in(TEXTS)
    description_zh, description_nl = long_translations(_("Chinese description"), _("Dutch description"))

    class Meta:
        abstract = True


class TraitOwner(models.Model):
    traits = TraitList(TRAITS, _("Traits"), help=_("Mechanics of its own, in order."), optional=True)

    class Meta:
        abstract = True


def pixel_art_switch(*, optional: bool = False) -> Flag:
    return Flag(ART, _("Pixel art"), help=_("Scale with hard edges."), optional=optional)


class Illustrated(models.Model):
    sprite = SpriteHash(ART, _("Sprite"), help=_("Without one, a sprite is drawn from the numbers."))
    pixel_art = pixel_art_switch()

    class Meta:
        abstract = True


class Unlockable(models.Model):
    point_cost = Whole(UNLOCKING, _("Point cost"), 0, 0, 1000, help=_("Counts against a ladder build's budget."))
    unlock_level = Whole(UNLOCKING, _("Unlock level"), 1, 1, 999, help=_("The level a player needs to get it."))
    price = Whole(UNLOCKING, _("Price"), 0, 0, 1_000_000, help=_("0 gives it to every player of that level."))
    price_resource = Choice(
        UNLOCKING, _("Paid in"), Resource.EIKELS, enum=Resource, help=_("The resource that the price is in.")
    )

    class Meta:
        abstract = True


class Part(Described, TraitOwner, Illustrated, Unlockable):
    sprite_path = AssetPath(
        ART,
        _("Sprite path"),
        help=_("Where an export puts the sprite, inside assets/. Empty follows the id."),
    )

    class Meta:
        abstract = True
