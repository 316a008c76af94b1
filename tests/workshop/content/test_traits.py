import pytest
from django.utils import translation

from tests.battle.engine.content import starter_catalogue
from workshop.content.checks import check
from workshop.content.decks import Idle, read_deck
from workshop.content.kinds import KINDS
from workshop.content.stats import breakdown, build_stats
from workshop.content.trait_examples import EXAMPLES
from workshop.content.trait_words import trait_sentence
from workshop.content.traits import OWNER_KINDS, carried_traits
from workshop.pages.loadouts.board import DeckBoard
from workshop.specs import Invalid

STARTER, TRAIT = starter_catalogue(), KINDS["trait"]
BLADE = STARTER.entry("build", "default_blade")


def given(library, kind, key, *traits):
    ids = [f"{key}_{number}" for number in range(len(traits))]
    for trait_id, trait in zip(ids, traits, strict=True):
        library = library.with_entry("trait", {"id": trait_id, **trait})
    return library.with_entry(kind, {**library.entry(kind, key), "traits": ids})


def passive(stat, operation, amount, **more):
    return {"stat": stat, "operation": operation, "amount": amount, **more}


def test_passives_add_then_multiply_then_raise_then_cap_whatever_their_order():
    def speed(*traits):
        return build_stats(given(STARTER, "screw", "standard_screw", *traits), BLADE)["move_speed"].value

    double, plus = passive("move_speed", "mul", 2), passive("move_speed", "add", 1)
    assert speed(double, plus) == 22
    assert speed(passive("move_speed", "at_least", 25), double, plus) == 25
    assert speed(passive("move_speed", "at_most", 8), passive("move_speed", "at_least", 25)) == 8
    assert speed(passive("move_speed", "at_least", 99)) == STARTER.tuning["max_speed"]
    assert speed({**double, "condition": "1"}, {**plus, "event": "start"}, {**plus, "target": "other"}) == 10


def test_the_breakdown_names_the_trait_and_gains_a_row_only_for_what_one_changes():
    plain = breakdown(STARTER, BLADE)
    library = given(STARTER, "shaft", "standard_shaft", passive("spin_efficiency", "mul", 4))
    stats = breakdown(library, BLADE)
    assert stats.keys() - plain.keys() == {"spin_efficiency"}
    assert [trait["id"] for trait in stats["spin_efficiency"].traits] == ["standard_shaft_0"]
    assert stats["spin_drain_idle_per_sec"].value == plain["spin_drain_idle_per_sec"].value / 4


def test_a_part_that_raises_the_mana_makes_a_dear_card_castable():
    library = STARTER.with_entry("core", {"id": "small", "mana_max": 10})
    library = library.with_entry("spell", {"id": "dear", "mana_cost": 15})
    build = {**BLADE, "core_id": "small", "deck": ["dear"]}
    assert read_deck(library, build).idle == {0: Idle.TOO_DEAR}
    library = given(library, "wheel", "default_top", passive("mana_max", "add", 5))
    assert read_deck(library, build).idle == {} and build_stats(library, build)["mana_max"].value == 15


def test_the_publish_checks_follow_a_change_to_a_trait():
    def findings(amount):
        library = given(STARTER, "wheel", "default_top", passive("spin_hp_max", "mul", amount))
        return [str(finding) for finding in check(library.gather(whole=KINDS), [])]

    stopped = "build.default_blade: It stops spinning on the first tick."
    assert [stopped in findings(amount) for amount in (1, 0, 1)] == [False, True, False]


@pytest.fixture
def three_tags():
    library = STARTER.with_entry("core", {"id": "grid", "topology": 1, "slots": 6, "columns": 3})
    for tag in "abc":
        library = library.with_entry("spell", {"id": tag, "element_tags": [tag]})
    return library.with_entry("resonance", {"id": "triad", "pattern": ["a", "b", "c"]}).gather(whole=KINDS)


