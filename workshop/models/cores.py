from django.utils.translation import gettext_lazy as _

from workshop.models.record import MANA, SECONDS, Described, Illustrated, TraitOwner, Unlockable, pixel_art_switch
from workshop.specs import Choice, Number, Section, Whole
from workshop.specs.enums import CoreFeature, Topology
from workshop.specs.references import DECK_SLOTS

LAYOUT = Section(_("Layout"))
CASTING = Section(_("Casting"))


class Core(Described, TraitOwner, Illustrated, Unlockable):
    topology = Choice(
        LAYOUT,
        _("Topology"),
        Topology.LINEAR,
        enum=Topology,
        help=_("How the deck is read, and which cards touch."),
    )
    slots = Whole(LAYOUT, _("Slots"), 6, 1, DECK_SLOTS, help=_("How many cards it holds."))
    columns = Whole(
        LAYOUT,
        _("Columns"),
        3,
        1,
        DECK_SLOTS,
        help=_("Cards in a row. One cast plays a row."),
        when={"topology": [Topology.MATRIX]},
    )
    feature = Choice(LAYOUT, _("Feature"), CoreFeature.NONE, enum=CoreFeature, help=_("The core's one special rule."))
    cast_delay = Number(CASTING, _("Cast delay"), 0.8, 0, 60, unit=SECONDS, help=_("The pause after each cast."))
    recharge_time = Number(CASTING, _("Recharge"), 2, 0, 60, unit=SECONDS, help=_("The pause at the deck's end."))
    mana_max = Number(CASTING, _("Mana"), 60, 0, 100_000, unit=MANA, help=_("A dearer group is skipped."))
    mana_regen = Number(CASTING, _("Mana regeneration"), 8, 0, 10_000, unit="MP/s", help=_("Regained each second."))
    pixel_art = pixel_art_switch(optional=True)
