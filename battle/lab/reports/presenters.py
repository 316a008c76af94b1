"""Turns a study's result into what its template shows."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import orjson
from django.utils.translation import gettext as _

from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import Result
from battle.lab.reports.applying import FieldInDraft
from battle.lab.reports.exploits import exploits_context
from battle.lab.reports.follow_ups import follow_up_url
from battle.lab.reports.forecast import forecast_context
from battle.lab.reports.guests import Guest, guests_of
from battle.lab.reports.links import matchup_url
from battle.lab.reports.meta.presenter import meta_context
from battle.lab.reports.sides import involves_branch, loss_of, other_side, own_side
from battle.lab.reports.successors import Successors
from battle.lab.reports.tuning import tune_context
from battle.lab.studies.matrix import mirrored
from battle.lab.studies.solve import outcome_of
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import records_of
from battle.lab.studies.tools.peers import peer_groups, peer_scores
from battle.lab.studies.tools.sampling import ENDS, are_alike
from battle.lab.studies.tuning.settings import USUAL_BAND
from battle.lab.studies.weights import is_averaged, shown_step
from battle.models import Job
from battle.models.builds import BUILD_KEY
from battle.previews.notation import bounds, points
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import Loadout
from workshop.content.stats import parts_of
from workshop.specs import Angle, Number
from workshop.specs.text import title
from workshop.store.draft import Draft

MOST_LISTED = 80

Context = dict[str, Any]


def report_context(job: Job, draft: Draft) -> Context:
    catalogue, settings = content_of(job).draft, job.settings
    opponents = settings.get("opponents") or ([settings["opponent"]] if "opponent" in settings else [])
    return {
        "own": own_side(job),
        "other": other_side(job),
        "involves_branch": involves_branch(job),
        "loss": loss_of(job),
        "only_there": [entry for kind in ("build", "wave") for entry in content_of(job).only_in_baseline(kind)],
        "subject": _build(catalogue, settings["build"]) if "build" in settings else None,
        "opponents": catalogue.find("build", opponents),
        "guests": [_guest(catalogue, guest) for guest in guests_of(job)],
        "maps": catalogue.find("map", settings["maps"]),
        **(PRESENTERS[job.kind](job, Successors(catalogue, draft), job.result) if job.result else {}),
    }


def _build(catalogue: Catalogue, key: str) -> Context:
    entry = catalogue.entry("build", key)
    return {"id": key, "title": title(entry), "parts": parts_of(catalogue, entry)}


def _guest(catalogue: Catalogue, guest: Guest) -> Context:
    shared = BUILD_KEY.fullmatch(guest.key)
    return {**dict(guest), **_items(catalogue, guest.loadout), "number": shared and shared[1]}


def _items(catalogue: Catalogue, loadout: Entry) -> Context:
    entries = Loadout.of(loadout).entries(catalogue)
    return {
        "parts": parts_of(catalogue, loadout),
        "fitted": [entry for kind, entry in entries if kind != "spell"],
        "cards": [entry for kind, entry in entries if kind == "spell"],
    }


def _matchup_url(job: Job, a: str, b: str, seed: int, duels: int) -> str:
    return matchup_url(job, a, b, seed, duels // len(job.settings["maps"]))


def _moved(rows: list[Context]) -> list[Context]:
    marked = sorted((row for row in rows if row["marked"]), key=lambda row: -abs(row["change"]["value"]))
    return [row for row in rows if row["new"]] + marked


def _gap(scores: list[float]) -> float | None:
    return max(scores) - min(scores) if scores else None


def _matrix(job: Job, successors: Successors, result: Result) -> Context:
    builds = {row["build"]: _build(successors.frozen, row["build"]) for row in result["standings"]}
    cells = {}
    for pair in result["pairs"]:
        for seen in (pair, mirrored(pair)):
            score, names = seen["score"], f"{builds[seen['a']]['title']} – {builds[seen['b']]['title']}"
            counts = f"{seen['wins']} / {seen['draws']} / {seen['losses']}"
            cells[seen["a"], seen["b"]] = {
                "url": _matchup_url(job, seen["a"], seen["b"], seen["seed"], seen["duels"]),
                "score": f"{score['value'] * 100:.0f}",
                "bounds": bounds(score, 0).removesuffix("%"),
                "heat": f"heat-{round(score['value'] * 10)}",
                "change": points(seen["change"]["value"]) if seen["marked"] else "",
                "stopped": seen.get("stopped"),
                "hint": f"{names}: {score['value']:.1%} ({bounds(score)}), {counts}",
            }
    rows = [
        {**row, **builds[row["build"]], "cells": [cells.get((row["build"], other)) for other in builds]}
        for row in result["standings"]
    ]
    shared = [row for row in rows if row.get("before") is not None]
    low, high = USUAL_BAND
    groups = peer_groups(successors.frozen, list(builds))
    scores = peer_scores(groups, result)
    uneven = [build for build, score in scores.items() if not low <= score <= high]
    worst = max(uneven, key=lambda build: abs(scores[build] - 0.5), default="")
    return {
        "rows": rows,
        "uneven": [builds[build] for build in uneven],
        "is_climb": len(groups) > 1,
        "band": {"low": f"{low:.0%}", "high": f"{high:.0%}"},
        "tune": follow_up_url(job, "tune", **({"peers_of": worst} if len(groups) > 1 else {})),
        "moved": _moved(rows),
        "gap": _gap([row["score"]["value"] for row in shared]),
        "gap_before": _gap([row["before"] for row in shared]),
        "moved_pairs": sum(pair["marked"] for pair in result["pairs"]),
        "stopping": [row for row in rows if row.get("stopped")],
        "change_omits_new": job.format_version == 1 and any(row["new"] for row in rows),
    }


def _gauntlet(job: Job, successors: Successors, result: Result) -> Context:
    waves = []
    for row in [*result["waves"], *result.get("endless", [])]:
        entry = successors.frozen.entry("wave", row["wave"])
        waves.append({**row, "entry": entry, "saved": successors.of("wave", entry)})
    rows = [{**row, **_build(successors.frozen, row["build"])} for row in result["builds"]]
    return {
        "waves": waves,
        "rows": rows,
        "moved_waves": [row for row in waves if row["marked"] or row["new"]],
        "moved": [row for row in _moved(rows) if row["marked"]],
        "unbeaten": next((row for row in waves if row["unbeaten"] and "depth" not in row), None),
        "stopping": [row for row in rows if row["stopped"]],
    }


def _matchup(job: Job, successors: Successors, result: Result) -> Context:
    settings = job.settings
    return {
        "matchup_url": _matchup_url(job, settings["build"], settings["opponent"], settings["seed"], result["duels"])
    }


def _weights(job: Job, successors: Successors, result: Result) -> Context:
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


def _sweep(job: Job, successors: Successors, result: Result) -> Context:
    context = _varying(job, successors, result["points"])
    varied, in_draft = context["varied"], context["in_draft"]
    rows = [
        {**row, "shown": varied.named(row["value"], successors.frozen), "applied": in_draft.holds(row["value"])}
        for row in result["points"]
    ]
    return {**context, "rows": rows, "no_effect": are_alike(rows), "solve": follow_up_url(job, "solve")}


def _solve(job: Job, successors: Successors, result: Result) -> Context:
    context = _varying(job, successors, result["points"])
    values = {name: job.settings[name] for name in ("low", "high")}
    values |= {name: result[name]["value"] for name in ("current", "confirmation") if result[name]}
    return {
        **context,
        "outcome": outcome_of(result),
        "applied": context["in_draft"].holds(result["value"]),
        "shown": {name: context["varied"].shown(value) for name, value in values.items()},
    }


def _best(job: Job, successors: Successors, result: Result) -> Context:
    catalogue = successors.frozen

    def records(listed: list[Result]) -> list[Context]:
        found = [(record, catalogue.entry(record["kind"], record["id"])) for record in listed[:MOST_LISTED]]
        return [{**record, "entry": entry, "saved": successors.of(record["kind"], entry)} for record, entry in found]

    rows = [{**row, **_items(catalogue, row["loadout"])} for row in result["builds"]]
    lists = {name: records(result[name]) for name in ("chosen", "always", "never")}
    return {"rows": rows, **lists, "never_unlisted": len(result["never"][MOST_LISTED:])}


PRESENTERS: dict[str, Callable[[Job, Successors, Result], Context]] = {
    "matrix": _matrix,
    "matchup": _matchup,
    "weights": _weights,
    "sweep": _sweep,
    "solve": _solve,
    "tune": tune_context,
    "best": _best,
    "meta": meta_context,
    "exploits": exploits_context,
    "gauntlet": _gauntlet,
    "forecast": forecast_context,
}
