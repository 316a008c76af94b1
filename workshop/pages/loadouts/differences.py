"""What picking a part would change."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.content.stats import Stat, build_stats
from workshop.content.trait_words import trait_lines
from workshop.specs import Angle, Number, Spec, TraitList
from workshop.specs.base import local_digits
from workshop.specs.references import with_statuses


@dataclass
class PartDifference:
    label: StrOrPromise
    text: str
    tone: str = ""


def differences(
    library: Library, kind: str, held: Entry | None, offered: Entry, build: Entry, stats: dict[str, Stat]
) -> list[PartDifference]:
    """`stats` are the build's as it is, and empty while it lacks a part."""
    found = [PartDifference(f"{name} ·", sentence, "trait") for name, sentence in trait_lines(library, kind, offered)]
    if kind in ("weapon", "core"):
        specs = [spec for spec in KINDS[kind].specs.values() if spec.gameplay and spec.applies(offered)]
        specs = [with_statuses(spec, library.every("status")) for spec in specs if not isinstance(spec, TraitList)]
        return found + [one for spec in specs if (one := _field_difference(spec, held, offered))]
    if stats:
        for name, then in build_stats(library, {**build, PART_SLOTS[kind]: offered["id"]}).items():
            now = stats[name]
            # The idle drain says the same as the efficiency.
            if name != "spin_efficiency" and (change := round(then.value - now.value, 4)):
                gain = change * now.better
                tone = "good" if gain > 0 else "bad" if gain else ""
                found.append(PartDifference(now.label, local_digits(f"{change:+.3g}"), tone))
    if kind == "screw" and offered["hooks"]:
        hooks = KINDS[kind].specs["hooks"]
        found.append(PartDifference(hooks.label, hooks.told(offered["hooks"])))
    return found


def _field_difference(spec: Spec, held: Entry | None, offered: Entry) -> PartDifference | None:
    value = offered[spec.name]
    if held is None or not spec.applies(held):
        return PartDifference(spec.label, spec.told(value)) if value else None
    if value == held[spec.name]:
        return None
    if isinstance(spec, Number) and not isinstance(spec, Angle):
        return PartDifference(spec.label, local_digits(f"{value - held[spec.name]:+.3g}"))
    return PartDifference(spec.label, spec.told(value))
