from typing import Any

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BuildIds, MapIds, Table, existing
from battle.lab.studies.meta import items, pricing
from battle.lab.studies.meta.combinations import combinations_in
from battle.lab.studies.meta.earlier import last_finds
from battle.lab.studies.meta.finding import USUAL_DUELS, find_meta
from battle.lab.studies.meta.house import house_against_players
from battle.lab.studies.meta.judging import SETTLED_BELOW, SURE_DUELS
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.settling import effective_builds, shares_of
from battle.lab.studies.searching.stock import Item, Stock
from battle.lab.studies.searching.study import (
    Effort,
    SearchingStudy,
    expedition_of,
    ladder_maps,
    scored,
    stored_finds,
)
from workshop.content.catalogue import Library
from workshop.content.loadout_keys import key_of
from workshop.content.loadouts import Loadout

ARCHETYPES = 8


class Meta(SearchingStudy):
    """What players will converge on: the mix of builds at which none of them gains by switching."""

    key = "meta"
    label = _("Meta")
    question = _("Can players break my game?")
    icon = "trophy"

    maps: MapIds = Field(default=[], description="Duels are shared equally between these. Empty means the ladder's.")
    starts: BuildIds = Field(default=[], description="Builds to start from, beside those of the content.")
    from_last: bool = Field(default=False, description="Also start from what the last search found.")
    effort: Effort = 1

    def prepare(self, library: Library) -> Content:
        self.maps = self.maps or ladder_maps(library)
        builds = [("build", build["id"]) for build in library.every("build")]
        starts = existing(library, "build", self.starts, "starts") + (last_finds(library) if self.from_last else [])
        return Content(self.freeze_stock(library, *builds, *starts))

    def run(self, content: Content) -> Run[Result]:
        stock = Stock(content.draft, self.conditions)
        pool = Pool(expedition_of(self, stock, effort=self.effort, duels=round(USUAL_DUELS * self.effort)))
        pool.expedition.report = lambda mix: {"mix": [{"loadout": one.values, "share": share} for one, share in mix]}
        judgement, bred = yield from find_meta(pool)
        studied = items.items_to_study(pool)
        mix, expedition = judgement.mix, pool.expedition
        appraisal = yield from _appraise(pool, mix, studied, bred)
        counter, standing = judgement.counter, judgement.standing
        # Fitting every item into the leading builds is one more search that had no part in the mix.
        rivals = [row for row in appraisal.values() if (row["best_score"] or 0) > max(standing.score, SETTLED_BELOW)]
        if rivals:
            others = [Loadout.of(row["best_loadout"]) for row in rivals]
            counter, standing = yield from expedition.best(mix, [counter, *others], SURE_DUELS)
        archetypes, beats = yield from _archetypes(pool, mix)
        leaders = [Loadout.of(row["loadout"]) for row in archetypes]
        standings = yield from expedition.scores(mix, [*leaders, *dict(mix)], 480)
        return {
            "mix": [{**scored(one, standings[one], stock), "share": share} for one, share in mix],
            "effective_builds": effective_builds(mix),
            "seconds": sum(share * standings[one].seconds for one, share in mix),
            "best_counter": scored(counter, standing, stock),
            "settled": standing.score < SETTLED_BELOW,
            "searches": judgement.searches,
            "archetypes": [
                {**row, **scored(one, standings[one], stock)} for row, one in zip(archetypes, leaders, strict=True)
            ],
            "beats": beats,
            "items": {".".join(item): row for item, row in appraisal.items()},
            "items_left_out": len(stock.entries) - len(studied),
            "combinations": (yield from combinations_in(expedition, mix, leaders)),
            "house": (yield from house_against_players(pool, mix)),
            "finds": stored_finds(content.draft, dict.fromkeys([counter, *pool.contenders])),
        }

    def table(self, result: Result, content: Content) -> Table:
        columns = ("share", "best_score", "point_cost", "suggested_cost", "outlier", "price")
        rows: Table = [["item", *columns, "adds", "adds_low", "adds_high", "on_plain_top", "best_loadout"]]
        for name, row in result.get("items", {}).items():
            adds: list[Any] = [row["adds"] and row["adds"][end] for end in ("value", "low", "high")]
            best = row["best_loadout"] and key_of(Loadout.of(row["best_loadout"]))
            plain = row["on_plain_top"] and row["on_plain_top"]["value"]
            rows.append([name, *(row[column] for column in columns), *adds, plain, best])
        return rows


def _appraise(pool: Pool, mix: Mix, studied: list[Item], bred: dict[Item, Loadout]) -> Run[dict[Item, Result]]:
    expedition, stock = pool.expedition, pool.stock
    acting = yield from items.acting_part(expedition, mix)
    champions = yield from items.champions_of(pool, mix, list(dict(acting)), studied, bred)
    gains, standings = yield from items.gains_of(pool, mix, champions)
    plain = yield from items.on_plain_top(expedition, studied)
    for item, champion in champions.items():
        gains[item] = pricing.for_one_copy(gains[item], champion.items.count(item))
    shares, rate = shares_of(acting), pricing.points_for_a_win(stock, acting, gains)
    return {
        item: {
            "share": shares.get(item, 0),
            "best_score": standings[item].score if item in champions else None,
            "best_loadout": champions[item].values if item in champions else None,
            **dict.fromkeys(("suggested_cost", "outlier")),
            "adds": gains.get(item),
            "on_plain_top": plain.get(item),
            **{name: stock.entries[item][name] for name in ("point_cost", "price", "price_resource")},
            **(pricing.priced(stock, item, gains[item], rate) if item in gains else {}),
        }
        for item in dict.fromkeys([*studied, *shares])
    }


def _archetypes(pool: Pool, mix: Mix) -> Run[tuple[list[Result], list[list[Result | None]]]]:
    """Those that hold the mix and the next best, each with its leading build, and a table of their duels."""
    leaders: dict[tuple[Item, ...], Loadout] = {}
    shares: dict[tuple[Item, ...], float] = {}
    for one, share in [*mix, *((contender, 0.0) for contender in pool.contenders)]:
        leaders.setdefault(archetype := pool.stock.archetype(one), one)
        shares[archetype] = shares.get(archetype, 0) + share
    shown = sorted(shares, key=lambda archetype: -shares[archetype])[: max(ARCHETYPES, sum(map(bool, shares.values())))]
    builds = [leaders[archetype] for archetype in shown]
    yield from pool.meet(builds, 384)
    rows = [
        {
            "items": [".".join(item) for item in archetype],
            "share": shares[archetype],
            "loadout": leaders[archetype].values,
        }
        for archetype in shown
    ]
    return rows, [[None if a == b else pool.between(a, b).summary() for b in builds] for a in builds]
