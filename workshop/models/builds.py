from django.utils.translation import gettext_lazy as _

from workshop.models.record import LONGEST_DESCRIPTION, Record, dutch_name, long_translations
from workshop.specs import Deck, Flag, Ref, Section, Text, Whole

STARTING_POINTS = 1000
"""A new player's rating."""

LOADOUT = Section(_("Loadout"))
LADDER = Section(_("Ladder"), gameplay=False, rank=2)
NOTES = Section(_("Notes"), gameplay=False, rank=2)


class Build(Record):
    top = Ref(LOADOUT, _("Wheel"), "default_top", target="wheel")
    weapon = Ref(LOADOUT, _("Weapon"), "basic_blade", target="weapon")
    shaft = Ref(LOADOUT, _("Shaft"), "standard_shaft", target="shaft")
    chassis = Ref(LOADOUT, _("Chassis"), "standard_chassis", target="chassis")
    screw = Ref(LOADOUT, _("Screw"), "standard_screw", target="screw")
    core = Ref(LOADOUT, _("Core"), target="core")
    deck = Deck(LOADOUT, _("Deck"), target="spell")
    start_rating = Whole(
        LADDER,
        _("Starting rating"),
        STARTING_POINTS,
        0,
        10_000,
        help=_("Where it enters the ladder. New players start at 1000 and meet the house builds nearest in rating."),
    )
    note = Text(NOTES, _("Note"), longest=LONGEST_DESCRIPTION, help=_("Players can read this once it is published."))
    is_test = Flag(NOTES, _("Test build"), help=_("For the lab and previews. Players never get it."))
    name_nl = dutch_name()
    note_zh, note_nl = long_translations(_("Chinese note"), _("Dutch note"))
