"""A deck against the dummy."""

import numpy as np
from django.utils.translation import gettext as _

from battle.previews import figures
from battle.previews.cast_tree import CastTree
from battle.previews.figures import Report
from battle.previews.options import PreviewOptions
from battle.previews.scenes import Scene
from battle.previews.staging import Staging
from battle.replays import Document, dummy_replay
from battle.simulator import TICKS_PER_SECOND, B, DummyRun, EventKind, run_dummy

MANA_POINTS = 400


def _run(scene: Scene, options: PreviewOptions) -> DummyRun:
    return run_dummy(
        scene.catalogue,
        scene.builds[0],
        seconds=options.seconds,
        distance=options.distance,
        hp_share=options.hp / 100,
        moving=options.moving,
        seed=options.seed,
    )


def replay(staging: Staging) -> Document:
    return dummy_replay(staging.now.catalogue, staging.now.builds[0], _run(staging.now, staging.options).recording)


def _mana_chart(run: DummyRun, before: DummyRun | None, before_label: str) -> Report:
    ticks = np.unique(np.linspace(0, len(run.mana) - 1, MANA_POINTS).astype(int))
    lines = [figures.series(_("Mana"), run.mana[ticks], "arcane", filled=True)]
    if before:
        lines.append(figures.series(before_label, before.mana.take(ticks, mode="clip"), "muted", dashed=True))
    return {"x": {"values": (ticks / TICKS_PER_SECOND).tolist(), "unit": " s"}, "y": {"min": 0}, "series": lines}


def report(staging: Staging, threads: int) -> Report:
    catalogue, run = staging.now.catalogue, _run(staging.now, staging.options)
    before = _run(staging.before, staging.options) if staging.before and staging.is_changed else None
    events, held = run.recording.events, run.recording.frames_of(B)["statuses"]
    casts = events[events["kind"] == EventKind.CAST]
    uptimes = [(status, np.mean(held >> status["index"] & 1)) for status in catalogue.every("status")]
    earlier = staging.as_named_now(before.damage_per_second) if before else None
    return {
        "results": run.recording.result,
        "saved_results": before and before.recording.result,
        "dps": run.dps,
        "saved": before and {"dps": before.dps, "change": run.dps - before.dps},
        "casts": len(casts),
        "mana_per_second": float(casts["value"].sum()) / run.seconds,
        "tree": CastTree(catalogue, run.reading, run.casts),
        "idle": [(card, why.label) for slot, why in run.reading.idle.items() for card in run.reading.cards[slot:][:1]],
        "damage": figures.damage_rows(catalogue, run.damage_per_second, earlier),
        "uptimes": [(status, share) for status, share in uptimes if share],
        "chart": _mana_chart(run, before, staging.before_label) if run.reading.core else None,
    }
