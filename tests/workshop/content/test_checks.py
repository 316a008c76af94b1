"""A check reads only the builds that a change reaches, and must find what reading them all would."""

import random

from django.utils import translation

from workshop.content.catalogue import Catalogue
from workshop.content.checks import check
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
