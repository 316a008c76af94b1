"""The forecast's charts and tables."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import orjson
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models.resources import Resource
from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import Result
from battle.lab.reports.pieces import Context
from battle.lab.reports.sides import other_side
from battle.lab.reports.successors import Successors
from battle.models import Job

HABITS = {
    "casual": (gettext_lazy("Casual player"), "good"),
    "regular": (gettext_lazy("Regular player"), "accent"),
    "keen": (gettext_lazy("Keen player"), "side-a"),
}
WEEK = 7
MOST_ROWS = 200
MOST_NAMED = 20

Curve = Callable[[list[Result]], Sequence[float | None]]


def forecast_context(job: Job, successors: Successors, result: Result) -> Context:
    before, other = result["before"], other_side(job)
    other_name = capfirst(other.label) if other else ""

    def by_habit(heading: str, curve: Curve, **y: Any) -> Context:
        series = [
            {"label": str(label), "tone": tone, "values": curve(result["habits"][name]["days"]), "dashed": False}
            for name, (label, tone) in HABITS.items()
        ]
        if before:
            series += [
                {"label": other_name if name == "regular" else "", "tone": tone, "dashed": True}
                | {"values": curve(before["habits"][name]["days"])}
                for name, (_label, tone) in HABITS.items()
            ]
        return {"heading": heading, "chart": _chart(result, series, 200, **y)}

    def record(path: str) -> Context:
        return {"path": path, **successors.record(*path.split("."))}

    regular, beyond = result["habits"]["regular"], result["out_of_reach"]
    order = sorted(result["unlocks"], key=lambda path: result["unlocks"][path] or len(result["days"]) + 1)
    causes = {cause: [path for path, why in beyond["items"].items() if why == cause] for cause in ("level", "price")}
    lists = {
        _("A regular player never reaches the level for these:"): causes["level"],
        _("A regular player never affords these:"): causes["price"],
        _("No player meets these goals:"): beyond["goals"],
    }
    return {
        "length": len(result["days"]),
        "lives": [
            {"habit": name, "label": label, "now": _summary(result, name), "before": before and _summary(before, name)}
            for name, (label, _tone) in HABITS.items()
        ],
        "beyond": [
            {"heading": heading, "records": [*map(record, paths[:MOST_NAMED])], "more": len(paths[MOST_NAMED:])}
            for heading, paths in lists.items()
            if paths
        ],
        "counted_matches": most if (most := _most_matches(regular)) < regular["habit"]["matches"] else None,
        "curves": [
            by_habit(_("Level"), _figure("level"), whole=True),
            by_habit(_("Items owned"), _figure("owned"), whole=True),
            by_habit(_("Matches won in the last seven days"), _win_rates, unit="%", max=100),
            by_habit(_("Best wave"), _best_waves, whole=True),
        ],
        "resources": [row for name in Resource.values if (row := _resource(result, name, other_name))],
        "unlocks": [_unlock(job, result, record(path)) for path in order[:MOST_ROWS]],
        "unlisted": len(order[MOST_ROWS:]),
    }


def _most_matches(life: Result) -> int:
    return int(max(day["matches"] for day in life["days"]))


def _summary(found: Result, habit: str) -> Context:
    life = found["habits"][habit]
    return {**life, "end": life["days"][-1], "items": found["items"], "last_level": found["last_level"]}


def _figure(name: str) -> Curve:
    return lambda days: [day[name] for day in days]


def _win_rates(days: list[Result]) -> list[float | None]:
    weeks = (days[max(0, end - WEEK) : end] for end in range(1, len(days) + 1))
    totals = ((sum(day["wins"] for day in week), sum(day["matches"] for day in week)) for week in weeks)
    return [round(100 * wins / matches) if matches else None for wins, matches in totals]


def _best_waves(days: list[Result]) -> list[int]:
    return list(accumulate((day["best_wave"] or 0 for day in days), max))


def _chart(result: Result, series: list[Context], height: int, **y: Any) -> str:
    x = {"values": [day["day"] for day in result["days"]], "label": _("Day"), "whole": True}
    return orjson.dumps({"x": x, "y": {"min": 0, **y}, "height": height, "series": series}).decode()


def _resource(result: Result, resource: str, other_name: str) -> Context | None:
    """A regular player's running totals. None for a resource that they never touch."""

    def totals(found: Result, flow: str) -> list[int]:
        return list(accumulate(day[flow][resource] for day in found["days"]))

    flows = {"income": (_("Earned in all"), "good"), "spending": (_("Spent in all"), "side-b")}
    series: list[Context] = [
        {"label": label, "tone": tone, "values": totals(result, flow)} for flow, (label, tone) in flows.items()
    ]
    if before := result["before"]:
        series += [
            {"label": other_name if flow == "income" else "", "tone": tone, "dashed": True}
            | {"values": totals(before, flow)}
            for flow, (_label, tone) in flows.items()
        ]
    if not any(line["values"][-1] for line in series):
        return None
    return {
        "resource": resource,
        "chart": _chart(result, series, 190, whole=True),
        "last_spent_on": max((day["day"] for day in result["days"] if day["spending"][resource]), default=None),
    }


def _unlock(job: Job, result: Result, record: Context) -> Context:
    days = {name: result["habits"][name]["unlocks"][record["path"]] for name in HABITS}
    marks = [{"habit": name, "at": f"{day / len(result['days']):.1%}"} for name, day in days.items() if day]
    row = {**record, "days": list(days.values()), "marks": marks}
    if before := result["before"]:
        old = content_of(job).baseline.get(record["kind"], record["entry"]["uid"], "uid")
        # What is not among the unlocks was owned from the start.
        row |= {"new": not old, "before": old and before["unlocks"].get(f"{record['kind']}.{old['id']}", 0)}
        row["change"] = days["regular"] - row["before"] if days["regular"] and row["before"] is not None else None
    return row
