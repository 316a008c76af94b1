from pytest import approx

from battle.simulator import A, Budget, Source
from tests.battle.engine.scenes import ONCE, bolt, dummy, logic, modifier, trigger


def outline(node):
    return (node.kind, node.spell, *map(outline, node.children))


def test_damage_per_second_and_mana():
    run = dummy([bolt(damage=3, mana_cost=6)], {"recharge_time": 0, "mana_regen": 6})
    assert run.damage_per_second == {Source(A, "spell", "bolt"): approx(6)}
    assert len(run.mana) == 601
    assert run.mana[[0, 1, 11, 31]] == approx([100, 94, 95, 91])


def test_an_action_names_its_modifiers_and_recipes():
    deck = [modifier(damage_add=1, element_tags=["tag:water"]), bolt(element_tags=["tag:lightning"], mana_cost=7)]
    recipe = {"id": "conduction", "damage_mul": 2, "result_spell_id": "result"}
    [cast] = dummy(deck, ONCE, resonance=[recipe], spell=[bolt("result")]).casts
    assert outline(cast) == ("cast", None, ("action", "bolt"), ("resonance", None), ("action", "result"))
    action, resonance, result = cast.children
    assert (cast.mana, action.slot, action.slots, action.damage, result.slot) == (7, 1, (0,), 4, None)
    assert [(link.recipe["id"], *link.slots) for link in resonance.links] == [("conduction", 0, 1)]
    assert action.links == resonance.links == result.links


def test_a_shut_gate_names_what_it_skipped():
    shut, opened, *_later = dummy([logic("every_n_shots"), trigger(), bolt(), bolt("payload")]).casts
    [gate] = shut.children
    assert (gate.open, gate.slot, gate.slots) == (False, 0, (1, 2, 3))
    assert outline(opened)[2:] == (
        ("gate", "every_n_shots"),
        ("action", "bolt"),
        ("payload", "bolt", ("action", "payload")),
    )


def test_a_payload_goes_under_the_cast_that_paid_for_it():
    deck = [trigger("timer", trigger_delay=0.8), bolt(speed=0), bolt("payload"), bolt("next")]
    first, second = dummy(deck, {"recharge_time": 60}).casts
    assert (first.children[1].seconds, len(second.children)) == (approx(50 / 60), 1)


def test_skips_and_budgets_are_told():
    skipped, cast = dummy([bolt("dear", mana_cost=500), modifier(count_add=64), bolt()], {"recharge_time": 60}).casts
    assert (skipped.kind, skipped.mana, skipped.slots) == ("skipped", 500, (0,))
    assert (cast.children[-1].budget, cast.children[-1].source.id, cast.children[-1].times) == (
        Budget.SPAWNS,
        "bolt",
        1,
    )
