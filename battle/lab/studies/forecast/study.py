from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated

import orjson
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import AliasChoices, Field

from accounts.models.resources import Resource
from battle.lab.jobs.rounds import Result, Round, Run
from battle.lab.jobs.tasks import Content, Meter, Task
from battle.lab.studies.base import BadSetting, MapIds, Study, Table, bounded, existing
from battle.lab.studies.comparing import Against, baseline_ids, other_side
from battle.lab.studies.forecast.findings import findings_of
from battle.lab.studies.forecast.living import Habit, SimulatedPlayer
from battle.lab.studies.forecast.scouting import Scouting
from battle.lab.studies.searching.study import ladder_maps
from battle.previews.contents import CHOICE_HELP
from workshop.content.catalogue import Library
from workshop.content.loadouts import ITEM_KINDS
from workshop.specs import Invalid
from workshop.specs.numbers import read_whole

NEEDED = (*ITEM_KINDS, "build", "map", "wave", "quest", "achievement")
PLAYERS_A_HABIT = 5
USUAL_DUELS = 20_000
FIGURES = ("day", "level", "xp", "owned", "matches", "wins", "best_wave")


@dataclass(frozen=True)
class Lifetimes(Task):
    """Answers with the findings, as JSON. One task for all habits, since they share what they learn of builds."""

    habits: dict[str, Habit]
    days: int
    maps: Sequence[str]
    seed: int
    on_baseline: bool

    @property
    def size(self) -> int:
        return USUAL_DUELS

    def answer(self, content: Content, meter: Meter) -> bytes:
        catalogue = content.baseline if self.on_baseline else content.draft
        scouting = Scouting(catalogue, self.maps, self.seed, meter)
        players = {
            name: [SimulatedPlayer(catalogue, scouting, habit, self.seed, number) for number in range(PLAYERS_A_HABIT)]
            for name, habit in self.habits.items()
        }
        for day in range(1, self.days + 1):
            meter.check()
            for sharing_a_calendar in zip(*players.values(), strict=True):
                for player in sharing_a_calendar:
                    player.live(day)
        findings = findings_of(catalogue, players)
        for name, habit in self.habits.items():
            findings["habits"][name]["habit"] = asdict(habit)
        return orjson.dumps(findings)


class Forecast(Study):
    """The level, income and unlocks of casual, regular and keen players, day by day, under the real reward rules."""

    key = "forecast"
    label = _("Forecast")
    question = _("How long do levels and the shop last?")
    icon = "shop"

    maps: MapIds = Field(default=[], description="Empty means the ladder's.")
    days: Annotated[int, bounded(read_whole, 1, 365)] = 90
    # A box named "matches" would hide its form's own matches(), which scripts call.
    ladder_matches: Annotated[int, bounded(read_whole, 0, 10_000)] = Field(
        default=10,
        validation_alias=AliasChoices("ladder_matches", "matches"),
        description="A regular player's matches a day. `matches` is short for it.",
    )
    gauntlet_runs: Annotated[int, bounded(read_whole, 0, 20)] = Field(
        default=1, description="A regular player's gauntlet runs a day."
    )
    compare: bool = Field(default=False, description="Short for `against` release.")
    against: Against = Field(default="", description=f"Also forecast, on the same seeds, {CHOICE_HELP}.")

    @property
    def habits(self) -> dict[str, Habit]:
        matches, runs = self.ladder_matches, self.gauntlet_runs
        return {
            "casual": Habit(matches // 3 or min(matches, 1), min(runs, 1), days_a_week=4),
            "regular": Habit(matches, runs, days_a_week=7),
            "keen": Habit(3 * matches, 3 * runs, days_a_week=7),
        }

    def prepare(self, library: Library) -> Content:
        own = library.gather(*existing(library, "map", self.maps, "maps"), whole=NEEDED)
        if not own.every("map"):
            raise Invalid(gettext("There is no map to fight on."))
        if not (self.against or self.compare):
            return Content(own)
        other = other_side(library, self.against)
        self.against, self.compare = other.key, True
        baseline = other.at_one_moment(lambda: other.library.gather(whole=NEEDED))
        ids = baseline_ids(own, baseline)
        if absent := [arena for arena in self.maps if ("map", arena) not in ids]:
            raise BadSetting("maps", other.lacks(own.entry("map", absent[0])))
        return Content(own, baseline, other.release_number, other.branch.pk if other.branch else None)

    def run(self, content: Content) -> Run[Result]:
        sides = {False: self.maps or ladder_maps(content.draft)}
        if self.compare:
            ids = baseline_ids(content.draft, content.baseline)
            sides[True] = [ids["map", arena] for arena in self.maps] or ladder_maps(content.baseline)
        tasks = [Lifetimes(self.habits, self.days, maps, self.seed, side) for side, maps in sides.items()]
        own, *other = map(orjson.loads, (yield Round(tasks, None, 0)))
        return {**own, "before": other[0] if other else None}

    def table(self, result: Result, content: Content) -> Table:
        flows = [(flow, resource) for resource in Resource.values for flow in ("income", "spending")]
        rows: Table = [["side", "habit", *FIGURES, *(f"{resource}_{flow}" for flow, resource in flows), "unlocks"]]
        for side, found in (("own", result), ("against", result["before"])):
            for name, life in found["habits"].items() if found else ():
                for day in life["days"]:
                    unlocks = " ".join(item for item, unlocked in life["unlocks"].items() if unlocked == day["day"])
                    amounts = (day[flow][resource] for flow, resource in flows)
                    rows.append([side, name, *(day[figure] for figure in FIGURES), *amounts, unlocks])
        return rows
