"""What picking a part would change."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.content.stats import Stat, stats_of
from workshop.specs import Angle, Number, Spec


@dataclass
class PartDifference:
    label: StrOrPromise
    text: str
    tone: str = ""


def differences(
    kind: str, held: Entry | None, offered: Entry, parts: dict[str, Entry], stats: list[Stat], tuning: Entry
) -> list[PartDifference]:
    if kind in ("weapon", "core"):
        specs = [spec for spec in KINDS[kind].specs.values() if spec.gameplay and spec.applies(offered)]
        return [one for spec in specs if (one := _field_difference(spec, held, offered))]
    found = []
    if parts:
        for now, then in zip(stats, stats_of({**parts, kind: offered}, tuning).values(), strict=True):
            if change := round(then.value - now.value, 4):
                gain = change * now.better
                found.append(PartDifference(now.label, f"{change:+.3g}", "good" if gain > 0 else "bad" if gain else ""))
    if kind == "screw" and offered["hooks"]:
        found.append(PartDifference(KINDS[kind].specs["hooks"].label, ", ".join(offered["hooks"])))
    return found


def _field_difference(spec: Spec, held: Entry | None, offered: Entry) -> PartDifference | None:
    value = offered[spec.name]
    if held is None or not spec.applies(held):
        return PartDifference(spec.label, spec.shown(value)) if value else None
    if value == held[spec.name]:
        return None
    is_amount = isinstance(spec, Number) and not isinstance(spec, Angle)
    return PartDifference(spec.label, f"{value - held[spec.name]:+.3g}" if is_amount else spec.shown(value))
