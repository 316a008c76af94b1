from django.db import models
from django.utils.translation import gettext_lazy as _


class Resource(models.TextChoices):
    EIKELS = "eikels", "橡果 Acorns"
    BEUKENOOTJES = "beukenootjes", "榉果 Beechnuts"
    HOUT = "hout", "木材 Wood"
    STEEN = "steen", "石料 Stone"
    MEST = "mest", "肥料 Manure"
    POTGROND = "potgrond", "盆土 Potting soil"


# Dropdowns show the labels above; players read these, in their own language.
RESOURCE_NAMES = {
    "eikels": _("Acorns"),
    "beukenootjes": _("Beechnuts"),
    "hout": _("Wood"),
    "steen": _("Stone"),
    "mest": _("Manure"),
    "potgrond": _("Potting soil"),
}
