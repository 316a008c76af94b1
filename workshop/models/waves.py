from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.models.record import HP, METRES, SPEED, Described, Illustrated, TraitOwner
from workshop.specs import Choice, Deck, Number, Ref, Section, SpawnGroups, Whole
from workshop.specs.enums import EnemyType

BODY = Section(_("Stats"))
RESISTANCES = Section(_("Resistances"))
CASTING = Section(_("Casting"))
SPAWNS = Section(_("Spawns"))


def resistance(label: StrOrPromise) -> Number:
    return Number(RESISTANCES, label, 0, -1, 1, help=_("The share ignored. Below 0 is a weakness."))


class Enemy(Described, TraitOwner, Illustrated):
    type = Choice(BODY, _("Type"), EnemyType.BASIC, enum=EnemyType, help=_("Elites and bosses shake off control."))
    hp = Number(BODY, _("HP"), 10, 1, 100_000, unit=HP, help=_("The damage that it survives."))
    radius = Number(BODY, _("Radius"), 0.6, 0.05, 5, unit=METRES, help=_("The size of each one."))
    speed = Number(BODY, _("Speed"), 4, 0, 100, unit=SPEED, help=_("How fast it chases its nearest foe."))
    contact_damage = Number(BODY, _("Contact damage"), 1, 0, 10_000, unit=HP, help=_("Dealt when it touches a foe."))
    armor = Number(BODY, _("Armour"), 0, 0, 10_000, unit=HP, help=_("Taken off every hit."))
    weapon = Ref(BODY, _("Weapon"), target="weapon", help=_("Works as it does on a top."))
    resist_physical = resistance(_("Physical resistance"))
    resist_fire = resistance(_("Fire resistance"))
    resist_ice = resistance(_("Ice resistance"))
    resist_lightning = resistance(_("Lightning resistance"))
    resist_poison = resistance(_("Poison resistance"))
    resist_arcane = resistance(_("Arcane resistance"))
    core = Ref(
        CASTING, _("Core"), target="core", help=_("With a core and a deck it casts as a top does."), optional=True
    )
    deck = Deck(CASTING, _("Deck"), target="spell", optional=True)


class Wave(Described):
    number = Whole(SPAWNS, _("Order"), 1, 1, 100_000, help=_("The gauntlet meets waves from low to high."))
    groups = SpawnGroups(
        SPAWNS,
        _("Groups"),
        target="enemy",
        help=_("Groups start together; each sends one enemy per interval."),
    )
    boss = Ref(SPAWNS, _("Boss"), target="enemy", help=_("Enters after the last of the groups."))
