"""What the reports show that change numbers: weights, a sweep and a solve."""

import math
from collections import defaultdict

import orjson
from django.utils.translation import gettext as _

from battle.lab.jobs.rounds import Result
from battle.lab.reports.applying import FieldInDraft
from battle.lab.reports.follow_ups import follow_up_url
from battle.lab.reports.pieces import Context
from battle.lab.reports.successors import Successors
from battle.lab.studies.solve import outcome_of
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import records_of
from battle.lab.studies.tools.sampling import ENDS, are_alike
from battle.lab.studies.weights import is_averaged, shown_step
from battle.models import Job
from workshop.content.catalogue import Catalogue
from workshop.specs import Angle, Number
from workshop.specs.text import title


def weights_context(job: Job, successors: Successors, result: Result) -> Context:
    rows, sharers = [], _sharers(job, successors.frozen)
    for row in result["weights"]:
        varied = Varied.at(successors.frozen, row["field"])
        links = {study: follow_up_url(job, study, vary=row["field"]) for study in ("solve", "sweep")}
        shared = len(sharers[varied.entry["uid"]])
        rows.append({**row, **links, "step": shown_step(varied, row), "varied": varied, "sharers": shared})
    return {
        "rows": rows,
        "averaged": any(map(is_averaged, rows)),
        "reach": max(abs(row["weight"][end]) for row in rows if not row["whole"] for end in ("low", "high")),
    }


def _sharers(job: Job, catalogue: Catalogue) -> dict[str, list[str]]:
    """For a record's uid, the opponents that a change to it reaches too."""
    sharers = defaultdict(list)
    for build in catalogue.find("build", [key for key in job.settings["opponents"] if key != job.settings["build"]]):
        for _kind, entry in records_of(catalogue, build):
            sharers[entry["uid"]].append(title(build))
    return sharers


def _varying(job: Job, successors: Successors, measured: list[Result]) -> Context:
    in_draft, settings = FieldInDraft(job, successors), job.settings
    varied = in_draft.varied
    context = {"varied": varied, "in_draft": in_draft, "sharers": _sharers(job, successors.frozen)[varied.entry["uid"]]}
    if not isinstance(varied.spec, Number):
        return context
    best = {point["value"]: point["score"] for point in sorted(measured, key=lambda point: point["duels"])}
    values, is_angle = sorted(best), isinstance(varied.spec, Angle)
    lines = {name: [best[value][name] * 100 for value in values] for name in ENDS}
    level = [settings.get("target", 0.5) * 100] * len(values)
    chart = {
        "x": {
            "values": [math.degrees(value) if is_angle else value for value in values],
            "label": f"{varied.spec.label} {'°' if is_angle else varied.spec.unit}",
        },
        "y": {"unit": "%", "min": 0, "max": 100},
        "height": 280,
        "series": [
            {"label": _("Score"), "values": lines.pop("value"), "tone": "side-a", "points": True, **lines},
            {
                "label": _("Target score") if "target" in settings else "",
                "values": level,
                "tone": "muted",
                "dashed": True,
            },
        ],
    }
    return {**context, "chart": orjson.dumps(chart).decode()}


def sweep_context(job: Job, successors: Successors, result: Result) -> Context:
    context = _varying(job, successors, result["points"])
    varied, in_draft = context["varied"], context["in_draft"]
    rows = [
        {**row, "shown": varied.named(row["value"], successors.frozen), "applied": in_draft.holds(row["value"])}
        for row in result["points"]
    ]
    return {**context, "rows": rows, "no_effect": are_alike(rows), "solve": follow_up_url(job, "solve")}


def solve_context(job: Job, successors: Successors, result: Result) -> Context:
    context = _varying(job, successors, result["points"])
    values = {name: job.settings[name] for name in ("low", "high")}
    values |= {name: result[name]["value"] for name in ("current", "confirmation") if result[name]}
    return {
        **context,
        "outcome": outcome_of(result),
        "applied": context["in_draft"].holds(result["value"]),
        "shown": {name: context["varied"].shown(value) for name, value in values.items()},
    }
