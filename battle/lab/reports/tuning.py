"""What Tune's report shows."""

from django.utils.translation import gettext as _

from accounts.players.phrases import worded
from battle.lab.jobs.rounds import Result
from battle.lab.reports.opening import opening_context
from battle.lab.reports.pieces import Context, shown_build
from battle.lab.reports.proposals import Proposal
from battle.lab.reports.successors import Successors
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.patterns import Pattern
from battle.lab.studies.tuning.proposal import reason_of, verdict_of
from battle.models import Job
from workshop.content.catalogue import Catalogue


def tune_context(job: Job, successors: Successors, result: Result) -> Context:
    proposal, frozen = Proposal(job, successors), successors.frozen
    obstacles = {problem.index: problem.message for problem in proposal.obstacles}
    changes = [
        {
            "varied": field.varied,
            "saved": field.saved,
            "is_limit": field.varied.spec.name in ("max_copies", "slots"),
            "before": _before(field.varied),
            "after": field.varied.shown(change["after"]),
            "reason": " ".join(map(worded, reason_of(change, frozen))),
            "obstacle": obstacles.get(place),
        }
        for place, (change, field) in enumerate(proposal.changes)
    ]
    limits = {_("May move"): job.settings["vary"], _("Locked"): job.settings["lock"]}
    return {
        "proposal": proposal,
        "changes": sorted(changes, key=lambda change: not change["is_limit"]),
        "verdict": result["reached"] is not None and worded(verdict_of(result, job.settings)),
        **(opening_context(proposal, result) if proposal.is_for_meta else _evening(job, frozen, result)),
        "limits": [
            (label, [Pattern.read(text).label(frozen) for text in texts]) for label, texts in limits.items() if texts
        ],
    }


def _before(varied: Varied) -> str:
    return _("No limit") if varied.spec.name == "max_copies" and not varied.value else varied.spec.shown(varied.value)


def _evening(job: Job, frozen: Catalogue, result: Result) -> Context:
    sides = [result["before"], result["after"]] if result["changes"] else [result["after"]]
    rows = []
    for of_build in zip(*(side["standings"] for side in sides), strict=True):
        key = of_build[0]["build"]
        marked = [{**row, "outside": key in side["outside"]} for row, side in zip(of_build, sides, strict=True)]
        rows.append({**shown_build(frozen, key), "sides": marked})
    low, high = job.settings["band"]
    return {
        "rows": sorted(rows, key=lambda row: -row["sides"][0]["score"]["value"]),
        "band": f"--band-low: {low:.2%}; --band-high: {high:.2%}",
    }
