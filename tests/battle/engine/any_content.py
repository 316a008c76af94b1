"""Whatever the fields accept must fight to an end. test_any_content.py runs this with bounds checks compiled in."""

import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battle.engine import constants as c
from battle.simulator import Gauntlet, Matchup, Roster, run_dummy
from tests.battle.engine.content import catalogue_of
from tests.battle.engine.scenes import bolt, duel, logic, modifier, scene
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.models.maps import fits
from workshop.models.traits import EFFECTS_OF
from workshop.specs import Choice, Flag, Number, Ref, Whole
from workshop.specs.enums import Element, Hook, MapItem, Topology
from workshop.specs.formulas import NAMES
from workshop.specs.references import DECK_SLOTS, LAST_STATUS_INDEX, LONGEST_INTERVAL, MOST_GROUPS, MOST_IN_GROUP

EXAMPLES = int(os.environ.get("ENGINE_EXAMPLES", 36))
COUNTS = dict.fromkeys(("wheel", "weapon", "shaft", "chassis", "screw", "core", "build", "wave"), 2)
COUNTS |= {"spell": 8, "status": 3, "resonance": 3, "enemy": 3, "map": 1, "tuning": 1, "trait": 16}
IDS = {kind: [f"{kind}{number or ''}" for number in range(count)] for kind, count in COUNTS.items()}
INDEXES = (1, 2, LAST_STATUS_INDEX)


def number(random, spec):
    whole = isinstance(spec, Whole)
    anywhere = random.randint(spec.low, spec.high) if whole else random.uniform(spec.low, spec.high)
    tiny = spec.default if whole else max(spec.low, random.choice([5e-324, 1e-40, 1e-20, 1e-7]))
    return random.choice([spec.low, spec.high, anywhere, tiny])


