from random import Random

import numpy as np
import pytest

from battle.simulator import Matchup, Roster
from tests.battle.engine.content import catalogue_of, starter_catalogue
from workshop.content.catalogue import Missing
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.content.trait_examples import EXAMPLES
from workshop.content.traits import OWNER_KINDS

STARTER = starter_catalogue()
BUILDS = STARTER.every("build")


@pytest.mark.parametrize(("arena", "threads"), [("default_arena", 1), ("pinball_temple", 3)])
def test_every_pair_fights_the_duels_of_its_own_matchup(arena, threads):
    roster = Roster(STARTER)
    numbers = np.array([roster.enter(Loadout.of(build)) for build in BUILDS])
    fought = roster.fight(numbers[:, None, None], numbers[:, None], 9, np.arange(3, 6), arena, threads=threads)
    for a, row in zip(BUILDS, fought, strict=True):
        for b, duels in zip(BUILDS, row, strict=True):
            alone = Matchup(STARTER, a, b, arena).run(3, 9, first=3, threads=1)
            shares = alone.hp / alone.hp_max
            assert duels["ticks"].tolist() == alone.ticks.tolist()
            assert duels["points"].tolist() == (alone.scores * 2).tolist()
            assert duels["lead"] == pytest.approx(shares[:, 0] - shares[:, 1], abs=1e-6)


def test_a_build_that_enters_late_or_twice_disturbs_no_other():
    roster, (first, *others) = Roster(STARTER), [Loadout.of(build) for build in BUILDS]
    number = roster.enter(first)
    before = roster.fight(number, number, 1, np.arange(4))
    with pytest.raises(Missing):
        roster.enter(first._replace(deck=("arcane_needle", "absent")))
    last = [roster.enter(loadout) for loadout in others][-1]
    assert roster.fight(last, number, 1, 0)["ticks"] == Matchup(STARTER, BUILDS[-1], BUILDS[0]).run(1, 1).ticks[0]
    assert roster.enter(first) == number
    assert roster.fight(number, number, 1, np.arange(4)).tolist() == before.tolist()


def test_traits_of_every_owner_fight_as_in_a_matchup():
    """Maps come and go, and builds enter between fights, so that what was packed earlier must still hold."""
    traits = [entry for example in EXAMPLES.values() for entry in example.entries(STARTER)]
    random, kinds = Random(1), {kind: STARTER.every(kind) for kind in KINDS}
    for kind in OWNER_KINDS:
        kinds[kind] = [{**it, "traits": [trait["id"] for trait in random.sample(traits, 2)]} for it in kinds[kind]]
    library = catalogue_of(**{**kinds, "trait": traits})
    roster = Roster(library)
    for seed in range(60):
        builds, arena = random.choices(BUILDS, k=2), random.choice(kinds["map"])["id"]
        fought = roster.fight(*(roster.enter(Loadout.of(build)) for build in builds), seed, [0, 1], arena)
        alone = Matchup(library, *builds, arena).run(2, seed, threads=1)
        shares = alone.hp / alone.hp_max
        assert fought["ticks"].tolist() == alone.ticks.tolist()
        assert fought["lead"] == pytest.approx(shares[:, 0] - shares[:, 1], abs=1e-6)
