"""What release 0.1.0 stored opens whole. make_home.py made the files."""

import gzip
import io
import json
import re
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from tests.helpers import saved, update
from tests.operations.conftest import new_home  # noqa: F401
from tests.operations.homes import Api
from tests.released.make_home import ask, watched_duels
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.upgrades import FORMAT_VERSION

FILES = Path(__file__).parent / "0.1.0"
SEEN = json.loads(gzip.decompress((FILES / "seen.json.gz").read_bytes()))
PACKED = ZipFile(FILES / "pack.zip").read("catalogue.json")
BOSSES = {-1: None, 4: "ember_stag", 5: "frost_queen"}
EARLY_BOSSES = {-1: None, 4: "furnace_stag", 5: "rust_empress"}
"""Before the stag was renamed and the queen was added, as in releases 1 and 2."""
LOAD_AS_IT_WAS = """
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from workshop.site.backups.database import _copy_rows, _opened
    with _opened("old.sqlite3") as old: applied = list(MigrationExecutor(old).loader.applied_migrations)
    state = MigrationExecutor(connection).migrate(list({app: (app, name) for app, name in sorted(applied)}.values()))
    with _opened("old.sqlite3") as old: _copy_rows(state, old, connection)
    None
"""


def differences(old, new, path=""):
    """A later version may add keys and a replay's pictures, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [found for key in old for found in differences(old[key], new.get(key, "absent"), f"{path}/{key}")]
    if path.endswith("/pictures"):  # The arena's come after those that 0.1.0 had.
        new = new[: len(old)]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            found for n, pair in enumerate(zip(old, new, strict=True)) for found in differences(*pair, f"{path}/{n}")
        ]
    if path.endswith("/url"):  # A drawn sprite's address is signed with the home's own key.
        old, new = (re.sub(r"\.\w{12}\.png$", "", str(url)) for url in (old, new))
    return [] if old == new else [f"{path}: {str(old)[:200]} became {str(new)[:200]}"]


def with_named_bosses(data, bosses):
    if isinstance(data, list):
        return [with_named_bosses(item, bosses) for item in data]
    if not isinstance(data, dict):
        return data
    if isinstance(data.get("content"), dict):
        data = {**data, "format_version": FORMAT_VERSION}
    if "boss" in data:
        data = {**data, "boss_id": with_named_bosses_in(data["boss"], bosses)}
    return {key: with_named_bosses(value, bosses) for key, value in data.items() if key != "boss"}


def with_named_bosses_in(value, bosses):
    return [bosses[side] for side in value] if isinstance(value, list) else bosses[value]


def tables_of(backup, scratch):
    """Each table's rows by their first column, with JSON and times parsed."""

    def cell(value):
        if isinstance(value, str):
            with suppress(ValueError):
                return json.loads(value) if value[:1] in "[{" else datetime.fromisoformat(value)
        return value

    with closing(sqlite3.connect(ZipFile(backup).extract("database.sqlite3", scratch))) as database:
        database.row_factory = sqlite3.Row
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name: {
                row[0]: {key: cell(row[key]) for key in dict(row)} for row in database.execute(f"SELECT * FROM {name}")
            }
            for name in names
            if name not in ("django_migrations", "sqlite_sequence")
        }


def pictures_in(backup):
    archive = ZipFile(backup)
    return {name: archive.read(name) for name in archive.namelist() if name.startswith("media/")}


def upgrade_in_place(home):
    with ZipFile(FILES / "backup.zip") as archive:
        archive.extractall(home.folder)
    (home.folder / "database.sqlite3").rename(home.folder / ("old.sqlite3" if home.database else "spinforge.sqlite3"))
    if home.database:
        home.evaluate(LOAD_AS_IT_WAS)
    assert "before upgrading" in home.run("setup")


