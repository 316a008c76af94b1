"""What each deed is worth. These read no database, so that the lab's forecast lives by the rules that pay players."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from workshop.content.catalogue import Entry, Library
from workshop.content.waves import in_order
from workshop.specs.enums import Counter


@dataclass(frozen=True)
class Reward:
    resources: Mapping[str, int] = field(default_factory=dict)
    xp: int = 0


@dataclass(frozen=True)
class Deed:
    reward: Reward = field(default_factory=Reward)
    steps: Mapping[Counter, int] = field(default_factory=dict)
    """How far it moves each counter on."""
    bests: Mapping[Counter, int] = field(default_factory=dict)
    """Counters that it raises to this, if they are lower."""
    capped: bool = False
    """Past the day's limit it counts only for quests, which pay once a day anyway."""

    @property
    def counters(self) -> list[Counter]:
        return [*{**self.steps, **self.bests}]

    def total_after(self, counter: Counter, total: int) -> int:
        """What achievements go by."""
        return total if self.capped else max(total + self.steps.get(counter, 0), self.bests.get(counter, 0))


PURCHASE = Deed(steps={Counter.ITEMS_BOUGHT: 1})
COPY = Deed(steps={Counter.BUILDS_COPIED: 1})


def sharing(builds_shared: int) -> Deed:
    return Deed(bests={Counter.BUILDS_SHARED: builds_shared})


def _set_in(tuning: Entry, name: str, times: int = 1) -> Reward:
    return Reward({tuning[f"{name}_resource"]: times * tuning[f"{name}_reward"]}, times * tuning.get(f"{name}_xp", 0))


def daily_amount(tuning: Entry, streak: int) -> int:
    return int(tuning["daily_reward"] + tuning["daily_streak_bonus"] * (min(streak, tuning["daily_streak_days"]) - 1))


def daily_claim(tuning: Entry, streak: int) -> Deed:
    reward = Reward({tuning["daily_resource"]: daily_amount(tuning, streak)}, tuning["daily_xp"])
    return Deed(reward, {Counter.DAILY_REWARDS: 1}, {Counter.LOGIN_STREAK: streak})


def challenge(tuning: Entry, paid_today: int, *, win_streak: int, duels_won: int, swept: bool, has_deck: bool) -> Deed:
    """The streak includes this match, so it is 0 for one that was not won."""
    won, capped = win_streak > 0, paid_today >= tuning["paid_ladder_matches"]
    steps = {
        Counter.LADDER_MATCHES: 1,
        Counter.LADDER_WINS: won,
        Counter.DUELS_WON: duels_won,
        Counter.CLEAN_SWEEPS: swept,
        Counter.SPELL_WINS: won and has_deck,
    }
    reward = Reward() if capped else _set_in(tuning, "win" if won else "loss")
    return Deed(reward, steps, {Counter.WIN_STREAK: win_streak}, capped)


def won_defence(tuning: Entry, paid_today: int) -> Deed:
    return Deed(capped=True) if paid_today >= tuning["paid_defences"] else Deed(_set_in(tuning, "defence"))


def gauntlet_run(library: Library, paid_today: int, waves: int) -> Deed:
    """The waves of the endless run count for goals, but pay nothing."""
    tuning, paid_waves = library.tuning, min(waves, len(in_order(library)))
    capped = paid_today >= tuning["paid_gauntlet_runs"]
    reward = Reward() if capped else _set_in(tuning, "wave", paid_waves)
    return Deed(reward, {Counter.GAUNTLET_RUNS: 1, Counter.WAVES_CLEARED: waves}, capped=capped)


def reward_for_levels(tuning: Entry, gained: int) -> Reward:
    return _set_in(tuning, "level", gained)


def reward_for_goal(goal: Entry) -> Reward:
    return Reward({goal["reward_resource"]: goal["reward"]}, goal["reward_xp"])
