"""A build against the waves: all of them in order, or one by itself."""

from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from battle.previews import figures
from battle.previews.figures import Pick, Report, Shift
from battle.previews.memory import remembered
from battle.previews.scenes import Scene
from battle.previews.staging import Staging
from battle.replays import Document, gauntlet_replay
from battle.simulator import A, B, Results, scores
from workshop.content.catalogue import Entry
from workshop.content.waves import EndlessWave, endless_run

RUNS = {"gauntlet": 100, "wave": 200}
UNREACHED_WAVES_SHOWN = 10


def replay(staging: Staging) -> Document:
    scene, options = staging.now, staging.options
    return gauntlet_replay(
        scene.catalogue,
        scene.build_ids[0],
        map_id=scene.map_id,
        wave_ids=scene.wave_ids,
        endless=scene.endless,
        seed=options.seed,
        index=options.index,
    )


def hp_lost(results: Results) -> NDArray[np.float64]:
    return 1 - figures.hp_shares(results)[:, A]


def _picks(results: Results) -> list[Pick]:
    """Runs rank by waves cleared, then by the HP left."""
    ranked = np.lexsort((-hp_lost(results), results.waves)).tolist()
    return [
        Pick("typical", _("Typical"), ranked[len(ranked) // 2]),
        Pick("best", _("Best run"), ranked[-1]),
        Pick("worst", _("Worst run"), ranked[0]),
    ]


def _paired(after: NDArray[Any], before: NDArray[Any]) -> tuple[scores.Estimate, int]:
    runs = min(len(after), len(before))
    return scores.mean(after[:runs] - before[:runs]), runs


def _wave_rows(scene: Scene, results: Results, before: Results | None, saved: Scene | None) -> list[Report]:
    rows, saved_places = [], {wave["uid"]: place for place, wave in enumerate(saved.waves if saved else ())}
    for place, wave in enumerate(scene.waves[: int(results.waves.max()) + UNREACHED_WAVES_SHOWN]):
        rate = scores.rate(int(np.count_nonzero(results.waves > place)), len(results))
        was = saved_places.get(wave["uid"])
        earlier = np.mean(before.waves > was) if before and was is not None else rate.value
        rows.append({"wave": wave, "rate": rate, "change": 100 * (rate.value - earlier)})
    return rows


def _endless_run(scene: Scene) -> list[EndlessWave]:
    return endless_run(scene.catalogue.tuning, scene.waves) if scene.endless else []


def _endless_rows(scene: Scene, results: Results, before: Results | None, saved: Scene | None) -> list[Report]:
    """As far as any run came."""
    rows = []
    for depth, (wave, strength) in enumerate(_endless_run(scene)):
        if (place := len(scene.wave_ids) + depth) > results.waves.max():
            break
        rate = scores.rate(int(np.count_nonzero(results.waves > place)), len(results))
        earlier = np.mean(before.waves > len(saved.wave_ids) + depth) if before and saved else rate.value
        rows.append({"wave": wave, "strength": strength, "rate": rate, "change": 100 * (rate.value - earlier)})
    return rows


def _absence(staging: Staging, results: Results) -> str:
    """Why the enemy or wave that is being edited takes no part in these runs, if it takes none."""
    kind, typed = staging.subject.kind, staging.subject.typed
    if not typed or kind not in ("enemy", "wave"):
        return ""

    def holds(wave: Entry) -> bool:
        ids = [wave["id"]] if kind == "wave" else [wave["boss_id"], *(group["enemy"] for group in wave["groups"])]
        return typed["id"] in ids

    first = next((place for place, wave in enumerate(staging.now.waves) if holds(wave)), None)
    if first is None and kind == "enemy":
        return _("This enemy is in none of the gauntlet's waves. Add it to one, or try it under By itself.")
    if first is None or first > results.waves.max():
        return _("No run gets far enough to meet it. Choose a stronger build, or try it under By itself.")
    return ""


def report(staging: Staging, threads: int) -> Report:
    scene, seed, runs = staging.now, staging.options.seed, RUNS[staging.options.view]

    def run(scene: Scene) -> Results:
        return remembered(
            f"waves:{scene.fingerprint}:{seed}:{runs}",
            runs,
            lambda: scene.gauntlet().run(runs, seed, threads=threads, seconds=figures.seconds_allowed(runs)),
        )

    results = run(scene)
    saved = staging.before if staging.is_changed else None
    before = run(saved) if saved and saved.wave_ids else None
    change = None
    if before and staging.options.view == "wave":
        change = Shift(_("HP lost"), *_paired(hp_lost(results), hp_lost(before)), 100, _("points"), False)
    elif before:
        change = Shift(_("Waves cleared"), *_paired(results.waves, before.waves))
    taken, dealt = (
        figures.damage_rows(
            scene.catalogue, results.damage_to(side), staging.as_named_now(before.damage_to(side)) if before else None
        )
        for side in (A, B)
    )
    return {
        "results": results,
        "saved_results": before,
        "done": len(results),
        "wanted": runs,
        "cleared": figures.mean_up_to(results.waves, len(scene.wave_ids) + len(_endless_run(scene))),
        "wave_count": len(scene.wave_ids),
        "clear_rate": scores.rate(results.a_wins, len(results)),
        "hp_lost": figures.mean_up_to(hp_lost(results), 1),
        "undecided": results.draws - results.stopped,
        "absence": _absence(staging, results) if staging.options.view == "gauntlet" else "",
        "has_endless_run": bool(_endless_run(scene)),
        "rows": _wave_rows(scene, results, before, saved) + _endless_rows(scene, results, before, saved),
        "taken": taken,
        "dealt": dealt,
        "change": change,
        "has_no_effect": before and figures.end_alike(results, before),
        "picks": _picks(results),
    }
