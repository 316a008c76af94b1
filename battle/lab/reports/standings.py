"""What the reports show that score builds as they are: the matrix, the gauntlet and one matchup."""

from battle.lab.jobs.rounds import Result
from battle.lab.reports.follow_ups import follow_up_url
from battle.lab.reports.links import matchup_url
from battle.lab.reports.pieces import Context, shown_build
from battle.lab.reports.successors import Successors
from battle.lab.studies.matrix import mirrored
from battle.lab.studies.tools.peers import peer_groups, peer_scores
from battle.lab.studies.tuning.settings import USUAL_BAND
from battle.models import Job
from battle.previews.notation import bounds, points


def _matchup_url(job: Job, a: str, b: str, seed: int, duels: int) -> str:
    return matchup_url(job, a, b, seed, duels // len(job.settings["maps"]))


def _moved(rows: list[Context]) -> list[Context]:
    marked = sorted((row for row in rows if row["marked"]), key=lambda row: -abs(row["change"]["value"]))
    return [row for row in rows if row["new"]] + marked


def _gap(scores: list[float]) -> float | None:
    return max(scores) - min(scores) if scores else None


def matrix_context(job: Job, successors: Successors, result: Result) -> Context:
    builds = {row["build"]: shown_build(successors.frozen, row["build"]) for row in result["standings"]}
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


def gauntlet_context(job: Job, successors: Successors, result: Result) -> Context:
    waves = [
        {**row, **successors.record("wave", row["wave"])} for row in [*result["waves"], *result.get("endless", [])]
    ]
    rows = [{**row, **shown_build(successors.frozen, row["build"])} for row in result["builds"]]
    return {
        "waves": waves,
        "rows": rows,
        "moved_waves": [row for row in waves if row["marked"] or row["new"]],
        "moved": [row for row in _moved(rows) if row["marked"]],
        "unbeaten": next((row for row in waves if row["unbeaten"] and "depth" not in row), None),
        "stopping": [row for row in rows if row["stopped"]],
    }


def matchup_context(job: Job, successors: Successors, result: Result) -> Context:
    settings = job.settings
    return {
        "matchup_url": _matchup_url(job, settings["build"], settings["opponent"], settings["seed"], result["duels"])
    }
