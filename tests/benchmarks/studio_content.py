"""Fills a home with a studio's worth of content.

SPINFORGE_HOME=... python -m tests.benchmarks.studio_content 5000 [KIND...]
"""

import os
import random
import sys

import django

ENGLISH = ("Blazing", "Frozen", "Storm", "Iron", "Venom", "Tidal", "Arcane", "Silent")
CHINESE = ("烈焰", "寒冰", "風暴", "钢铁", "剧毒", "潮汐", "奧術", "无声")


def studio_id(kind, number):
    return f"studio_{kind}_{number:05}"


def studio_changes(count, kinds=None, first=0):
    """New records with varied numbers, choices and references. The same arguments give the same records."""
    from workshop.content.kinds import KINDS
    from workshop.specs import Choice, Number, Ref, StatusRef
    from workshop.specs.enums import Element
    from workshop.store.writing import Change

    # There is one tuning record, and room for only a few statuses.
    kinds = kinds or [key for key in KINDS if key not in ("tuning", "status")]
    chance = random.Random(count)

    def any_of(kind):
        return studio_id(kind, chance.randrange(first + count))

    def record(kind, number):
        word = number % len(ENGLISH)
        values = {"id": studio_id(kind.key, number), "name": f"{ENGLISH[word]} {kind.key} {number}"}
        values["name_zh"] = f"{CHINESE[word]}{number}"
        for name, spec in kind.specs.items():
            if type(spec) is Number and spec.default:
                values[name] = min(spec.high, max(spec.low, round(spec.default * chance.uniform(0.8, 1.2), 2)))
            elif isinstance(spec, Choice) and kind.key in ("weapon", "spell", "enemy"):
                values[name] = chance.choice(spec.enum.values)
            elif isinstance(spec, Ref) and not isinstance(spec, StatusRef) and kind.key == "build":
                values[name] = any_of(spec.target) if spec.target in kinds else spec.default
        if kind.key == "spell":
            values["element_tags"] = [chance.choice(Element.values)]
        if kind.key == "resonance":
            values["pattern"] = [chance.choice(Element.values), f"tag:studio_{number}"]
        if kind.key == "build" and {"core", "spell"} <= set(kinds):
            values["deck"] = [any_of("spell") for _ in range(4)]
        if kind.key == "achievement":  # Or one match would earn them all.
            values["threshold"] = 10 + number
        if kind.key == "wave" and "enemy" in kinds:
            values |= {"number": 100 + number, "groups": [{"enemy": any_of("enemy"), "count": 3, "interval": 1}]}
        return Change(kind.key, values)

    return [record(KINDS[key], number) for key in kinds for number in range(first, first + count)]


def fill(count, kinds=None, first=0):
    """Adds `count` records of each kind to the draft, as one import, numbered from `first`."""
    from workshop.models import Origin
    from workshop.store.draft import Draft
    from workshop.store.writing import write

    return write(Draft(), None, studio_changes(count, kinds, first), Origin.IMPORT, label="Studio content")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workshop.site.settings")
    django.setup()
    print(len(fill(int(sys.argv[1]), sys.argv[2:]).outcomes), "records added")
