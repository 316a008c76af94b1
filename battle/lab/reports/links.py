"""Links from a report to a build's duels and studies. A build is an id, a guest's key, a Loadout or its `values`."""

from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from battle.lab.reports.follow_ups import follow_up_url
from battle.models import Job
from battle.previews.guests import read_build_key
from battle.replays.limits import MOST_DUELS


def matchup_url(job: Job, a: Any, b: Any, seed: int, duels: int, map_id: str = "", content: str = "") -> str:
    """The Matchup page, by default in the report's content and on the first of its maps."""
    sides = {"a": read_build_key(a), "b": read_build_key(b)}
    query = {**sides, "map": map_id or job.settings["maps"][0], "seed": seed, "duels": min(duels, MOST_DUELS)}
    return f"{reverse('matchup')}?{urlencode({**query, 'content': content or own_content(job)})}"


def own_content(job: Job) -> str:
    return f"report-{job.pk}"


def study_url(job: Job, study: str, build: Any) -> str:
    """That study's form with the build chosen, in the report's draft or branch."""
    return follow_up_url(job, study, build=read_build_key(build))
