from itertools import combinations

from battle.lab.jobs.rounds import Result
from battle.lab.reports.finds import Finds
from battle.lab.reports.follow_ups import follow_up_url
from battle.lab.reports.meta.value import value_context
from battle.lab.reports.meta.verdict import MetaVerdict
from battle.lab.reports.pieces import Context
from battle.lab.reports.successors import Successors
from battle.lab.studies.meta.exploits import EXPLOIT
from battle.lab.studies.meta.judging import SETTLED_BELOW
from battle.lab.studies.searching.settling import FEWEST_BUILDS, MOST_SHARE
from battle.models import Job
from battle.previews.notation import bounds

DEAD_BELOW = 0.4
MOST_PLAYED = 6
LIMITS = {
    "exploit": EXPLOIT,
    "builds": FEWEST_BUILDS,
    "share": MOST_SHARE,
    "settled": SETTLED_BELOW,
    "dead": DEAD_BELOW,
}


def meta_context(job: Job, successors: Successors, result: Result) -> Context:
    finds = Finds(job, successors, result)
    mix = [finds.build(row) for row in finds.mix]
    if "items" not in result:
        return {"mix": mix}
    verdict, house = MetaVerdict.of(result), result["house"]
    items = {name: _item(finds, name, row) for name, row in sorted(result["items"].items())}
    archetypes = _archetypes(finds, result)
    breaker = house and finds.build(house["counter"], house["mix"][0]["build"])
    return {
        "mix": mix,
        "verdict": verdict,
        "limits": LIMITS,
        "budget": finds.stock.budget,
        "tune": follow_up_url(job, "tune", meta="true"),
        "breaker": breaker,
        "counter": finds.build(result["best_counter"]),
        "searches": [finds.build(row) for row in result["searches"]],
        "archetypes": archetypes,
        **_most_played(items, verdict.staples),
        **_unplayable(list(items.values())),
        "combinations": [_combination(finds, row) for row in result["combinations"]],
        **_lengths(archetypes, breaker),
        "value": value_context(finds, list(items.values())),
    }


def _item(finds: Finds, name: str, row: Result) -> Context:
    return {**row, **finds.item(*name.split(".")), "watch": row["best_loadout"] and finds.watch(row["best_loadout"])}


def _most_played(items: dict[str, Context], staples: list[str]) -> Context:
    others = [item for item in items.values() if 0 < item["share"] <= MOST_SHARE]
    return {
        "staples": _ranked([items[name] for name in staples], "share")[::-1],
        "popular": _ranked(others, "share")[::-1][: max(0, MOST_PLAYED - len(staples))],
    }


def _ranked(items: list[Context], figure: str) -> list[Context]:
    return sorted(({**item, "figure": item[figure]} for item in items), key=lambda item: item["figure"])


def _unplayable(items: list[Context]) -> Context:
    """What the mix holds is alive, whatever one measurement of its build said."""
    unused = [item for item in items if not item["share"]]
    dead = [item for item in unused if item["best_score"] is not None and item["best_score"] < DEAD_BELOW]
    return {
        "dead": _ranked(dead, "best_score"),
        "idle": [item for item in unused if item["best_score"] is None],
    }


def _archetypes(finds: Finds, result: Result) -> list[Context]:
    rows = [
        {**finds.build(row), "number": number, "marks": [finds.item(*name.split(".")) for name in row["items"]]}
        for number, row in enumerate(result["archetypes"], 1)
    ]
    for row, met in zip(rows, result["beats"], strict=True):
        row["cells"] = [duels and _cell(finds, row, other, duels) for other, duels in zip(rows, met, strict=True)]
    return rows


def _cell(finds: Finds, row: Context, other: Context, duels: Result) -> Context:
    score = duels["score"]
    return {
        "url": finds.watch(row["loadout"], other["loadout"]),
        "score": f"{score['value'] * 100:.0f}",
        "heat": f"heat-{round(score['value'] * 10)}",
        "seconds": duels["mean_seconds"],
        "stopped": duels["stopped"],
        "hint": f"{row['title']} – {other['title']}: {score['value']:.1%} ({bounds(score)})",
    }


def _lengths(archetypes: list[Context], breaker: Context | None) -> Context:
    pairs = [{**one["cells"][other["number"] - 1], "a": one, "b": other} for one, other in combinations(archetypes, 2)]
    played = [row for row in archetypes if row["share"]]
    quickest = min(pairs, key=lambda pair: pair["seconds"], default=None)
    seconds = [row["seconds"] for row in (*played, quickest, breaker) if row]
    return {"played": played, "quickest": quickest, "shortest": min(seconds), "longest": max(seconds)}


def _combination(finds: Finds, row: Result) -> Context:
    needed = [{**card, **finds.item("spell", card["id"])} for card in row["cards"]]
    return {**finds.build(row), "needed": needed, "limits": [card for card in needed if card["id"] in row["limits"]]}
