"""Studies that other pages open without a form."""

from typing import Any

from django.utils.translation import gettext as _

from battle.lab.studies.base import MOST_BUILDS
from battle.lab.studies.tools.fields import Varied
from workshop.specs import Invalid, Number
from workshop.store.draft import Draft


def settings_for_field(draft: Draft, path: str) -> tuple[str, dict[str, Any]]:
    """The study that suits a field, and settings under which the field counts. Raises Invalid."""
    varied = Varied.at(draft, path)
    varied.check(numeric=False)
    study, settings = "solve" if isinstance(varied.spec, Number) else "sweep", {"vary": varied.path}
    match varied.kind.key:
        case "tuning":
            return "sweep", settings
        case "map":
            return "sweep", {**settings, "maps": [varied.entry["id"]]}
        case "build":
            return study, {**settings, "build": varied.entry["id"]}
    return study, {**settings, "build": _build_using(draft, varied)}


def _build_using(draft: Draft, varied: Varied) -> str:
    for use in draft.uses_of(varied.kind, [varied.entry["uid"]]):
        if use.kind.key == "build":
            return use.record["id"]
    # Statuses, recipes and hook spells reach a build through something else.
    builds = [("build", entry["id"]) for entry in draft.search("build", limit=MOST_BUILDS)]
    catalogue = draft.gather(*builds)
    for root in builds:
        if catalogue.gather(root).get(varied.kind.key, varied.entry["id"]):
            return str(root[1])
    raise Invalid(
        _("No build uses %(record)s yet. Put it in one, and the lab can measure it.") % {"record": varied.entry["id"]}
    )
