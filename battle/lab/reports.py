"""Turns a study's result into what its template shows."""

import math
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import orjson
from django.urls import reverse
from django.utils.translation import gettext as _

from battle.jobs.records import content_of
from battle.lab.fields import Varied
from battle.lab.form import query_for
from battle.lab.sampling import Result
from battle.lab.studies.matrix import mirrored
from battle.limits import MOST_DUELS
from battle.models import Job
from battle.templatetags.lab import margin, points
from workshop.catalogue import Catalogue
from workshop.draft import DRAFT
from workshop.kinds import KINDS
from workshop.specs import Angle, Number, Ref
from workshop.stats import loadout_entries, parts_of
from workshop.text import title

MOST_LISTED = 80

Settings = dict[str, Any]
Context = dict[str, Any]


def report_context(job: Job) -> Context:
    catalogue, settings = content_of(job).draft, job.settings
    opponents = settings.get("opponents") or ([settings["opponent"]] if "opponent" in settings else [])
    return {
        "subject": _build(catalogue, settings["build"]) if "build" in settings else None,
        "opponents": catalogue.find("build", opponents),
        "maps": catalogue.find("map", settings["maps"]),
        **(PRESENTERS[job.kind](catalogue, settings, job.result) if job.result else {}),
    }


def _build(catalogue: Catalogue, key: str) -> Context:
    entry = catalogue.entry("build", key)
    return {"id": key, "title": title(entry), "parts": parts_of(catalogue, entry)}


def _matchup_url(settings: Settings, a: str, b: str, seed: int, duels: int) -> str:
    duels = min(duels // len(settings["maps"]), MOST_DUELS)
    return (
        f"{reverse('matchup')}?{urlencode({'a': a, 'b': b, 'map': settings['maps'][0], 'seed': seed, 'duels': duels})}"
    )


def _follow_up(study: str, settings: Settings, **more: Any) -> str:
    lineup = {name: settings[name] for name in ("build", "opponents", "maps")}
    return f"{reverse('lab_new', args=[study])}?{query_for({**lineup, **more})}"


def _matrix(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    builds = {row["build"]: _build(catalogue, row["build"]) for row in result["standings"]}
    cells = {}
    for pair in result["pairs"]:
        url = _matchup_url(settings, pair["a"], pair["b"], pair["seed"], pair["duels"])
        for seen in (pair, mirrored(pair)):
            score, names = seen["score"], f"{builds[seen['a']]['title']} – {builds[seen['b']]['title']}"
            cells[seen["a"], seen["b"]] = {
                "url": url,
                "score": f"{score['value'] * 100:.0f}",
                "margin": margin(score),
                "heat": f"heat-{round(score['value'] * 10)}",
                "change": points(seen["change"]["value"]) if seen["marked"] else "",
                "hint": f"{names}: {score['value']:.1%} ({score['low']:.1%} – {score['high']:.1%}), "
                f"{seen['wins']} / {seen['draws']} / {seen['losses']}",
            }
    rows = [
        {**row, **builds[row["build"]], "cells": [cells.get((row["build"], other)) for other in builds]}
        for row in result["standings"]
    ]
    return {
        "rows": rows,
        "moved": [row for row in rows if row["new"]]
        + sorted((row for row in rows if row["marked"]), key=lambda row: -abs(row["change"]["value"])),
        "moved_pairs": sum(pair["marked"] for pair in result["pairs"]),
    }


def _matchup(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    url = _matchup_url(settings, settings["build"], settings["opponent"], settings["seed"], result["duels"])
    return {"matchup_url": url}


def _weights(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    rows = []
    for row in result["weights"]:
        varied = Varied.at(catalogue, row["field"])
        links = {study: _follow_up(study, settings, vary=row["field"]) for study in ("solve", "sweep")}
        values = {"now": varied.spec.shown(row["value"]), "risen": varied.shown(row["value"] + row["rise"])}
        rows.append({**row, **links, **values, "varied": varied, "sharers": len(_sharers(catalogue, settings, varied))})
    return {
        "rows": rows,
        "reach": max(abs(row["weight"][end]) for row in rows if not row["whole"] for end in ("low", "high")),
    }


def _sharers(catalogue: Catalogue, settings: Settings, varied: Varied) -> list[str]:
    """The opponents that a change to the field reaches too."""
    return [
        title(build)
        for build in catalogue.find("build", settings["opponents"])
        if build["id"] != settings["build"]
        and any(entry["uid"] == varied.entry["uid"] for _kind, entry in loadout_entries(catalogue, build))
    ]


def _varying(catalogue: Catalogue, settings: Settings, measured: list[Result]) -> Context:
    varied = Varied.at(catalogue, settings["vary"])
    saved = DRAFT.get(varied.kind.key, varied.entry["uid"], by="uid")
    context = {"varied": varied, "saved": saved, "sharers": _sharers(catalogue, settings, varied)}
    context["draft_value"] = saved[varied.spec.name] if saved else None
    if not isinstance(varied.spec, Number):
        return context
    best = {point["value"]: point["score"] for point in sorted(measured, key=lambda point: point["duels"])}
    values, is_angle = sorted(best), isinstance(varied.spec, Angle)
    lines = {name: [best[value][name] * 100 for value in values] for name in ("value", "low", "high")}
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


def _sweep(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    context = _varying(catalogue, settings, result["points"])
    varied = context["varied"]

    def shown(value: Any) -> str:
        if isinstance(varied.spec, Ref) and value:
            return title(catalogue.entry(varied.spec.target, value, KINDS[varied.spec.target].ref_key))
        return str(varied.shown(value))

    solve_url = _follow_up("solve", settings, **{name: settings[name] for name in ("vary", "low", "high")})
    return {**context, "rows": [{**row, "shown": shown(row["value"])} for row in result["points"]], "solve": solve_url}


def _solve(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    context = _varying(catalogue, settings, result["points"])
    values = {name: settings[name] for name in ("low", "high")}
    values |= {name: result[name]["value"] for name in ("current", "confirmation") if result[name]}
    return {**context, "shown": {name: context["varied"].shown(value) for name, value in values.items()}}


def _best(catalogue: Catalogue, settings: Settings, result: Result) -> Context:
    def records(listed: list[Result]) -> list[Context]:
        return [{**record, "entry": catalogue.entry(record["kind"], record["id"])} for record in listed[:MOST_LISTED]]

    rows = []
    for row in result["builds"]:
        entries = loadout_entries(catalogue, row["loadout"])
        rows.append(
            {
                **row,
                "parts": parts_of(catalogue, row["loadout"]),
                "fitted": [entry for kind, entry in entries if kind != "spell"],
                "cards": [entry for kind, entry in entries if kind == "spell"],
            }
        )
    lists = {name: records(result[name]) for name in ("chosen", "always", "never")}
    return {"rows": rows, **lists, "never_unlisted": len(result["never"][MOST_LISTED:])}


PRESENTERS: dict[str, Callable[[Catalogue, Settings, Result], Context]] = {
    "matrix": _matrix,
    "matchup": _matchup,
    "weights": _weights,
    "sweep": _sweep,
    "solve": _solve,
    "best": _best,
}
