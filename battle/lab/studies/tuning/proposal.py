"""Tune's result: `changes`, whether the goal was `reached`, and the figures `before` and `after`.

A change's reason is a list of clauses. Each is plain data: `why`, a key of REASONS, and the values that fill it in.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.players.phrases import Phrase, phrase
from battle.lab.jobs.bouts import Edit
from battle.lab.jobs.rounds import Result
from battle.lab.studies.searching.settling import FEWEST_BUILDS, MOST_SHARE
from battle.lab.studies.tools.fields import Varied
from workshop.content.catalogue import Library
from workshop.specs.text import title

REASONS = {
    "too_strong": _("Weakens %(build)s, which was too strong at %(score)s."),
    "too_weak": _("Strengthens %(build)s, which was too weak at %(score)s."),
    "gives_back": _("Gives %(build)s back what another change takes from it."),
    "takes_back": _("Takes back what %(build)s gains from another change."),
    "weakens": _("Weakens %(build)s."),
    "strengthens": _("Strengthens %(build)s."),
    "edited": _("The number has been edited since the release, where it is %(value)s."),
    "above_peers": _("The number stood well above others of its kind."),
    "below_peers": _("The number stood well below others of its kind."),
    "in_everything": _("Its item was in %(share)s of the players' mix, and no build without it was clearly stronger."),
    "copies_multiply": _(
        "Its copies multiply, which no smaller number cures: "
        "with one copy, a build that scored %(score)s scores %(share)s."
    ),
    "slots_multiply": _(
        "It was in %(share)s of the players' mix and far ahead, since the cards in its slots multiply."
    ),
}
SHARES = ("score", "share")
"""The values of a clause that are shown in percent."""


def proposed(varied: Varied, value: float, reason: list[Result]) -> Result:
    return {"path": varied.path, "before": varied.value, "after": value, "reason": reason}


def edits_for(values: Iterable[tuple[Varied, Any]]) -> list[Edit]:
    """One for each record."""
    records: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for varied, value in values:
        records[varied.kind.key, varied.entry["id"]][varied.spec.name] = value
    return [(kind, key, changed) for (kind, key), changed in records.items()]


def reason_of(change: Result, frozen: Library) -> list[Phrase]:
    def filled(name: str, value: Any) -> Any:
        if name == "build":
            return partial(title, frozen.entry("build", value))
        return f"{value:.0%}" if name in SHARES else value

    return [
        phrase(REASONS[clause["why"]], **{name: filled(name, value) for name, value in clause.items() if name != "why"})
        for clause in change["reason"]
    ]


def verdict_of(result: Result, settings: dict[str, Any]) -> Phrase:
    """What a finished study can claim."""
    if settings.get("meta"):
        return _verdict_on_meta(result)
    low, high = (f"{end * 100:g}%" for end in settings["band"])
    if result["reached"] and result["changes"]:
        message = _("With these changes every build scores from %(low)s to %(high)s, on fresh seeds.")
    elif result["reached"]:
        message = _("Every build already scores from %(low)s to %(high)s, so nothing needs to change.")
    elif not result["after"]["outside"]:
        message = _("The goal was missed: too many duels were stopped to place every build from %(low)s to %(high)s.")
    elif result["changes"]:
        message = _("The goal was missed: not every build scores from %(low)s to %(high)s. This is the best found.")
    else:
        message = _("The goal was missed: nothing that may move brought the builds nearer to %(low)s to %(high)s.")
    return phrase(message, low=low, high=high)


def _verdict_on_meta(result: Result) -> Phrase:
    if result["reached"] and result["changes"]:
        message = _("With these changes fresh searches find %(builds)s effective builds, and no item above %(share)s.")
    elif result["reached"]:
        message = _("Fresh searches already find %(builds)s effective builds and no item above %(share)s.")
    else:
        message = _(
            "The goal was missed: a fresh search finds %(builds)s effective builds, "
            "and an item in %(share)s of the mix. The goal is %(fewest)s builds or more, and no item above %(most)s."
        )
    figures = {"builds": f"{result['after']['effective_builds']:.1f}", "share": f"{result['after']['most_share']:.0%}"}
    return phrase(message, **figures, fewest=FEWEST_BUILDS, most=f"{MOST_SHARE:.0%}")
