"""What each item adds, against what it costs."""

from django.urls import reverse

from accounts.models.resources import Resource
from battle.lab.reports.finds import Finds
from battle.lab.reports.pieces import Context
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.specs.text import title


def value_context(finds: Finds, items: list[Context]) -> Context:
    measured = [item for item in items if item["adds"]]
    rows = sorted(measured, key=lambda item: (not item["outlier"], -abs(item["suggested_cost"] - item["point_cost"])))
    paid_in = {item["price_resource"] for item in rows if item["price"]}
    return {
        "rows": rows,
        "dots": [_dot(item, is_linked=not finds.job.has_lost_branch) for item in rows],
        "resources": [resource for resource in Resource.values if resource in paid_in],
        "cheap": sum(item["outlier"] == "cheap" for item in rows),
        "dear": sum(item["outlier"] == "dear" for item in rows),
        "letdowns": [group for kind in PART_SLOTS if (group := _on_plain_top(finds, items, kind))["losing"]],
    }


def _dot(item: Context, *, is_linked: bool) -> Context:
    saved = item["saved"] if is_linked else None
    return {
        "name": title(item["entry"]),
        "kind": item["kind"],
        "adds": item["adds"]["value"] * 100,
        "url": saved and reverse("record_edit", args=[item["kind"], saved["id"]]),
        **{name: item[name] for name in ("point_cost", "price", "price_resource", "outlier")},
    }


def _on_plain_top(finds: Finds, items: list[Context], kind: str) -> Context:
    """Only a loss or a win that chance does not explain counts as one."""
    plain = finds.stock.cheapest
    bought = [
        {**item, "watch": finds.watch(plain.with_item(kind, item["entry"]["id"]).values, plain)}
        for item in items
        if item["kind"] == kind and item["on_plain_top"] and (item["price"] or item["point_cost"])
    ]
    losing = sum(item["on_plain_top"]["high"] < 0.5 for item in bought)
    return {
        "kind": KINDS[kind],
        "free": title(finds.item(kind, dict(plain.items)[kind])["entry"]),
        "bought": sorted(bought, key=lambda item: item["on_plain_top"]["value"]),
        "losing": losing,
        "mostly_lose": losing > len(bought) * 2 / 3,
        "winning": sum(item["on_plain_top"]["low"] > 0.5 for item in bought),
    }
