"""What a report says of the builds in it that are not records."""

from pydantic import BaseModel, Field

from battle.lab.jobs.records import content_of
from battle.lab.studies.base import BUILD_SETTINGS
from battle.models import Job
from battle.previews.guests import is_guest
from workshop.content.loadouts import Loadout, flaws
from workshop.specs.text import title


class Guest(BaseModel):
    key: str = Field(description="Stands in the settings and the result where a build's id would.")
    name: str
    loadout: dict[str, str | list[str | None] | None]
    points: int
    illegal: str | None = Field(description="Why a player could not field it at any level.")


def guest_keys(job: Job) -> list[str]:
    chosen = [job.settings.get(name) or [] for name in BUILD_SETTINGS]
    keys = dict.fromkeys(key for keys in chosen for key in ([keys] if isinstance(keys, str) else keys))
    return list(filter(is_guest, keys))


def guests_of(job: Job) -> list[Guest]:
    return [_guest(job, key) for key in guest_keys(job)]


def _guest(job: Job, key: str) -> Guest:
    catalogue = content_of(job).draft
    loadout = Loadout.of(entry := catalogue.entry("build", key))
    points, illegal = loadout.points(catalogue), " ".join(flaws(catalogue, loadout)) or None
    return Guest(key=key, name=title(entry), loadout=loadout.values, points=points, illegal=illegal)