def restore(home):
    home.run("restore", FILES / "backup.zip")


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgres"])
@pytest.mark.parametrize("opening", [upgrade_in_place, restore])
def test_a_home_keeps_every_value_and_gives_the_same_answers(new_home, tmp_path, opening, postgres):  # noqa: F811
    home = new_home(postgres=postgres)
    opening(home)
    home.run("backup", tmp_path / "now.zip")
    old, new = tables_of(FILES / "backup.zip", tmp_path / "old"), tables_of(tmp_path / "now.zip", tmp_path / "new")
    del old["workshop_draftstate"], old["django_content_type"], old["auth_permission"]  # Nothing that users stored.
    sides = {row["uid"]: row for row in old.pop("battle_itemusage").values()}  # Now counted from the matches.
    uids = {None: None, **{row["id"]: uid for uid, row in old["workshop_enemy"].items()}}
    old["workshop_wave"] = with_named_bosses(old["workshop_wave"], {key: uids[name] for key, name in BOSSES.items()})
    dashed = {key: name and json.loads(PACKED)["content"]["enemy"][name]["uid"] for key, name in BOSSES.items()}
    old["workshop_revision"] = with_named_bosses(old["workshop_revision"], dashed)
    assert differences(old, new) == []
    assert pictures_in(tmp_path / "now.zip") == pictures_in(FILES / "backup.zip") != {}

    url = home.serve("--no-worker").url
    apis = {name: Api(url, token) for name, token in SEEN["tokens"].items()}
    designer = apis["designer"]
    for name, path, body, answer in SEEN["answers"]:
        if path != "releases/1/compare/3":
            bosses = EARLY_BOSSES if path in ("releases/1/catalogue", "releases/2/catalogue") else BOSSES
            assert differences(with_named_bosses(answer, bosses), ask(apis[name], path, body), path) == []
    usage = designer.get("lab/usage").json()
    total = sides.pop("")
    assert usage["sides"] == sum(total[result] for result in ("win", "draw", "loss"))
    counted = [(item["wins"], item["draws"], item["losses"]) for item in usage["items"] if item["picks"]]
    assert sorted(counted) == sorted((row["win"], row["draw"], row["loss"]) for row in sides.values()) != []
    assert differences(SEEN["duels"], dict(watched_duels(apis["challenger"]))) == []
    for key, document in SEEN["shelved"].items():
        replay = designer.get(f"{url}/replays/{key}/replay.json").json()
        assert differences(document, replay) == []
        assert {designer.get(url + picture["url"]).status_code for picture in replay["pictures"]} == {200}

    changes = {change["id"]: change["fields"] for change in designer.get("releases/1/compare/3").json()}
    assert changes["the_rust_throne"] == {"boss_id": ["rust_empress", "frost_queen"]}
    [told] = (answer for _name, path, _body, answer in SEEN["answers"] if path == "releases/1/compare/3")
    assert changes == {"the_rust_throne": changes["the_rust_throne"], **{each["id"]: each["fields"] for each in told}}
    assert designer.post("releases/3/rollback", json={}).status_code == 409, "players have that content already"


@pytest.mark.parametrize("file", ["pack.zip", "workbook.xlsx"])
def test_an_export_imports_with_every_value(starter, settings, tmp_path, file):
    settings.MEDIA_ROOT = tmp_path
    # A workbook knows records by id and bosses by type, so it cannot tell of a rename or of another boss of one type.
    update("enemy", "furnace_stag", id="ember_stag")
    update("wave", "the_rust_throne", boss_id=None)
    call_command("import_content", FILES / file, "--prefer", "file", stdout=io.StringIO())
    lacking = ("uid", "sprite", "projectile_sprite", "imported") if file == "workbook.xlsx" else ()
    for kind, entries in with_named_bosses(json.loads(PACKED)["content"], BOSSES).items():
        for key, entry in entries.items():
            held = {name: value for name, value in entry.items() if name not in lacking}
            assert differences(held, saved(kind, key), f"{kind}.{key}") == []


def test_the_upgrade_chain_gives_every_kind_exactly_todays_fields():
    """Whoever adds, renames or drops a field must add a step to the chain."""
    catalogue = Catalogue.from_json(PACKED)
    for key in json.loads(PACKED)["content"]:
        assert {frozenset(entry) for entry in catalogue.every(key)} == {frozenset({"uid", *KINDS[key].stored_specs})}
