"""A damaged database is never backed up or restored, and never stands in the way of a restore."""

import sqlite3
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from tests.operations.homes import Home, picture
from workshop.store.damage import Damaged, check_copy

PAGE = 4096


def zeroed(content, page):
    return content[: (page - 1) * PAGE] + bytes(PAGE) + content[page * PAGE :]


DAMAGES = {
    "first page": lambda content: zeroed(content, 1),
    "a table's page": lambda content: zeroed(content, 2),
    "last page": lambda content: zeroed(content, len(content) // PAGE),
    "no bytes": lambda content: b"",
}


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("sound"))
    home.run("setup")
    home.run("backup", home.folder / "sound.zip")
    return home.folder / "sound.zip"


def database_in(backup):
    with ZipFile(backup) as archive:
        return archive.read("database.sqlite3")


def test_every_zeroed_page_that_held_data_is_noticed_and_free_pages_are_not(tmp_path):
    file = tmp_path / "copy.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.executescript("PRAGMA secure_delete = ON; CREATE TABLE replays (packed BLOB)")
        database.executemany("INSERT INTO replays VALUES (?)", [[Random(n).randbytes(5 * PAGE)] for n in range(3)])
        sound = file.read_bytes()
        database.execute("DELETE FROM replays WHERE rowid = 2")
    assert bytes(PAGE) in file.read_bytes()
    check_copy(file)

    for page in range(1, len(sound) // PAGE + 1):
        file.write_bytes(zeroed(sound, page))
        with pytest.raises(Damaged):
            check_copy(file)


@pytest.mark.sqlite
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_home_spoils_no_backup_and_is_restored(new_home, backup, damage):
    home = new_home(postgres=False)
    (home.folder / "spinforge.sqlite3").write_bytes(damaged := DAMAGES[damage](database_in(backup)))
    (nightly := home.folder / "nightly.zip").write_bytes(backup.read_bytes())
    refused = home.attempt("backup", nightly)
    assert refused.returncode == 1 and "Traceback" not in refused.stderr
    assert ("is damaged" if damaged else "not set up") in refused.stderr
    assert nightly.read_bytes() == backup.read_bytes()

    home.run("restore", nightly)
    kept = [file.read_bytes() for file in home.folder.glob("backups/*-damaged/spinforge.sqlite3")]
    assert kept == ([damaged] if damaged else [])
    check_copy(home.folder / "spinforge.sqlite3")
    assert home.evaluate("Release.objects.count()") == 1


def test_a_damaged_backup_is_refused_and_changes_nothing(new_home, backup, tmp_path):
    home = new_home()
    home.run("restore", backup)
    with closing(sqlite3.connect(tmp_path / "other.sqlite3")) as other:
        other.execute("CREATE TABLE recipes (name)")
    contents = [DAMAGES[damage](database_in(backup)) for damage in ("a table's page", "no bytes")]
    for content in (*contents, (tmp_path / "other.sqlite3").read_bytes()):
        with ZipFile(tmp_path / "bad.zip", "w") as archive:
            archive.writestr("backup.json", '{"format_version": 1}')
            archive.writestr("database.sqlite3", content)
            archive.writestr("media/stray.png", b"")
        refused = home.attempt("restore", tmp_path / "bad.zip")
        assert refused.returncode == 1 and "bad.zip is damaged" in refused.stderr
    assert home.evaluate("Release.objects.count()") == 1
    assert not (home.folder / "backups").exists() and not (home.folder / "media" / "stray.png").exists()


def test_a_damaged_sprite_is_reported_and_never_restored_over_a_whole_one(new_home, backup):
    home = new_home()
    home.run("restore", backup)
    (home.folder / "red.png").write_bytes(picture("red")["file"][1])
    home.evaluate("""
        from tests.helpers import store_sprite
        store_sprite(open("red.png", "rb").read(), None)
    """)
    [file] = (home.folder / "media").rglob("*.png")
    whole = file.read_bytes()
    file.write_bytes(whole[:20])
    written = home.attempt("backup", "copy.zip")
    assert written.returncode == 0 and str(file) in written.stderr

    file.write_bytes(whole)
    assert not home.attempt("restore", "copy.zip").stderr and file.read_bytes() == whole
