from collections import defaultdict
from itertools import combinations

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.bouts import Bout, Content
from battle.lab.sampling import SUMMARY_COLUMNS, Result, Run, Series, cells, mean_of, sample, stands_out
from battle.lab.studies.base import BadSetting, BuildIds, Duels, Precision, Study, Table, every_build, existing
from workshop.catalogue import Catalogue, Library
from workshop.history.diff import compare
from workshop.releases.current import catalogue_of, current_release


class Matrix(Study):
    """Every build against every other."""

    key = "matrix"
    label = _("Matrix")
    question = _("Which builds are too strong or too weak?")
    icon = "grid"

    builds: BuildIds = Field(default=[], description="Empty means every build.")
    duels: Duels = Field(default=1000, description="The most for one pair.")
    precision: Precision = Field(
        default=0.03, description="A pair stops once its interval is this near. 0 never stops."
    )
    compare: bool = Field(default=False, description="Also fight the current release on the same seeds.")

    def prepare(self, library: Library) -> Content:
        self.builds = self.builds or every_build(library, "builds")
        if len(self.builds) < 2:
            raise BadSetting("builds", gettext("A matrix needs at least two builds."))
        draft = library.gather(*existing(library, "build", self.builds, "builds"), *self.chosen_maps(library))
        if not self.compare:
            return Content(draft)
        if (release := current_release()) is None:
            raise BadSetting("compare", gettext("Nothing has been published yet."))
        released = catalogue_of(release)
        ids = released_ids(draft, released)
        if new_maps := [arena for arena in self.maps if ("map", arena) not in ids]:
            raise BadSetting("maps", gettext("The release does not have %(map)s.") % {"map": new_maps[0]})
        return Content(draft, released.gather(*((kind, old) for (kind, _id), old in ids.items())), release.number)

    def changed(self, content: Content) -> set[tuple[str, str]]:
        """The builds and maps that the release has, and that may fight differently there."""
        return {
            (kind, key)
            for (kind, key), old in released_ids(content.draft, content.release).items()
            if may_fight_differently(content.release.gather((kind, old)), content.draft.gather((kind, key)))
        }

    def new_builds(self, content: Content) -> list[str]:
        ids = released_ids(content.draft, content.release)
        return [build for build in self.builds if self.compare and ("build", build) not in ids]

    def run(self, content: Content) -> Run[Result]:
        ids, changed = released_ids(content.draft, content.release), self.changed(content)

        def pair(a: str, b: str) -> Series:
            bouts = [Bout(a, b, arena, self.seed_for(f"{a} {b} {arena}")) for arena in self.maps]
            involved = {("build", a), ("build", b), *(("map", arena) for arena in self.maps)}
            if not (involved & changed and involved <= ids.keys()):
                return Series(bouts)
            return Series(
                bouts,
                [
                    Bout(ids["build", a], ids["build", b], ids["map", bout.map], bout.seed, released=True)
                    for bout in bouts
                ],
            )

        pairs = {(a, b): pair(a, b) for a, b in combinations(self.builds, 2)}
        new = self.new_builds(content)
        yield from sample(list(pairs.values()), self.duels, self.precision, lambda: self._report(pairs, new))
        return self._report(pairs, new)

    def _report(self, pairs: dict[tuple[str, str], Series], new: list[str]) -> Result:
        listed: list[Result] = [
            {"a": a, "b": b, "seed": series.bouts[0].seed, **series.summary(), "change": series.change()}
            for (a, b), series in pairs.items()
        ]
        scores, changes = defaultdict(list), defaultdict(list)
        for pair in listed:
            for build, seen in ((pair["a"], pair), (pair["b"], mirrored(pair))):
                scores[build].append(seen["score"])
                if seen["change"]:
                    changes[build].append(seen["change"])
        standings: list[Result] = [
            {
                "build": build,
                "score": mean_of(scores[build]),
                # Pairs that nothing touched count as a change of exactly 0.
                "change": mean_of(changes[build], len(self.builds) - len(new) - 1) if changes[build] else None,
                "new": build in new,
            }
            for build in self.builds
        ]
        for rows in (listed, standings):
            compared = sum(bool(row["change"]) for row in rows)
            for row in rows:
                row["marked"] = bool(row["change"]) and stands_out(row["change"], among=compared)
        return {"standings": sorted(standings, key=lambda row: -row["score"]["value"]), "pairs": listed}

    def table(self, result: Result) -> Table:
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


def released_ids(draft: Catalogue, release: Catalogue) -> dict[tuple[str, str], str]:
    """For each build and map that both have, its id in the release. It may have been renamed since."""
    return {
        (kind, entry["id"]): old["id"]
        for kind in ("build", "map")
        for entry in draft.every(kind)
        if (old := release.get(kind, entry["uid"], by="uid"))
    }


def may_fight_differently(old: Catalogue, new: Catalogue) -> bool:
    return any(
        not change.fields or any(field.spec.gameplay for field in change.fields_in_use) for change in compare(old, new)
    )
