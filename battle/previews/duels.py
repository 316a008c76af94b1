"""Many duels, and a single one that is aimed by hand."""

import math

import numpy as np
from django.utils.translation import gettext as _

from battle.previews import figures
from battle.previews.figures import TONES, Pick, Report, Shift
from battle.previews.memory import remembered
from battle.previews.options import PreviewOptions
from battle.previews.scenes import Scene
from battle.previews.staging import Staging
from battle.replays import Document, duel_replay
from battle.replays.limits import check_duels
from battle.simulator import CURVE_SECONDS, TICKS_PER_SECOND, A, B, Outcome, Results, scores
from workshop.content.stats import parts_of
from workshop.specs.base import local_digits
from workshop.specs.text import title

CHARTED_PERCENTILE = 98


def _angles(options: PreviewOptions) -> list[float] | None:
    return [math.radians(options.angle_a), math.radians(options.angle_b)] if options.view == "aim" else None


def replay(staging: Staging) -> Document:
    scene, options = staging.now, staging.options
    a, b = scene.build_ids
    return duel_replay(
        scene.catalogue, a, b, map_id=scene.map_id, seed=options.seed, index=options.index, angles=_angles(options)
    )


def picks(results: Results) -> list[Pick]:
    """The typical duel ends in the commonest way. The closest has a winner, if any duel does."""
    lead = np.subtract(*figures.hp_shares(results).T)
    commonest = np.flatnonzero(results.outcomes == np.bincount(results.outcomes).argmax())
    closeness = np.abs(lead) + 2 * (results.outcomes == Outcome.DRAW)
    return [
        Pick("typical", _("Typical"), figures.most_ordinary(commonest, results.ticks, lead)),
        Pick("closest", _("Closest"), int(closeness.argmin())),
        Pick("lopsided", _("Most lopsided"), int(np.abs(lead).argmax())),
    ]


def _sides(staging: Staging, results: Results, before: Results | None) -> list[Report]:
    scene = staging.now
    return [
        {
            "build": build,
            "parts": parts_of(scene.catalogue, build),
            "tone": TONES[side],
            "foe_tone": TONES[1 - side],
            "damage": figures.damage_rows(
                scene.catalogue,
                results.damage_to(side),
                staging.as_named_now(before.damage_to(side)) if before else None,
            ),
        }
        for side, build in enumerate(scene.builds)
    ]


def _hp_chart(scene: Scene, seconds: list[float], lines: list[Report], saved_lines: list[Report]) -> Report:
    for line, build in zip(lines, scene.builds, strict=True):
        line["label"] = title(build)
    return {
        "x": {"values": seconds, "unit": " s"},
        "y": {"unit": "%", "min": 0, "max": 100},
        "series": lines + saved_lines,
    }


def _mean_hp(results: Results, samples: int, label: str = "", *, dashed: bool = False) -> list[Report]:
    assert results.curves is not None
    curves = results.curves[np.minimum(np.arange(samples), len(results.curves) - 1)] * 100
    return [figures.series(label, curves[:, side], TONES[side], dashed=dashed) for side in (A, B)]


def _outcomes(results: Results) -> list[Report]:
    counts = [
        ("wins", _("Wins"), results.a_wins),
        ("draws", _("Draws"), results.draws - results.stopped),
        *([("stopped", _("Stopped"), results.stopped)] if results.stopped else []),
        ("losses", _("Losses"), results.b_wins),
    ]
    return [
        {"key": key, "label": label, "count": count, "rate": scores.rate(count, len(results))}
        for key, label, count in counts
    ]


def win_rate_report(staging: Staging, threads: int) -> Report:
    scene, duels, seed = staging.now, staging.options.duels, staging.options.seed
    check_duels(staging.request, duels)

    def run(scene: Scene) -> Results:
        allowed = figures.seconds_allowed(duels)
        return remembered(
            f"duels:{scene.fingerprint}:{seed}:{duels}",
            duels,
            lambda: scene.matchup().run(duels, seed, threads=threads, curves=True, seconds=allowed),
        )

    results = run(scene)
    before = run(staging.before) if staging.before and staging.is_changed else None
    done = len(results)
    short, median, long, longest = np.percentile(results.ticks, [10, 50, 90, CHARTED_PERCENTILE]) / TICKS_PER_SECOND
    samples = math.ceil(longest / CURVE_SECONDS) + 1
    saved_lines = _mean_hp(before, samples, staging.before_label, dashed=True) if before else []
    report: Report = {
        "results": results,
        "saved_results": before,
        "done": done,
        "wanted": duels,
        "outcomes": _outcomes(results),
        "score": scores.score(results.a_wins, results.draws, results.b_wins),
        "duration": {"mean": results.mean_seconds, "median": median, "short": short, "long": long},
        "sides": _sides(staging, results, before),
        "chart": _hp_chart(scene, [n * CURVE_SECONDS for n in range(samples)], _mean_hp(results, samples), saved_lines),
        "picks": picks(results),
    }
    if before:
        paired = min(done, len(before))
        difference = scores.paired_change(results.scores[:paired], before.scores[:paired])
        report["change"] = Shift(_("Score"), difference, paired, 100, _("points"))
        report["duration"]["change"] = results.mean_seconds - before.mean_seconds
        report["score_before"] = scores.score(before.a_wins, before.draws, before.b_wins)
        report["has_no_effect"] = figures.end_alike(results, before)
    return report


def _verdict(scene: Scene, results: Results) -> str:
    seconds, outcome = local_digits(f"{results.mean_seconds:.1f}"), int(results.outcomes[0])
    if results.stopped:
        return _("Stopped after %(seconds)s s: too much work to simulate") % {"seconds": seconds}
    if outcome == Outcome.DRAW:
        return _("A draw after %(seconds)s s") % {"seconds": seconds}
    words = {
        "winner": title(scene.builds[outcome]),
        "seconds": seconds,
        "hp": local_digits(f"{results.hp[0, outcome]:.1f}"),
    }
    return _("%(winner)s wins in %(seconds)s s with %(hp)s HP left") % words


def aimed_report(staging: Staging, threads: int) -> Report:
    scene, options = staging.now, staging.options
    recording = scene.matchup().record(options.seed, angles=_angles(options))
    results, before = recording.result, None
    if staging.before and staging.is_changed:
        before = staging.before.matchup().record(options.seed, angles=_angles(options)).result
    ticks = np.unique(np.linspace(0, recording.ticks, 200).astype(int))
    lines = [
        figures.series("", recording.frames_of(side)["hp"][ticks] * 100 / (results.hp_max[side] or 1), TONES[side])
        for side in (A, B)
    ]
    return {
        "results": results,
        "verdict": _verdict(scene, results),
        "saved_verdict": before and _verdict(scene, before),
        "sides": _sides(staging, results, before),
        "chart": _hp_chart(scene, (ticks / TICKS_PER_SECOND).tolist(), lines, []),
    }
