from battle.engine import constants as c
from battle.simulator import Budget, EventKind
from tests.battle.engine.scenes import (
    CORE,
    POST,
    actions,
    at,
    blade,
    bolt,
    budgets,
    events,
    gauntlet,
    group,
    hits,
    modifier,
    summon,
    trigger,
)


def mage(name, *deck, **values):
    return {**POST, "id": name, "core_id": "staff", "deck": [card["id"] for card in deck], **values}


def fight(enemies, spells, a=None, waves=None):
    return gauntlet(a or {}, enemies, waves, spell=spells, core=[{"id": "staff", **CORE}]).record(seed=0)


def test_each_enemy_reads_its_own_deck_with_its_own_mana():
    deck = modifier(damage_add=2), bolt(mana_cost=40, speed=1000)
    recording = fight([mage("mage", *deck)], deck, waves=[{"id": "wave", "groups": [group("mage", 2, 0.5)]}])
    assert [tick for tick, _spell in actions(recording)] == [1, 31, 62, 92]
    assert hits(recording, "bolt") == [(2, 3), (32, 3), (63, 3), (93, 3)]
    assert at(recording, 2, "mana", 0, 1, 62) == [100, 60, 20]


def test_each_enemy_keeps_eight_summons():
    imps = summon(count=5, damage=0, mana_cost=50)
    recording = fight([mage("one", imps), mage("other", imps)], [imps])
    assert (recording.bodies["tick"] == 100).sum() == 1 + 2 * (1 + c.SUMMONS)
    assert budgets(recording.result) == {(Budget.SUMMONS, "summon"): 4}


def test_a_payload_outlives_its_caster_but_not_its_kind():
    for delay, released in ((0.5, [(31, "payload")]), (3, [])):
        deck = trigger("timer", trigger_delay=delay), bolt(speed=0, lifetime=9, mana_cost=100), bolt("payload")
        waves = [{"id": name, "number": n, "groups": [group(name)]} for n, name in enumerate(("mage", "post"))]
        recording = fight([mage("mage", *deck, hp=2), POST], deck, blade(hit_cooldown=0.1), waves)
        assert events(recording, EventKind.DEATH, "mage")["tick"][0] < 10
        assert actions(recording) == [(1, "bolt"), *released]
