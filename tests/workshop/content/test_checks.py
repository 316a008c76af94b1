"""A check reads only the builds that a change reaches, and must find what reading them all would."""

import random

import pytest
from django.utils import translation

from workshop.content.catalogue import Catalogue
from workshop.content.checks import check
from workshop.content.kinds import PART_KINDS
from workshop.store.draft import Draft

STOP = {"event": "always", "effect": "stat", "target": "self", "stat": "spin_hp_max", "operation": "mul"}


def found_in(catalogue):
    return [str(finding) for finding in check(catalogue, [])]


def found_afresh(catalogue):
    check(Catalogue({}), [])
    return found_in(catalogue)


def edited(catalogue, chance):
    kind, field, values = chance.choice(
        [
            ("tuning", "point_budget", [1, 12, 100]),
            ("weapon", "point_cost", [0, 99]),
            ("core", "slots", [1, 6]),
            ("spell", "mana_cost", [0, 9999]),
            ("spell", "element_tags", [[], ["tag:fire"], ["tag:ice"]]),
            ("trait", "amount", [0, 1]),
            ("trait", "event", ["always", "hit"]),
            ("resonance", "pattern", [["tag:fire", "tag:fire"], ["tag:ice", "tag:fire"]]),
            *((owner, "traits", [[], ["stop"]]) for owner in ("wheel", "core", "spell", "resonance", "resonance")),
        ]
    )
    entry = {**chance.choice(catalogue.every(kind)), field: chance.choice(values)}
    return catalogue.with_entry(kind, entry).replacing()


def test_kept_findings_follow_any_edit(starter):
    start = Draft().with_entry("trait", {"id": "stop", "amount": 0, **STOP}).replacing()
    chance, outcomes = random.Random(1), set()
    for _round in range(20):
        catalogue = start
        for _edit in range(15):
            catalogue = edited(catalogue, chance)
            outcomes.add(found := tuple(found_in(catalogue)))
            assert list(found) == found_afresh(catalogue)
    assert len(outcomes) > 30


def test_one_finding_reads_in_each_language(starter):
    catalogue = Draft().with_value("tuning.point_budget", 1).replacing()
    finding = next(one for one in check(catalogue, []) if "budget is 1" in one.message)
    with translation.override("zh-hans"):
        assert "上限是 1 点" in finding.message


def one_of_each_part(**weapon):
    parts = {kind: [{**Draft().every(kind)[0], "price": 0, "unlock_level": 1, "point_cost": 2}] for kind in PART_KINDS}
    parts["weapon"] = [{**parts["weapon"][0], **weapon}]
    return Catalogue({**parts, "map": Draft().every("map"), "tuning": [{**Draft().tuning, "point_budget": 10}]})


@pytest.mark.parametrize(
    ("weapon", "place", "cause"),
    [
        ({"price": 15}, "weapon", "None is free at level 1"),
        ({"unlock_level": 2}, "weapon", "None is free at level 1"),
        ({"point_cost": 3}, "tuning", "at least 11 points, and the budget is 10"),
    ],
)
def test_a_game_that_leaves_new_players_without_a_top_warns(starter, weapon, place, cause):
    assert not check(one_of_each_part(), [])
    [finding] = check(one_of_each_part(**weapon), [])
    assert finding.kind.key == place and cause in finding.message and not finding.blocks
