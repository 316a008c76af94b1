"""Studies that other pages open without a form."""

from typing import Any

from django.utils.translation import gettext as _

from battle.lab.studies.base import MOST_BUILDS
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import brought_by, records_of
from workshop.specs import Invalid, Number
from workshop.specs.scalars import UID
from workshop.store.draft import Draft


def settings_for_field(draft: Draft, path: str) -> tuple[str, dict[str, Any]]:
    """The study that suits a field, and settings under which the field counts. Raises Invalid."""
    varied = Varied.at(draft, _with_id(draft, path))
    varied.check(numeric=False)
    study, settings = "solve" if isinstance(varied.spec, Number) else "sweep", {"vary": varied.path}
    match varied.kind.key:
        case "tuning":
            return "sweep", settings
        case "map":
            return "sweep", {**settings, "maps": [varied.entry["id"]]}
        case "build":
            return study, {**settings, "build": varied.entry["id"]}
    if build := _build_using(draft, varied):
        return study, {**settings, "build": build}
    for arena in draft.every("map"):
        if (varied.kind.key, varied.entry) in brought_by(draft, [("map", arena)]):
            return "sweep", {**settings, "maps": [arena["id"]]}
    raise Invalid(
        _("No build uses %(record)s yet. Put it in one, and the lab can measure it.") % {"record": varied.entry["id"]}
    )


def _with_id(draft: Draft, path: str) -> str:
    """A trait's card links by uid, because its id can change while the page stays."""
    match path.split("."):
        case ["trait", key, field] if UID.fullmatch(key) and (trait := draft.get("trait", key, "uid")):
            return f"trait.{trait['id']}.{field}"
    return path


def _build_using(draft: Draft, varied: Varied) -> str | None:
    for use in draft.uses_of(varied.kind, [varied.entry["uid"]]):
        if use.kind.key == "build":
            return str(use.record["id"])
    # Statuses, recipes, traits and hook spells reach a build through something else.
    builds = draft.search("build", limit=MOST_BUILDS)
    catalogue = draft.gather(*(("build", build["id"]) for build in builds))
    return next((one["id"] for one in builds if (varied.kind.key, varied.entry) in records_of(catalogue, one)), None)
