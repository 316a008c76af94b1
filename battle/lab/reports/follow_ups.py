"""Studies that start from a report: Run again, Why?, Solve and Sweep."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from battle.lab.jobs.records import content_of
from battle.lab.reports.sides import loss_of
from battle.lab.reports.successors import Successors
from battle.lab.studies import Matrix, Study, Tune
from battle.lab.studies.base import BUILD_SETTINGS
from battle.lab.studies.tools.peers import peer_groups
from battle.lab.studies.tuning.patterns import Pattern
from battle.models import Job
from battle.previews.guests import read_build_key
from workshop.specs import Invalid
from workshop.store.draft import Draft

HANDED_ON = ("build", "builds", "opponents", "maps", "vary", "low", "high", "level", "budget")
MOST_RIVALS = 4


def follow_up_url(job: Job, study: str, **chosen: str) -> str:
    """The ids in it are the report's, and are looked up when it is opened."""
    return f"{reverse('lab_new', args=[study])}?{urlencode({'report': job.pk, **chosen})}"


def _peers(job: Job, builds: list[str], build: str) -> list[str]:
    """Those of the builds with its starting rating, itself included."""
    return next((group for group in peer_groups(content_of(job).draft, builds) if build in group), [])


def _opponents(job: Job, build: str) -> list[str]:
    """From a matrix, the build's peers if it has any. An even score against a whole climb would flatten it."""
    builds = job.settings["builds"]
    peers = _peers(job, builds, build) if job.kind == Matrix.key else []
    return [other for other in (peers if len(peers) > 1 else builds) if other != build]


def follow_up(job: Job, study: type[Study], chosen: QueryDict, draft: Draft) -> tuple[dict[str, Any], list[str]]:
    """The new study's settings under today's ids, and a message for each thing that cannot be as it was."""
    settings = {name: value for name, value in job.settings.items() if study.key == job.kind or name in HANDED_ON}
    settings |= {name: chosen[name] for name in ("build", "vary", "meta") if name in chosen}
    if "build" in chosen and "builds" in job.settings:
        settings["opponents"] = _opponents(job, settings["build"])
    if "build" in chosen and job.result and "mix" in job.result:
        mix = sorted(job.result["mix"], key=lambda row: -row["share"])
        settings["opponents"] = [read_build_key(row["loadout"]) for row in mix[:MOST_RIVALS]]
    if "build" in chosen and "builds" in study.model_fields:
        settings["builds"] = [chosen["build"]]
    if (peer := chosen.get("peers_of", "")) in settings.get("builds", ()):
        settings["builds"] = _peers(job, settings["builds"], peer)
    successors, losses = Successors(content_of(job).draft, draft), []
    if loss := loss_of(job):
        losses.append(loss + " " + _("This study will run on the draft."))
    elif job.is_selection:
        losses.append(_("That report was about the ticked changes. This study will run on the whole draft."))
    if study is Tune and job.settings.get("budget") is not None:
        losses.append(_("That report had a point budget of its own. Tune uses the one in Tuning."))

    def present_id(kind: str, key: str) -> str:
        return str(successors.key(kind, key)) if successors.frozen.get(kind, key) else key

    def pattern(text: str) -> str:
        return str(Pattern.read(text).following(present_id))

    finders: dict[str, Callable[[str], str]] = {
        **dict.fromkeys(BUILD_SETTINGS, lambda key: successors.key("build", key)),
        "maps": lambda key: successors.key("map", key),
        "vary": pattern if study is Tune else lambda path: successors.field(path).path,
        "lock": pattern,
    }

    def present(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [found for key in value if (found := present(name, key))]
        try:
            return finders[name](value) if name in finders else value
        except Invalid as error:
            losses.append(str(error))
            return None

    return {name: present(name, value) for name, value in settings.items() if name in study.model_fields}, losses
