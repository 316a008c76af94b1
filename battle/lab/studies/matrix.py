from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.bouts import Bout
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import MOST_BUILDS, BadSetting, Duels, Precision, Table, every_build
from battle.lab.studies.comparing import ComparingStudy, baseline_ids, may_fight_differently
from battle.lab.studies.tools.sampling import (
    SUMMARY_COLUMNS,
    Series,
    cells,
    mark_changes,
    mean_of,
    sample,
    weighted_sum,
)
from battle.previews.guests import is_guest
from workshop.content.catalogue import Library

UNCOMPARED = {"before": None, "change": None}


class Matrix(ComparingStudy):
    """Every build against every other."""

    key = "matrix"
    label = _("Matrix")
    question = _("Which builds are too strong or too weak?")
    icon = "grid"

    duels: Duels = Field(default=1000, description="The most for one pair.")
    precision: Precision = Field(
        default=0.03, description="A pair stops once its interval is this near. 0 never stops."
    )

    def prepare(self, library: Library) -> Content:
        if len(self.builds) == 1 and is_guest(self.builds[0]):
            self.builds += every_build(library, "builds", most=MOST_BUILDS - 1)
        content = self.freeze(library)
        if len(self.builds) < 2:
            raise BadSetting("builds", gettext("A matrix needs at least two builds."))
        return content

    def run(self, content: Content) -> Run[Result]:
        ids = baseline_ids(content.draft, content.baseline)
        changed = {
            (kind, key)
            for (kind, key), old in ids.items()
            if may_fight_differently(content.baseline.gather((kind, old)), content.draft.gather((kind, key)))
        }

        def bouts(a: str, b: str) -> list[Bout]:
            return [Bout(a, b, arena, self.seed_for(f"{a} {b} {arena}")) for arena in self.maps]

        def baseline(a: str, b: str, old_b: str) -> list[Bout]:
            old = ids["build", a]
            return [replace(bout, a=old, b=old_b, map=ids["map", bout.map], on_baseline=True) for bout in bouts(a, b)]

        def pair(a: str, b: str) -> Series:
            involved = {("build", a), ("build", b), *(("map", arena) for arena in self.maps)}
            is_compared = involved & changed and involved <= ids.keys()
            return Series(bouts(a, b), baseline(a, b, ids["build", b]) if is_compared else [])

        pairs = {(a, b): pair(a, b) for a, b in combinations(self.builds, 2)}
        deleted = [old["id"] for old in content.only_in_baseline("build")]
        former = {a: [Series(baseline(a, b, b)) for b in deleted] for a in self.builds if ("build", a) in ids}
        every = [*pairs.values(), *(series for of_build in former.values() for series in of_build)]
        new = set(self.new_builds(content))
        yield from sample(every, self.duels, self.precision, lambda: self._report(pairs, former, new))
        return self._report(pairs, former, new)

    def _report(self, pairs: dict[tuple[str, str], Series], former: dict[str, list[Series]], new: set[str]) -> Result:
        """`former` holds, for each build that the baseline has, its duels against the builds that are only there."""
        listed: list[Result] = [
            {"a": a, "b": b, "seed": series.bouts[0].seed, **series.summary(), "change": series.change()}
            for (a, b), series in pairs.items()
        ]
        rows = defaultdict(list)
        for pair in listed:
            for seen in (pair, mirrored(pair)):
                rows[seen["a"]].append(seen)
        standings: list[Result] = []
        for build, row in rows.items():
            score = mean_of([pair["score"] for pair in row])
            standings.append(
                {
                    "build": build,
                    "score": score,
                    "stopped": sum(pair["stopped"] for pair in row),
                    "new": build in new,
                    **(_since_baseline(score, row, former[build], new) if build in former else UNCOMPARED),
                }
            )
        mark_changes(listed)
        mark_changes(standings)
        return {"standings": sorted(standings, key=lambda row: -row["score"]["value"]), "pairs": listed}

    def table(self, result: Result, content: Content) -> Table:
        rows = [["build", "opponent", *SUMMARY_COLUMNS, "change", "more_than_noise"]]
        for pair in result["pairs"]:
            for seen in (pair, mirrored(pair)):
                change = seen["change"] and seen["change"]["value"]
                rows.append([seen["a"], seen["b"], *cells(seen), change, seen["marked"]])
        return rows


def mirrored(pair: Result) -> Result:
    """The pair as its second build sees it."""

    def opposite(estimate: Result, total: int) -> Result:
        return {"value": total - estimate["value"], "low": total - estimate["high"], "high": total - estimate["low"]}

    swapped = {"a": pair["b"], "b": pair["a"], "wins": pair["losses"], "losses": pair["wins"]}
    change = pair["change"] and opposite(pair["change"], 0)
    return {**pair, **swapped, "score": opposite(pair["score"], 1), "change": change}


def _since_baseline(score: Result, row: list[Result], former: list[Series], new: set[str]) -> Result:
    """A build's score among the baseline's builds, and all that it has moved: by edits, new rivals and deleted ones."""
    kept = [pair for pair in row if pair["b"] not in new]
    if not kept and not former:
        return UNCOMPARED
    now, then = 1 / len(row), 1 / (len(kept) + len(former))
    terms = [
        *((pair["change"], then) for pair in kept if pair["change"]),
        *((pair["score"], now - then) for pair in kept if now != then),
        *((pair["score"], now) for pair in row if pair["b"] in new),
        *((series.summary()["score"], -then) for series in former),
    ]
    change = weighted_sum(terms) if terms else None
    return {"before": score["value"] - (change["value"] if change else 0), "change": change}