@pytest.mark.parametrize(
    ("deck", "adjacent", "anywhere"),
    [
        ("cab", [(0, 1, 2)], [(0, 1, 2)]),
        ("ab--c", [(0, 1, 4)], [(0, 1, 4)]),
        ("ab---c", [], [(0, 1, 5)]),
        ("abb", [], []),
        ("abc-a", [(0, 1, 2), (1, 2, 4)], [(0, 1, 2)]),
    ],
)
def test_a_recipe_of_three_needs_three_cards_of_which_one_touches_both_others(three_tags, deck, adjacent, anywhere):
    build = {"core_id": "grid", "deck": [None if card == "-" else card for card in deck]}
    loose = three_tags.with_value("resonance.triad.match", "anywhere_in_deck")
    assert [link.slots for link in read_deck(three_tags, build).links] == adjacent
    assert [link.slots for link in read_deck(loose, build).links] == anywhere
    assert [link["path"].count("M") for link in DeckBoard(three_tags, build).links()] == [2] * len(adjacent)
    assert bool(three_tags.recipes_among(set(deck))) == ("c" in deck)


def test_a_card_or_resonance_gives_its_traits_once_and_only_from_within_the_core(three_tags):
    library = given(given(three_tags, "spell", "a", {}), "resonance", "triad", {})

    def carried(*deck):
        return [one.trait["id"] for one in carried_traits(library, {**BLADE, "core_id": "grid", "deck": list(deck)})]

    assert carried("a", "b", "c", None, "a") == ["a_0", "triad_0"]
    assert carried("b", "c", None, None, None, None, "a") == []


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"effect": "heal"}, "effect"),
        ({"event": "dealing"}, "effect"),
        ({"event": "hit", "effect": "amplify"}, "effect"),
        ({"event": "hit", "effect": "cast"}, "spell_id"),
        ({"event": "hit", "effect": "status"}, "status"),
        ({"scale": "other.stacks"}, "status"),
    ],
)
def test_a_combination_that_makes_no_sense_is_a_problem(values, field):
    assert [name for name, _message in TRAIT.model.problems({**TRAIT.defaults, **values})] == [field]


def test_a_record_lists_eight_traits_at_most():
    spec = KINDS["map"].specs["traits"]
    assert spec.parse("b，a, b,") == ["b", "a"]
    with pytest.raises(Invalid, match="at most 8"):
        spec.parse(list("abcdefghi"))


def test_every_example_is_sound_and_described_in_every_language():
    assert len(EXAMPLES) == 24 and {example.owner for example in EXAMPLES.values()} == set(OWNER_KINDS)
    for entry in (entry for example in EXAMPLES.values() for entry in example.entries(STARTER)):
        assert not list(TRAIT.model.problems(entry)), entry["id"]
        sentences = set()
        for language in ("en", "nl", "zh-hans"):
            with translation.override(language):
                sentences.add(trait_sentence(STARTER, entry))
        assert len(sentences) == 3 and "…" not in "".join(sentences), sentences


@pytest.mark.parametrize(
    ("values", "sentence"),
    [
        (passive("radius", "add", -0.5), "Radius −0.5."),
        (
            {"event": "taking", "effect": "amplify", "amount": 0, "condition": "not (1 < 2 or self.hp_share<=.25)"},
            "When taking damage, if not (1 < 2 or own share of HP ≤ 25%): prevents the damage.",
        ),
        (
            {"event": "hit", "effect": "push", "amount": -2, "scale": "1-(damage-1)", "target": "other", "uses": 1},
            "On a hit: pulls the foe closer by (2 × (1 − (the damage − 1))) m (once a battle).",
        ),
        (
            {"event": "clash", "effect": "status", "status": 2, "target": "around", "chance": 0.07, "cooldown": 2},
            "On a clash: puts Freeze on every enemy within 4 m (7% chance, at most every 2 s).",
        ),
    ],
)
def test_a_trait_reads_as_a_sentence(values, sentence):
    assert trait_sentence(STARTER, {**TRAIT.defaults, **values}) == sentence
