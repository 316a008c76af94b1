"""However a file is spoiled, importing it ends in a report or a message."""

import json
import random
import zipfile

import pytest
from django.core.management import CommandError

from tests.helpers import update
from tests.workshop.exchange.tools import sql, zip_of

ROUNDS = 20
JUNK = [None, True, -1, 3.5, 1e300, 10**30, "", "x", "\0", "../x", [], [[]], [None], [{}], {}, {"a": {}}, {"Stun": 1}]


def spoiled(data, dice):
    """With one value, at any depth, replaced or removed."""
    if not isinstance(data, dict | list) or not data or dice.random() < 0.08:
        return dice.choice(JUNK)
    copy, key = data.copy(), dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy[key] = spoiled(data[key], dice)
    if dice.random() < 0.05:
        del copy[key]
    return copy


def scratched(data, dice):
    place = dice.randrange(len(data))
    return data[:place] + dice.choice([b"", dice.randbytes(1) + data[place + 1 :], data[place + dice.randrange(40) :]])


@pytest.fixture
def attempts(load, export, other_site):
    """Imports each spoiled file, and exports whatever got in."""

    def run(name, make, file_format=None):
        refusals = []
        for seed in range(ROUNDS):
            with other_site():
                try:
                    load(name, make(random.Random(seed)))
                except CommandError as refusal:
                    refusals.append(str(refusal))
                else:
                    if file_format:
                        export(f"out-{seed}", *file_format)
        assert refusals and all(name.rpartition("/")[2] in refusal for refusal in refusals)

    return run


@pytest.mark.parametrize("name", ["spells.json", "resonance.json", "waves.json"])
def test_godot_files(export, attempts, name):
    document = json.loads((export("project", "godot") / name).read_bytes())
    attempts(name, lambda dice: json.dumps(spoiled(document, dice)), ["godot"])


def test_packs(export, attempts):
    with zipfile.ZipFile(export("pack.zip", "pack")) as pack:
        catalogue = json.loads(pack.read("catalogue.json"))
    catalogue["content"] = {kind: dict(list(entries.items())[:1]) for kind, entries in catalogue["content"].items()}
    attempts("catalogue.json", lambda dice: json.dumps(spoiled(catalogue, dice)), ["pack"])


@pytest.mark.parametrize(("table", "column"), [("parts", "spec_json"), ("maps", "placements_json")])
def test_cyber_top_rows(export, attempts, table, column):
    update("weapon", "basic_blade", hit_control="Slow")
    game = export("game", "cybertop", "--kind", "weapon" if table == "parts" else "map")
    rows = sql(game, f"SELECT id, {column} FROM {table}")

    def make(dice):
        key, text = dice.choice(rows)
        sql(game, f"UPDATE {table} SET {column} = ? WHERE id = ?", json.dumps(spoiled(json.loads(text), dice)), key)
        data = (game / "data" / "cyber_top.db").read_bytes()
        sql(game, f"UPDATE {table} SET {column} = ? WHERE id = ?", text, key)
        return data

    attempts("spoiled.db", make, ["cybertop", "--kind", "map"])


@pytest.mark.parametrize(("name", "file_format"), [("a.csv", "csv"), ("a.xlsx", "xlsx"), ("a.db", "cybertop")])
def test_scratched_bytes(export, attempts, name, file_format):
    path = export("whole", file_format, "--kind", "build")
    data = (path / "data" / "cyber_top.db" if path.is_dir() else path).read_bytes()
    attempts(name, lambda dice: scratched(data, dice))


def test_scratched_workbook_parts(export, attempts):
    with zipfile.ZipFile(export("whole", "xlsx", "--kind", "shaft")) as book:
        parts = {name: book.read(name) for name in book.namelist()}

    def make(dice):
        name = dice.choice(sorted(parts))
        return zip_of({**parts, name: scratched(parts[name], dice)})

    attempts("a.xlsx", make)
