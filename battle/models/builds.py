"""What players own and assemble. Content is named by uid and looked up in a release."""

import re
from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.folding import search_key
from accounts.models import User
from accounts.models.prepared import Prepared
from workshop.content.catalogue import Entry, Library
from workshop.content.loadouts import Loadout
from workshop.models.builds import STARTING_POINTS
from workshop.specs.text import text_in, title

LONGEST_NAME = 40
LONGEST_NOTE = 300
BUILD_KEY = re.compile(r"~([0-9]{1,18})")


class Unlock(models.Model):
    """A part, core or spell that a player bought."""

    user = models.ForeignKey(User, models.CASCADE, related_name="unlocks", db_index=False)
    kind = models.CharField(max_length=10)
    uid = models.CharField(max_length=36)
    bought_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "uid"], name="bought_once")]


class PlayerBuild(models.Model):
    """A player's build, or without an owner a house build: one of the team's, as last released."""

    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="builds")
    house_uid = models.UUIDField(null=True, unique=True)
    name = models.CharField(max_length=120)
    name_zh = models.CharField(max_length=120, blank=True)
    note = models.TextField(blank=True)
    translations = models.JSONField(default=dict)
    """A house build's `name_nl`, `note_zh` and `note_nl`."""
    search_name = models.TextField(default="", editable=False)
    loadout = models.JSONField()
    saved_release = models.PositiveIntegerField(help_text="A release that holds everything in the loadout.")
    seen_release = models.PositiveIntegerField(help_text="The owner has seen the changes up to this release.")
    shared_at = models.DateTimeField(null=True)
    active = models.BooleanField(default=False, help_text="The one that its owner fights with.")
    defends_at = models.IntegerField(null=True, help_text="The owner's rating, while it is both active and shared.")
    copies = models.PositiveIntegerField(default=0)
    start_rating = models.PositiveIntegerField(default=STARTING_POINTS, help_text="A house build's, as last released.")
    # The ladder record of this loadout.
    rating = models.PositiveIntegerField(default=0)
    rating_mu = models.FloatField(null=True)
    rating_sigma = models.FloatField(null=True)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner"], condition=models.Q(active=True), name="one_active")]
        indexes = [
            models.Index(fields=["defends_at"], name="defenders"),
            # Holds all that a search reads, so that it never opens the table.
            models.Index(
                fields=["search_name", "shared_at"], condition=models.Q(shared_at__isnull=False), name="shared_names"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.fold_names()
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "search_name"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("build", args=[self.pk])

    def fold_names(self) -> None:
        self.search_name = search_key(*self.names.values())

    @property
    def names(self) -> dict[str, str]:
        return {"name": self.name, "name_zh": self.name_zh, "name_nl": self.translations.get("name_nl", "")}

    @property
    def title(self) -> str:
        return title({**self.names, "id": self.pk})

    @property
    def local_note(self) -> str:
        """A player's own note is shown as it was typed."""
        return self.note if self.owner_id else text_in({"note": self.note, **self.translations}, "note")

    @property
    def shown_rating(self) -> int | None:
        """A house build has one before its first match."""
        return self.rating if self.matches or self.rating else None

    @property
    def shared(self) -> bool:
        return self.shared_at is not None

    @property
    def keeper(self) -> UUID | None:
        """Its owner or, for a house build, its uid: whom `players_locked` and a pair of opponents know it by."""
        return self.owner_id or self.house_uid

    @property
    def key(self) -> str:
        """Stands for it wherever the id of one of the team's builds could. BUILD_KEY reads it back."""
        return f"~{self.pk}"

    def as_entry(self, library: Library, key: str) -> Entry:
        """In the shape of one of the team's builds. Raises Missing."""
        values = Loadout.from_stored(library, self.loadout).values
        return {"id": key, **self.names, **values}


def visible_builds(viewer: User | None) -> models.QuerySet[PlayerBuild]:
    shown = models.Q(shared_at__isnull=False, owner__banned_at=None)
    return PlayerBuild.objects.select_related("owner").filter(shown | models.Q(owner=viewer) if viewer else shown)


def builds_of(user: User | None) -> list[PlayerBuild]:
    return list(user.builds.order_by("-active", "-pk")) if user else []


_fighter = Prepared(lambda owner: PlayerBuild.objects.filter(owner=owner, active=True))


def fighter_of(user: User | None) -> PlayerBuild | None:
    return _fighter.first(user.pk) if user else None


class Favourite(models.Model):
    """It outlasts the build's being made private, but shows only while the build is shared."""

    user = models.ForeignKey(User, models.CASCADE, related_name="favourites", db_index=False)
    build = models.ForeignKey(PlayerBuild, models.CASCADE, related_name="favourites")
    marked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "build"], name="marked_once")]


class ReleaseOpening(models.Model):
    """The one row of how far the work after a release has come. See `battle.game.builds.opening`."""

    release = models.PositiveIntegerField(default=0, help_text="The last whose house builds are all stocked.")
    relisted_to = models.BigIntegerField(null=True, help_text="The id of the last build checked. Null once all are.")


class Listing(models.Model):
    """A shared build under one gallery filter. It repeats the sort keys, so that any page is one index range."""

    key = models.CharField(max_length=36)
    build = models.ForeignKey(PlayerBuild, models.CASCADE, related_name="listings", db_index=False)
    rating = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()
    shared_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["build", "key"], name="listed_once")]
        indexes = [
            models.Index(fields=["key", column, "build"], name=f"listed_by_{column}")
            for column in ("rating", "matches", "shared_at")
        ]
