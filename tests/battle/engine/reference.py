"""Cyber Top's own results, and the content that they were measured on.

Each case has the counts of 40,000 duels, two traces (a row every 30 ticks, A on the left), and the time of one of the
game's ticks as a multiple of one pymunk step.
"""

import json
from pathlib import Path

from battle.simulator import Matchup
from tests.battle.engine.content import catalogue_of

FIGURES = json.loads(Path(__file__).with_name("cyber_top.json").read_text())
CASES = FIGURES["cases"]
CONTENT = catalogue_of(
    **{kind: FIGURES[kind] for kind in ("wheel", "weapon", "shaft", "chassis", "screw", "build", "map")}
)


def name_of(case):
    return f"{case['a']} v {case['b']} on {case['map']}"


def matchup_of(case):
    return Matchup(
        CONTENT.with_entry("tuning", {**CONTENT.tuning, **case["tuning"]}), case["a"], case["b"], case["map"]
    )
