"""A simulated player's days: claim the reward, refit, fight, and then go shopping."""

from dataclasses import dataclass
from datetime import date, timedelta
from heapq import nsmallest
from random import Random

from battle.game.builds.ratings import Skill
from battle.game.ladder.fighting import DUELS
from battle.game.ladder.matchmaking import PAIR_LIMIT, POOL
from battle.game.rewards import deeds
from battle.game.rewards.goals import quests_on
from battle.game.shop.items import Item
from battle.lab.jobs.rounds import Result
from battle.lab.studies.forecast.career import Career, items_of
from battle.lab.studies.forecast.scouting import Scouting
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout
from workshop.specs.enums import Counter

ITEMS_A_TRY = 4
TRIES_ON_THE_FIRST_DAY = 4
MINUTES_A_FIGHT = 1
# The date picks the quests. Each player draws one, since a report must not depend on when it was made.
EARLIEST_START, START_DAYS = date(2030, 1, 1), 3650


@dataclass(frozen=True)
class Habit:
    matches: int
    gauntlet_runs: int
    days_a_week: int


class SimulatedPlayer:
    """Alone on a new site, where only house builds defend, each from its starting rating."""

    def __init__(self, catalogue: Catalogue, scouting: Scouting, habit: Habit, seed: int, number: int) -> None:
        """Number 0 experiments with builds, and the others take up what it finds."""
        self._catalogue, self._tuning, self._scouting, self._habit = catalogue, catalogue.tuning, scouting, habit
        self._chance, self._experiments = Random(f"{seed} {number}"), number == 0
        self.first_day = EARLIEST_START + timedelta(days=self._chance.randrange(START_DAYS))
        self.career, items = Career(catalogue), items_of(catalogue)
        self._item_count = len(items)
        self._untried = [item for item in items if self.career.owns(item.entry)] if self._experiments else []
        self._chance.shuffle(self._untried)
        self._fighter: Loadout | None = None
        self._skill, self._house = Skill(), [Skill().moved_to(rating) for rating in scouting.start_ratings]
        self._login_streak = self._win_streak = 0
        self.days: list[Result] = []
        self.unlocks: dict[str, int] = {}
        self.fighters: list[Result] = []

    def live(self, day: int) -> None:
        career = self.career
        career.start_day(quests_on(self._catalogue, self.first_day + timedelta(days=day - 1)))
        wins: list[bool] = []
        waves: list[int] = []
        if day == 1 or self._chance.randrange(7) < self._habit.days_a_week:
            self._login_streak += 1
            career.do(deeds.daily_claim(self._tuning, self._login_streak))
            if fighter := self._refit(day):
                wins, waves = self._climb(fighter), self._run_gauntlet(fighter)
                # The game counts these two outside any deed, and so past any limit.
                minutes = MINUTES_A_FIGHT * (len(wins) + len(waves))
                best = max(waves, default=0)
                career.do(deeds.Deed(steps={Counter.PLAY_MINUTES: minutes}, bests={Counter.BEST_WAVE: best}))
            self._note(career.shop(self._scouting.wished), day)
        else:
            self._login_streak = 0
        self.days.append(
            {
                "day": day,
                "level": career.level,
                "xp": career.xp,
                "owned": self._item_count - len(career.lacking),
                "matches": len(wins),
                "wins": sum(wins),
                "best_wave": max(waves, default=None),
                "income": career.income,
                "spending": career.spending,
            }
        )

    def _note(self, gained: list[Item], day: int) -> None:
        self.unlocks |= {item.path: day for item in gained}
        if self._experiments:
            self._untried += gained

    def _refit(self, day: int) -> Loadout | None:
        scouting, owns, fighter = self._scouting, self.career.owns, self._fighter
        for _try in range(TRIES_ON_THE_FIRST_DAY if day == 1 else 1):
            if not fighter:
                scouting.experiment(None, owns, [])
            elif self._untried:
                scouting.experiment(fighter, owns, self._untried[-ITEMS_A_TRY:])
                del self._untried[-ITEMS_A_TRY:]
            fighter = scouting.best_for(fighter, owns)
        if fighter and fighter != self._fighter:
            if not self._fighter:
                self.career.do(deeds.COPY)
                self.career.do(deeds.sharing(1))
            self._fighter = fighter
            self.fighters.append({"day": day, "loadout": fighter.values})
        return fighter

    def _climb(self, fighter: Loadout) -> list[bool]:
        """Whether each match that counted was won."""
        chance, outcomes, has_deck = self._chance, self._scouting.outcomes(fighter), any(fighter.deck)
        meetings = {place: 0 for place, loadout in enumerate(self._scouting.field) if loadout != fighter}
        ratings = [skill.points for skill in self._house]
        wins: list[bool] = []
        for _match in range(min(self._habit.matches, PAIR_LIMIT * len(meetings))):
            rating = self._skill.points
            distances = [(abs(ratings[place] - rating), chance.random(), place) for place in meetings]
            place = chance.choice(nsmallest(POOL, distances))[-1]
            duels = [duel for duel in chance.choices(outcomes[place], k=DUELS) if duel is not None]
            if len(duels) < DUELS:
                continue
            meetings[place] += 1
            if meetings[place] == PAIR_LIMIT:
                del meetings[place]
            margin, duels_won = sum(duels), duels.count(1)
            self._skill, self._house[place] = self._skill.both_after(self._house[place], margin)
            ratings[place] = self._house[place].points
            self._win_streak = self._win_streak + 1 if margin > 0 else 0
            self.career.do(
                deeds.challenge(
                    self._tuning,
                    len(wins),
                    win_streak=self._win_streak,
                    duels_won=duels_won,
                    swept=duels_won == DUELS,
                    has_deck=has_deck,
                )
            )
            wins.append(margin > 0)
        return wins

    def _run_gauntlet(self, fighter: Loadout) -> list[int]:
        runs: list[int] = []
        for _run in range(self._habit.gauntlet_runs if self._catalogue.every("wave") else 0):
            if (waves := self._chance.choice(self._scouting.waves(fighter))) is not None:
                self.career.do(deeds.gauntlet_run(self._catalogue, len(runs), waves))
                runs.append(waves)
        return runs
