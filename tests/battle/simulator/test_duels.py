import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from battle.engine import constants as c
from battle.engine.setup import Step
from battle.simulator import CURVE_SECONDS, A, B, EventKind, Gauntlet, Matchup, Source, warm_up
from battle.simulator.programs import StepRow
from tests.battle.engine.reference import CONTENT
from tests.battle.engine.scenes import bolt, duel, events, gun, scene
from workshop.content.catalogue import Missing
from workshop.content.kinds import KINDS
from workshop.specs import Invalid
from workshop.specs.enums import DamageType, TraitEvent, TraitStat
from workshop.specs.formulas import LONGEST_FORMULA
from workshop.specs.references import DECK_SLOTS, LAST_STATUS_INDEX, MOST_GROUPS

DEFAULTS = Matchup(CONTENT, "default_blade", "default_blaster")


def test_the_kernel_has_room_for_what_the_fields_allow():
    assert (DECK_SLOTS, LAST_STATUS_INDEX + 1) == (c.SLOTS, c.STATUSES)
    assert (len(DamageType), KINDS["spell"].specs["pierce"].high) == (c.DAMAGE_TYPES, c.PIERCE)
    assert (MOST_GROUPS + 1, len(TraitEvent), len(TraitStat)) == (c.WAVE_KITS, c.EVENTS, c.STATS)
    assert LONGEST_FORMULA // 2 <= c.STACK
    assert StepRow._fields == tuple(Step.__annotations__)


def test_damage_by_source_accounts_for_all_hp_lost():
    results = DEFAULTS.run(200, seed=1)
    for side in (A, B):
        assert sum(results.damage_to(side).values()) == approx(100 - results.hp[:, side].mean(), abs=0.02)
    assert next(iter(results.damage_to(A))) == Source(B, "weapon", "basic_blaster")
    assert {source.damage_label(CONTENT) for source in results.damage_to(A)} > {"Clashes", "Wall", "Idle drain"}


def test_scores_count_a_draw_as_a_half():
    results = DEFAULTS.run(200, seed=1)
    assert results.draws and results.scores.sum() == results.a_wins + results.draws / 2


def test_curves_are_the_mean_of_the_duels_own():
    results = DEFAULTS.run(3, seed=1, curves=True)
    at = np.arange(len(results.curves)) * round(CURVE_SECONDS * 60)
    own = [DEFAULTS.record(1, index).frames_of(B)["hp"].take(at, mode="clip") for index in range(3)]
    assert results.curves[:, B] == approx(np.mean(own, axis=0) / 100, abs=1e-5)
    assert results.curves[-1] == approx(results.hp.mean(axis=0) / 100, abs=1e-5)


def test_odd_duels_swap_sides_but_not_names():
    launches = [DEFAULTS.record(1, index).frames_of(A)[0] for index in (0, 1)]
    assert [frame["x"] for frame in launches] == [-3, 3]
    assert {DEFAULTS.record(1).sources[frame["source"]] for frame in launches} == {Source(A, "build", "default_blade")}


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_out_of_time_gives_the_first_duels(threads):
    hurried = DEFAULTS.run(1_000_000, seed=1, seconds=0, threads=threads)
    assert 1 <= len(hurried) < 10_000
    assert np.array_equal(hurried.hp, DEFAULTS.run(len(hurried), seed=1).hp)


def test_a_build_can_be_an_entry_that_the_library_lacks():
    own = {**CONTENT.entry("build", "default_blade"), "id": "mine"}
    results = Matchup(CONTENT, own, "default_blaster").run(duels=20, seed=1)
    assert np.array_equal(results.hp, DEFAULTS.run(20, seed=1).hp)


def test_what_is_absent_is_named():
    with pytest.raises(Missing, match="nowhere"):
        Matchup(CONTENT, "default_blade", "default_blade", "nowhere")
    with pytest.raises(Invalid, match="no waves"):
        Gauntlet(CONTENT, "default_blade")


def test_a_thing_keeps_its_uid_and_names_its_source():
    recording = duel({"weapon": gun(fire_rate=60)})
    first = recording.things[recording.things["uid"] == 2]
    assert first["tick"].tolist() == [1, 2, 3, 4, 5, 6]
    assert recording.sources[first["source"][0]] == Source(A, "weapon", "a")
    assert events(recording, EventKind.DEATH)[["tick", "body"]].tolist() == [(recording.ticks, B)]


def test_editing_a_recipe_changes_the_fight_of_a_deck_that_uses_it():
    deck = [bolt("water", element_tags=["tag:water"]), bolt("spark", element_tags=["tag:lightning"])]
    library = scene({"deck": deck}, resonance=[{"id": "conduction"}])
    before, after = (
        Matchup(content.gather(("build", "a"), ("build", "b"), ("map", "default_arena")), "a", "b").run(duels=1, seed=0)
        for content in (library, library.with_value("resonance.conduction.damage_mul", 2.5))
    )
    assert after.mean_seconds == approx(before.mean_seconds / 2, rel=0.03)


def test_warming_up_reports_its_progress():
    steps = []
    warm_up(lambda done, total: steps.append((done, total)))
    assert (steps[0], steps[-1]) == ((0, 100), (100, 100)) and steps == sorted(set(steps))


def test_importing_does_not_load_the_compiler():
    script = "import django, sys; django.setup(); import battle.simulator; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
