from django.db import models


class Resource(models.TextChoices):
    EIKELS = "eikels", "橡果 Acorns"
    BEUKENOOTJES = "beukenootjes", "榉果 Beechnuts"
    HOUT = "hout", "木材 Wood"
    STEEN = "steen", "石料 Stone"
    MEST = "mest", "肥料 Manure"
    POTGROND = "potgrond", "盆土 Potting soil"
