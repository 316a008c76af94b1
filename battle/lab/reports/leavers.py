"""Takes the names of a player's builds out of the reports when they leave or delete one, or an admin takes one down."""

import zlib

from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from battle.lab.jobs.records import jobs
from battle.lab.reports.guests import guest_keys
from battle.models import PlayerBuild
from battle.previews.guests import marked
from battle.replays.leavers import builds_unnamed, former_player, in_each_language
from workshop.content.catalogue import Catalogue, Entry


@receiver(pre_delete, sender=User)
def forget(instance: User, **signal: object) -> None:
    unname_builds({build.key for build in instance.builds.all()}, former_player())


@receiver(pre_delete, sender=PlayerBuild)
def forget_build(instance: PlayerBuild, origin: object, **signal: object) -> None:
    """Now, since nothing will tell whose it was when its player leaves."""
    if origin is instance:
        unname_builds({instance.key}, in_each_language(_("A deleted build")))


@receiver(builds_unnamed)
def unname_builds(keys: set[str], names: dict[str, str], **signal: object) -> None:
    def unnamed(build: Entry) -> Entry:
        return {**build, **marked(names, build["id"][1:])} if build["id"] in keys else build

    def cleaned(catalogue: Catalogue) -> Catalogue:
        builds = map(unnamed, catalogue.every("build"))
        return catalogue.replacing(build=builds)

    quoting = [job.pk for job in jobs().only("settings") if not keys.isdisjoint(guest_keys(job))] if keys else []
    # Two players may each be taking a name out of one report.
    for job in jobs().filter(pk__in=quoting).select_for_update():
        own, other = cleaned(job.frozen_draft()), cleaned(job.frozen_baseline())
        job.catalogue, job.release_catalogue = zlib.compress(own.to_json()), zlib.compress(other.to_json())
        job.digest, job.subject = own.digest, job.subject and unnamed(job.subject)
        job.save(update_fields=["catalogue", "release_catalogue", "digest", "subject"])
