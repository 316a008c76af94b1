"""A preview says what each trait did, or why it did nothing."""

import html
import re

import pytest

from battle.previews import waves
from battle.simulator import A, Matchup, Source
from tests.battle.previews.helpers import ask, attribute, chosen, preview, words
from tests.helpers import create, open_form, update, with_cards
from workshop.content.traits import OWNER_KINDS
from workshop.store.draft import Draft

BLADE = "weapon", "basic_blade"
OWNERS = {
    "wheel": ("default_top", "magnet"),
    "weapon": ("basic_blade", "shatter"),
    "shaft": ("standard_shaft", "wall_haste"),
    "chassis": ("standard_chassis", "thorns"),
    "screw": ("standard_screw", "shatter"),
    "core": ("apprentice_core", "purify"),
    "spell": (None, "shatter"),
    "status": ("burn", "healing_resonance"),
    "resonance": (None, "healing_resonance"),
    "enemy": ("rust_empress", "call_summons"),
    "map": ("default_arena", "burning_arena"),
}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch, unhurried):
    monkeypatch.setattr(waves, "RUNS", {"gauntlet": 2, "wave": 4})


def rows(response):
    """The words of each trait's row."""
    words(response)
    found = re.findall("data-fired[^>]*>(.*?)</li>", response.text, re.DOTALL)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", row)).split()) for row in found]


def with_trait(client, kind, record_id, options=(), **typed):
    form, [card] = with_cards(client, kind, open_form(client, kind, record_id), example="")
    return ask(client, kind, form | {card + name: value for name, value in typed.items()}, duels=40, **dict(options))


@pytest.mark.parametrize("kind", OWNER_KINDS)
def test_every_owner_gets_a_preview_in_which_an_unsaved_trait_acts(team, kind):
    record_id, example = OWNERS[kind]
    form, cards = with_cards(team, kind, open_form(team, kind, record_id), example=example)
    answer = ask(team, kind, form, duels=40)
    assert all(float(times) for times in attribute(answer, "fired")[: len(cards)]), rows(answer)
    assert len(rows(answer)) >= len(cards) and ' idle"' not in answer.text


def test_the_figures_are_those_of_the_average_duel(team):
    typed = {"event": "start", "effect": "shield", "amount": 7, "name": "Ward"}
    assert rows(with_trait(team, *BLADE, **typed)) == ["Ward fired once · gave 7 shield · prevented 7 damage"]
    create("trait", "leech", event="hit", effect="heal", chance=0.5)
    update(*BLADE, traits=["leech"])
    tally = Matchup(Draft(), "default_blade", "default_blaster").run(200, 0).traits[Source(A, "trait", "leech")]
    expected = (
        f"leech fired {tally.fired / 200:.3g} times · healed {tally.healed / 200:.3g} HP"
        f" Held back by chance ({tally.unlucky / tally.events:.0%})."
    )
    assert rows(preview(team, *BLADE)) == rows(preview(team, "trait", "leech")) == [expected]
    assert rows(ask(team, "matchup", a="default_blade", b="default_blaster")) == [
        expected.replace("leech", "leech Standard Blade Top")
    ]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"event": "fire"}, "its event, “On firing”, never happened. “Standard Blade Top” fires no shots."),
        ({"event": "hit", "condition": "seconds > 999"}, "its condition never held."),
        ({"event": "hit", "chance": 0}, "its chance of 0% never came up."),
        ({"event": "hit", "target": "next"}, "it had no target. It needs a second enemy. It acts under “Gauntlet”"),
        (
            {"event": "hit", "condition": "other.stacks", "status": 4},
            "its condition never held. Nothing in these fights puts on “Wet”.",
        ),
    ],
)
def test_one_that_never_fired_says_why(team, typed, reason):
    answer = with_trait(team, *BLADE, {"a": "default_blade"}, effect="damage", **typed)
    assert rows(answer) == [f"Trait Never fired: {reason}"]


def test_an_owner_that_takes_no_part_and_a_status_that_cannot_stack_are_named(team):
    create("enemy", "hermit")
    [absent] = rows(with_trait(team, "enemy", "hermit", {"view": "gauntlet"}, event="start", effect="shield"))
    assert absent == "Trait Never fired: its owner took no part in these fights."
    [flat] = rows(with_trait(team, "status", "burn", event="hurt", condition="self.stacks >= 5", status=1))
    assert flat.endswith("“Burn” stacks only to 1.")


def test_a_passive_trait_says_what_it_lacks(team):
    [row] = rows(with_trait(team, *BLADE, stat="fire_rate_mult", amount=2))
    assert row == "Trait Always on, as part of the stats. “Standard Blade Top” has no gun."


def test_a_met_budget_names_the_trait(team):
    answer = with_trait(team, "map", "default_arena", name="Echo", event="hurt", effect="damage", target="other")
    assert re.search(r"Echo met a budget \d+ times: traits set each other off", words(answer))
    assert "a budget (" in rows(answer)[0]


def test_a_spell_that_is_only_cast_for_free_gets_a_deck_for_its_other_traits(team):
    spell = Draft().entry("screw", "tesla_nut")
    [hooked] = {spell[name] for name in spell if name.endswith("_spell_id")} - {None}
    answer = with_trait(team, "spell", hooked, event="start", effect="shield")
    assert rows(answer) == ["Trait fired once · gave 1 shield"]


def test_the_opponent_has_what_a_trait_needs_of_it(team):
    form, [card] = with_cards(team, "weapon", open_form(team, *BLADE), example="clash_mana")
    opponent = chosen(ask(team, "weapon", form | {f"{card}target": "other"}, "preview_choices"))["b"]
    assert any(Draft().entry("build", opponent)["deck"])


def test_the_cast_tree_shows_healing_and_shields_and_the_dummy_points_elsewhere(team):
    form = open_form(team, "core", "apprentice_core")
    for example in ("regeneration", "barrier", "thorns"):
        form = with_cards(team, "core", form, example=example)[0]
    answer = ask(team, "core", form, seconds=1)
    assert "Regeneration Every 1 s: heals 1 HP. heals 1 HP" in words(answer) and "shield +10 HP" in words(answer)
    assert attribute(answer, "open-view") == ["duels"]
    assert rows(ask(team, "core", form, seconds=1, hp=100))[0].startswith("Regeneration fired once It healed nothing")
