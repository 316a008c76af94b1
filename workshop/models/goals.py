from collections.abc import Iterator, Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models.resources import Resource
from workshop.models.record import Described
from workshop.specs import Choice, Section, Whole
from workshop.specs.enums import LIFETIME_COUNTERS, Counter

GOAL = Section(_("Goal"), gameplay=False)
REWARD = Section(_("Reward"), gameplay=False)


def xp_field(section: Section, default: int, help: StrOrPromise) -> Whole:
    return Whole(section, _("Experience"), default, 0, 100_000, unit="XP", help=help)


def reward_fields(section: Section, amount: int, resource: Resource, help: StrOrPromise) -> tuple[Whole, Choice]:
    return (
        Whole(section, _("Amount"), amount, 0, 100_000, help=help),
        Choice(section, _("Paid in"), resource, enum=Resource, help=_("The resource that the amount is in.")),
    )


class Goal(models.Model):
    counter = Choice(
        GOAL, _("Counter"), Counter.LADDER_WINS, enum=Counter, help=_("Players read the task in their own language.")
    )
    threshold = Whole(GOAL, _("Threshold"), 1, 1, 1_000_000, help=_("The goal is met when the counter reaches this."))
    reward_xp = xp_field(REWARD, 20, _("Paid as soon as the goal is met."))
    reward, reward_resource = reward_fields(REWARD, 10, Resource.EIKELS, _("Paid as soon as the goal is met."))

    class Meta:
        abstract = True


class Achievement(Described, Goal):
    """Earned once."""


class Quest(Described, Goal):
    """Counts from nothing each day."""

    @classmethod
    def problems(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        if values["counter"] in LIFETIME_COUNTERS:
            yield "counter", gettext("This counter does not restart each day, so only an achievement can use it.")
