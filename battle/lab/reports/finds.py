"""The builds that a search found, and the items in them, as reports show them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from battle.lab.jobs.bouts import Edit
from battle.lab.jobs.rounds import Result
from battle.lab.reports.links import matchup_url, own_content, study_url
from battle.lab.reports.pieces import Context
from battle.lab.reports.successors import Successors
from battle.lab.studies.searching.stock import Conditions, Stock
from battle.models import Job
from workshop.content.loadouts import Loadout
from workshop.content.stats import parts_of
from workshop.specs.text import title

DUELS_WATCHED = 200


def found_builds(result: Result) -> list[Result]:
    """In the order in which `choice` counts them."""
    house = result.get("house") or {}
    leading = filter(None, [result.get("best"), result.get("best_counter"), house.get("counter")])
    lists = ("builds", "mix", "archetypes", "combinations", "searches")
    return [*leading, *(row for name in lists for row in result.get(name, []))]


class Finds:
    def __init__(self, job: Job, successors: Successors, result: Result, edits: Sequence[Edit] = ()) -> None:
        self.job, self.item = job, successors.record
        conditions = Conditions(job.settings["maps"], job.settings["level"], job.settings.get("budget"), edits)
        self.stock = Stock(conditions.library(successors.frozen, successors.frozen), conditions)
        self.content = own_content(job)
        """Where their duels are watched. Empty if nowhere."""
        self._choices = [row["loadout"] for row in found_builds(result)]
        self.mix = sorted(result["mix"], key=lambda row: -row["share"])

    def watch(self, loadout: Result, rival: Any = None) -> str:
        """By default against the most played of the mix's other builds."""
        others = (row["loadout"] for row in self.mix if row["loadout"] != loadout)
        rival, seed = rival or next(others, loadout), self.job.settings["seed"]
        a, b = (Loadout.of(side) if isinstance(side, dict) else side for side in (loadout, rival))
        return self.content and matchup_url(self.job, a, b, seed, DUELS_WATCHED, content=self.content)

    def build(self, row: Result, rival: Any = None) -> Context:
        """For find.html."""
        frozen, loadout = self.stock.library, Loadout.of(row["loadout"])
        held = [{**self.item(*item), "copies": copies} for item, copies in Counter(loadout.items).items()]
        return {
            **row,
            "title": " + ".join(title(frozen.entry(*item)) for item in self.stock.archetype(loadout)),
            "parts": parts_of(frozen, row["loadout"]),
            "fitted": [item for item in held if item["kind"] != "spell"],
            "cards": [item for item in held if item["kind"] == "spell"],
            "cost": loadout.points(frozen),
            "watch": self.watch(row["loadout"], rival),
            "study": study_url(self.job, "weights", loadout),
            "choice": self._choices.index(row["loadout"]),
            "can_be_saved": all(item["saved"] for item in held),
        }
