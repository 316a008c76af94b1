from dataclasses import asdict, replace

import numpy as np
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray
from pydantic import Field

from battle.lab.jobs.bouts import WAVES, Bout
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import Duels, Table
from battle.lab.studies.comparing import ComparingStudy, baseline_ids
from battle.lab.studies.tools.sampling import ENDS, Series, extend, mark_changes
from battle.simulator.scores import mean, paired_change, rate
from workshop.content.catalogue import Entry, Library
from workshop.content.waves import endless_run, in_order
from workshop.specs import Invalid


class ClearRates(ComparingStudy):
    """How many runs get through each wave, and how far each build comes."""

    key = "gauntlet"
    label = _("Gauntlet")
    question = _("How far do the builds get through the waves?")
    icon = "wave"

    runs: Duels = Field(default=200, description="For each build.")

    def prepare(self, library: Library) -> Content:
        content = self.freeze(library, whole=["wave"])
        if not content.draft.every("wave"):
            raise Invalid(gettext("There are no waves to fight."))
        return content

    def run(self, content: Content) -> Run[Result]:
        ids = baseline_ids(content.draft, content.baseline)

        def runs_of(build: str) -> Series:
            bouts = [Bout(build, WAVES, arena, self.seed_for(f"{build} {arena}")) for arena in self.maps]
            if ("build", build) not in ids or not content.baseline.every("wave"):
                return Series(bouts)
            baseline = [
                replace(bout, a=ids["build", build], map=ids["map", bout.map], on_baseline=True) for bout in bouts
            ]
            return Series(bouts, baseline)

        runs = {build: runs_of(build) for build in self.builds}
        yield from extend([(series, self.runs) for series in runs.values()], None, 0)
        new = self.new_builds(content)
        builds = [{"build": build, "new": build in new, **_reach(series)} for build, series in runs.items()]
        waves, endless = _waves(content, list(runs.values()), is_compared=self.compare)
        for rows in (builds, waves + endless):
            mark_changes(rows)
        return {"waves": waves, "endless": endless, "builds": sorted(builds, key=lambda row: -row["cleared"]["value"])}

    def table(self, result: Result, content: Content) -> Table:
        def row(kind: str, measure: str, found: Result) -> list[object]:
            cleared = (found["cleared"][end] for end in ENDS)
            comparison = found["before"], found["change"] and found["change"]["value"], found["marked"]
            return [kind, found[kind], measure, *cleared, found["runs"], found["stopped"], *comparison]

        return [
            ["kind", "id", "measure", *ENDS, "runs", "stopped", "before", "change", "more_than_noise"],
            *(row("wave", "clear_rate", found) for found in result["waves"]),
            *(row("wave", f"endless_clear_rate_{found['depth']}", found) for found in result.get("endless", [])),
            *(row("build", "waves_cleared", found) for found in result["builds"]),
        ]


def _reach(series: Series) -> Result:
    after, before = (fought["waves"].astype(float) for fought in (series.fought, series.baseline_fought))
    return {
        "runs": series.duels,
        "stopped": series.stopped,
        "cleared": asdict(mean(after)),
        "before": float(before.mean()) if series.baseline else None,
        "change": asdict(mean(after - before)) if series.baseline else None,
    }


def _waves(content: Content, every: list[Series], *, is_compared: bool) -> tuple[list[Result], list[Result]]:
    """The gauntlet's own, and those of the endless run that some run reached.

    A comparison counts only builds that both sides have, or a new one would seem to change every wave.
    """
    counted = [series for series in every if series.baseline] or every
    after: NDArray[np.uint8] = np.concatenate([series.fought["waves"] for series in counted])
    before: NDArray[np.uint8] = np.concatenate([series.baseline_fought["waves"] for series in counted])
    furthest = max(int(series.fought["waves"].max()) for series in every)
    waves, old_waves = in_order(content.draft), in_order(content.baseline)
    old_places = {wave["uid"]: place for place, wave in enumerate(old_waves)}
    was_endless = bool(old_waves and endless_run(content.baseline.tuning, old_waves))

    def row(wave: Entry, place: int, old_place: int | None) -> Result:
        cleared = after > place
        baseline = None if old_place is None or not before.size else before > old_place
        return {
            "wave": wave["id"],
            "new": old_place is None and is_compared,
            "runs": len(after),
            "stopped": None,
            "cleared": asdict(rate(int(cleared.sum()), len(after))),
            "unbeaten": place >= furthest,
            "before": None if baseline is None else float(baseline.mean()),
            "change": None if baseline is None else asdict(paired_change(cleared, baseline)),
        }

    reached = endless_run(content.draft.tuning, waves)[: max(0, furthest + 1 - len(waves))]
    return [row(wave, place, old_places.get(wave["uid"])) for place, wave in enumerate(waves)], [
        {
            **row(wave, len(waves) + later, len(old_waves) + later if was_endless else None),
            "depth": later + 1,
            "strength": strength,
        }
        for later, (wave, strength) in enumerate(reached)
    ]
