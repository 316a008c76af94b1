"""How hard each wave is, measured by sending several builds against it at full HP."""

import time
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import team_only
from battle.previews import figures
from battle.previews.memory import RESULTS
from battle.previews.scenes import Scene, scene_of
from battle.previews.waves import hp_lost
from battle.simulator import DEFAULT_MAP, Gauntlet, scores
from workshop.content.catalogue import Library
from workshop.content.waves import in_order
from workshop.store.opening import draft_of

BUILDS, RUNS = 12, 8
SECONDS_ALLOWED = 3


class Difficulty(NamedTuple):
    lost: scores.Estimate
    """The share of HP."""
    failed: float
    """The share of runs."""
    stopped: int


def measure(library: Library) -> tuple[int, list[Difficulty]]:
    """The number of builds, and each wave that there was time for."""
    builds, waves = library.search("build", limit=BUILDS), in_order(library)
    if not builds:
        return 0, []
    scene = scene_of(library.with_entry("map", {"id": DEFAULT_MAP}), builds, DEFAULT_MAP, waves)
    return len(builds), RESULTS.get_or_set(f"curve:{scene.fingerprint}", lambda: _fight(scene)) or []


def _fight(scene: Scene) -> list[Difficulty]:
    deadline, measured = time.monotonic() + SECONDS_ALLOWED, []
    for wave_id in scene.wave_ids:
        if time.monotonic() > deadline:
            break
        by_build = [
            Gauntlet(scene.catalogue, build, wave_ids=[wave_id], endless=False).run(
                RUNS, 0, threads=1, seconds=SECONDS_ALLOWED / BUILDS
            )
            for build in scene.builds
        ]
        failed = np.mean([1 - (runs.a_wins + runs.stopped) / len(runs) for runs in by_build])
        lost = scores.mean(np.concatenate([hp_lost(runs) for runs in by_build]))
        measured.append(Difficulty(lost, float(failed), sum(runs.stopped for runs in by_build)))
    return measured


@require_safe
@team_only
def curve(request: HttpRequest) -> HttpResponse:
    library = draft_of(request)
    builds, measured = measure(library)
    table = np.array([[lost.value, lost.low, lost.high, failed] for lost, failed, _stopped in measured]).reshape(-1, 4)
    lost, low, high, failed = table.clip(0, 1).T * 100
    chart = {
        "x": {"values": list(range(1, len(measured) + 1)), "whole": True, "label": _("Place in the gauntlet")},
        "y": {"unit": "%", "min": 0},
        "height": 190,
        "series": [
            figures.series(_("HP lost"), lost, "accent", points=True, low=low.tolist(), high=high.tolist()),
            figures.series(_("Runs that fail"), failed, "side-b", points=True, dashed=True),
        ],
    }
    context = {"chart": chart, "builds": builds, "measured": len(measured), "waves": len(library.every("wave"))}
    context["stopped_places"] = [place for place, wave in enumerate(measured, 1) if wave.stopped]
    return render(request, "battle/previews/wave_curve.html#measured", context)