def formula(random, depth):
    if not depth or random.random() < 0.3:
        return random.choice([*NAMES, "0", "0.5", "3", "999999999", "0.000001"])
    one, other = formula(random, depth - 1), formula(random, depth - 1)
    sign = random.choice(["+", "-", "*", "*", "/", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"])
    rarer = [f"min({one}, {other})", f"max({one}, {other})", f"abs({one})", f"(not {one})", f"(-{one})"]
    return random.choice([f"({one} {sign} {other})"] * 10 + rarer)


def value(random, spec, oddness, with_traits):
    tags = Element.values[:3]
    match spec.name:
        case "status":
            return random.choice((0, *INDEXES))
        case "element_tags":
            return random.sample(tags, random.randint(0, 3))
        case "pattern":
            return random.choices(tags, k=random.choice([2, 2, 3]))
        case "traits":
            return random.sample(IDS["trait"], random.choice([0, 0, 1, 3, 8]) if with_traits else 0)
        case "condition" | "scale":
            return formula(random, 3) if random.random() < 0.5 else ""
        case "chance" | "amount" | "cooldown" if random.random() < 0.5:
            return random.choice([0.3, 0.9])
        case "hooks":
            return random.sample(Hook.values, random.randint(0, 4))
        case "deck":
            return random.choices([None, *IDS["spell"]], k=random.choice([0, 3, 8, DECK_SLOTS]))
        case "slots":
            return random.choice([1, 3, 8, DECK_SLOTS])
        case "groups":
            return [
                {
                    "enemy": random.choice(IDS["enemy"]),
                    "count": random.choice([1, 3, 5, MOST_IN_GROUP]),
                    "interval": random.choice([0, 0.3, LONGEST_INTERVAL]),
                }
                for _group in range(random.choice([0, 1, 2, MOST_GROUPS]))
            ]
        case "placements":
            side = range(-48, 49)
            cells = random.sample([(x, y) for x in side for y in side], random.choice([0, 0, 20, 500, 97 * 97]))
            items = random.sample(MapItem.values, random.randint(1, 4))
            return [{"grid_x": x, "grid_y": y, "item": random.choice(items)} for x, y in cells]
    if isinstance(spec, Number):
        return number(random, spec) if random.random() < oddness else spec.default
    if isinstance(spec, Flag):
        return random.random() < 0.3
    if isinstance(spec, Choice):
        return random.choice([spec.default, *spec.enum.values])
    assert isinstance(spec, Ref), f"Say here what {spec.name} can hold."
    return random.choice(IDS[spec.target] * 2 + [None] * (spec.default is None))


@st.composite
def catalogues(draw, oddnesses=(0.05, 0.2, 0.5, 1)):
    # Hypothesis cannot draw five hundred values one by one, so it draws their seed.
    random, oddness = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(oddnesses))
    kinds, with_traits = {}, random.random() < 0.8
    for kind, keys in IDS.items():
        specs = [spec for spec in KINDS[kind].specs.values() if spec.gameplay]
        kinds[kind] = [
            {"id": key, **{spec.name: value(random, spec, oddness, with_traits) for spec in specs}} for key in keys
        ]
    for status, index in zip(kinds["status"], INDEXES, strict=True):
        status["index"] = index
    for trait in kinds["trait"]:
        if random.random() < 0.9:
            trait["effect"] = random.choice(EFFECTS_OF[trait["event"]])
    [arena] = kinds["map"]
    arena["placements"] = [cell for cell in arena["placements"] if fits(cell, arena["arena_radius"])]
    return catalogue_of(**kinds)


def check(recording, results=None):
    for rows in (recording.bodies, recording.things, recording.events):
        assert all(np.isfinite(rows[name]).all() for name in rows.dtype.names)
    assert ((recording.bodies["hp"] >= 0) & (recording.bodies["hp"] <= recording.bodies["hp_max"])).all()
    assert (recording.bodies["mana"] >= 0).all() and (recording.bodies["shield"] >= 0).all()
    assert all(min(tally) >= 0 for tally in recording.result.traits.values())
    assert (recording.result.damage >= 0).all() and np.isfinite(recording.result.damage).all()
    if results:
        for name in ("outcomes", "ticks", "hp", "waves", "damage"):
            assert np.array_equal(getattr(results, name), getattr(recording.result, name))
        assert (results.budgets, results.traits) == (recording.result.budgets, recording.result.traits)


@settings(max_examples=EXAMPLES)
@given(catalogues(), st.integers(), st.integers(0, 2**40))
def test_duels(catalogue, seed, index):
    matchup = Matchup(catalogue, "build", "build1", "map")
    results = matchup.run(1, seed, first=index)
    assert 1 <= results.ticks[0] <= c.TIME_LIMIT
    check(matchup.record(seed, index), results)


@settings(max_examples=EXAMPLES)
@given(catalogues(), st.integers())
def test_deckless_duels_are_the_same_in_both_variants(catalogue, seed):
    for screw in catalogue.every("screw"):
        catalogue = catalogue.with_entry("screw", {**screw, "hooks": []})
    for weapon in catalogue.every("weapon"):
        catalogue = catalogue.with_entry("weapon", {**weapon, "status": 0})
    for trait in catalogue.every("trait"):
        if trait["effect"] in ("cast", "status"):
            catalogue = catalogue.with_entry("trait", {**trait, "effect": "damage"})
    matchup = Matchup(catalogue, *({**build, "core_id": None} for build in catalogue.every("build")), "map")
    assert not matchup.packed.full
    check(matchup.record(seed), matchup.run(1, seed))


@settings(max_examples=EXAMPLES // 2)
@given(catalogues(), st.integers(0, 2**40))
def test_a_roster_fights_the_duels_of_a_matchup(catalogue, seed):
    roster, builds = Roster(catalogue), catalogue.every("build")
    a, b = (roster.enter(Loadout.of(build)) for build in builds)
    fought, alone = roster.fight(a, b, seed, [0, 1], "map"), Matchup(catalogue, *builds, "map").run(2, seed)
    shares = np.divide(alone.hp, alone.hp_max, out=np.zeros((2, 2)), where=alone.hp > 0)
    assert (fought["ticks"].tolist(), fought["points"].tolist()) == (alone.ticks.tolist(), (2 * alone.scores).tolist())
    assert fought["lead"] == pytest.approx(shares[:, 0] - shares[:, 1], rel=1e-5, abs=1e-5)


@settings(max_examples=EXAMPLES // 3)
@given(catalogues([0, 0.05]), st.integers())
def test_mirror_duels_are_even_and_the_same_on_any_threads(catalogue, seed):
    """Odd duels swap the sides, which would hide a bias. So this counts the wins of whoever starts on the left."""
    catalogue = catalogue.with_entry("map", {**catalogue.entry("map", "map"), "placements": []})
    # The rules name summons as the one way in which the side matters.
    for spell in catalogue.every("spell"):
        if spell["action_kind"] == "summon":
            catalogue = catalogue.with_entry("spell", {**spell, "action_kind": "zone"})
    matchup = Matchup(catalogue, "build", "build", "map")
    if matchup.run(1, seed).stopped:
        return
    one, three = (matchup.run(64, seed, threads=threads) for threads in (1, 3))
    assert (one.hp.tobytes(), one.damage.tobytes(), one.traits) == (
        three.hp.tobytes(),
        three.damage.tobytes(),
        three.traits,
    )
    leads = (2 * one.scores - 1) * np.resize([1, -1], len(one))
    assert abs(leads.sum()) <= 4 * np.sqrt(np.abs(leads).sum())


@settings(max_examples=EXAMPLES // 3)
@given(catalogues(), st.integers())
def test_gauntlets(catalogue, seed):
    gauntlet = Gauntlet(catalogue, "build", map_id="map")
    results = gauntlet.run(1, seed)
    check(gauntlet.record(seed), results)
    assert all(met.source.name(catalogue) is not None for met in results.budgets)


@settings(max_examples=EXAMPLES)
@given(catalogues(), st.booleans())
def test_dummies_cast_no_action_that_the_editor_calls_idle(catalogue, moving):
    run = run_dummy(catalogue, "build", moving=moving)
    check(run.recording)
    cast = {node.slot for root in run.casts for node in root.children if node.kind == "action"}
    assert not cast & set(run.reading.idle)


def test_the_longest_program_fits():
    spark = bolt(element_tags=["tag:water", "tag:lightning"])
    deck = [logic("loop", loop_count=8), *[modifier(multicast=8)] * 4, *[spark] * 26, modifier("carried")]
    results = [bolt(f"result{n}") for n in range(70)]
    recipes = [{"id": f"r{n}", "match": "anywhere_in_deck", "result_spell_id": f"result{n}"} for n in range(70)]
    top = {"deck": deck, "core": {"topology": Topology.CIRCUIT}}
    check(duel(top, top, spell=results, resonance=recipes))


def test_bounds_are_being_checked():
    matchup = Matchup(scene(), "a", "b")
    matchup.packed.contenders[0].head["drain_source"] = c.SOURCES
    with pytest.raises(IndexError):
        matchup.run(1, seed=0)
