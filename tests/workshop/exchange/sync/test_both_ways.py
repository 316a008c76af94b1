import codecs
import shutil

import pytest

from tests.branching import Editing
from tests.helpers import create, delete, saved, update
from tests.syncing import BLADE, TOP, Checkout
from workshop.content.kinds import KINDS
from workshop.exchange.sync import folder
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft


def cell(x):
    return {"grid_x": x, "grid_y": 0, "item": "Obstacle"}


def test_a_file_is_its_entry_and_one_edit_is_one_line(repo):
    for kind in KINDS:
        files = [repo.read(path) for path in (repo / kind).glob("*.json")]
        assert all(entry.pop("$schema") for entry in files)
        assert sorted(files, key=lambda entry: entry["id"]) == Draft().every(kind)
    assert repo.sync() == repo.report["to_folder"] == []
    update("weapon", "basic_blade", base_damage=9)
    repo.edit(TOP, name_zh="陀螺")
    assert repo.sync() == ["update wheel.default_top"]
    repo.git("add", "-A")
    assert repo.git("diff", "--cached", "--numstat").splitlines() == [f"1\t1\t{BLADE}", f"1\t1\t{TOP}"]


def test_edits_merge_by_field_and_cell_and_a_clash_waits(repo):
    create("map", "pit", placements=[cell(1), cell(2)])
    repo.sync()
    update("map", "pit", placements=[cell(1), cell(2), cell(3)])
    repo.edit("map/pit.json", placements=[cell(2), cell(4)])
    update("weapon", "basic_blade", base_damage=9, name="Theirs", price=5)
    repo.edit(BLADE, base_damage=7, name_zh="我的", price=5)
    assert f"{BLADE}: weapon.basic_blade.base_damage: Both sides changed it. The site has “9.0”" in repo.refusal()
    repo.sync("--prefer", "saved")
    for entry in (saved("weapon", "basic_blade"), repo.read(BLADE)):
        assert (entry["base_damage"], entry["name"], entry["name_zh"]) == (9, "Theirs", "我的")
    assert saved("map", "pit")["placements"] == repo.read("map/pit.json")["placements"] == [cell(2), cell(4), cell(3)]
    update("weapon", "basic_blade", base_damage=10)
    repo.edit(BLADE, base_damage=8)
    repo.sync("--prefer", "file")
    assert saved("weapon", "basic_blade")["base_damage"] == 8


def test_new_files_and_deletions_travel(repo):
    repo.write("weapon/club.json", base_damage=3)
    repo.write("build/clubber.json", id="clubber", weapon_id="club")
    create("wheel", "spare")
    assert repo.sync() == ["create build.clubber", "create weapon.club"]
    assert repo.read("weapon/club.json")["uid"] == saved("weapon", "club")["uid"]
    (repo / "weapon/club.json").unlink()
    assert "weapon/club.json: weapon.club: Still used by: Build clubber" in repo.refusal()
    (repo / "build/clubber.json").unlink()
    delete("wheel", "spare")
    assert repo.sync() == ["delete build.clubber", "delete weapon.club"]
    assert not (repo / "wheel/spare.json").exists()


@pytest.mark.parametrize(("side", "left"), [("file", "edited"), ("saved", "dropped")])
def test_a_deletion_against_an_edit_is_a_clash(repo, side, left):
    for name in ("edited", "dropped"):
        create("wheel", name)
    repo.sync()
    delete("wheel", "edited")
    repo.edit("wheel/edited.json", name="Mine")
    update("wheel", "dropped", name="Theirs")
    (repo / "wheel/dropped.json").unlink()
    refusal = repo.refusal()
    assert "wheel/edited.json" in refusal and "wheel/dropped.json" in refusal
    repo.sync("--prefer", side)
    assert [each["id"] for each in Draft().find("wheel", ["edited", "dropped"])] == [left]
    assert [name for name in ("edited", "dropped") if (repo / f"wheel/{name}.json").exists()] == [left]


@pytest.mark.parametrize("way", ["moved", "id", "both", "site"])
def test_a_rename_keeps_the_record_and_its_users_follow(repo, way):
    uid = saved("weapon", "basic_blade")["uid"]
    repo.edit("build/default_blade.json", name="Edited meanwhile")
    if way in ("id", "both"):
        repo.edit(BLADE, id="sabre")
    if way in ("moved", "both"):
        repo.git("mv", BLADE, "weapon/sabre.json")
    if way == "site":
        update("weapon", "basic_blade", id="sabre")
        repo.edit(BLADE, price=3)
    repo.sync()
    assert saved("weapon", "sabre")["uid"] == repo.read("weapon/sabre.json")["uid"] == uid
    assert not (repo / BLADE).exists() and repo.read("build/default_blade.json")["weapon_id"] == "sabre"
    assert repo.run("validate")["problems"] == []


def test_a_reference_keeps_its_meaning_when_ids_are_swapped(repo):
    for name in ("left", "right"):
        create("weapon", name, name=name)
    create("build", "user", weapon_id="left")
    repo.sync()
    for old, new in [("left", "spare"), ("right", "left"), ("spare", "right")]:
        update("weapon", old, id=new)
    repo.edit("build/user.json", name="Edited")
    repo.sync()
    assert repo.read("build/user.json")["weapon_id"] == "right"
    assert [repo.read(f"weapon/{name}.json")["name"] for name in ("left", "right")] == ["right", "left"]


def test_a_copied_file_is_a_new_record(repo):
    original = saved("weapon", "basic_blade")
    for name in ("a_copy", "edited_copy"):
        shutil.copy(repo / BLADE, repo / f"weapon/{name}.json")
    repo.edit("weapon/edited_copy.json", id="edited_copy", base_damage=1)
    assert repo.sync() == ["create weapon.a_copy", "create weapon.edited_copy"]
    assert saved("weapon", "basic_blade") == original and repo.sync() == []


def test_one_id_made_on_both_sides_is_a_clash(repo):
    create("wheel", "twin", name="Theirs")
    repo.write("wheel/twin.json", name="Mine")
    assert "wheel.twin.name: Each side made a record with this id" in repo.refusal()


def test_an_editors_line_ends_are_no_change_and_are_kept(repo):
    text = codecs.BOM_UTF8 + (repo / BLADE).read_bytes().replace(b"\n", b"\r\n")
    (repo / BLADE).write_bytes(text)
    assert repo.sync() == repo.report["to_folder"] == []
    update("weapon", "basic_blade", pixel_art=True)
    repo.sync()
    assert (repo / BLADE).read_bytes() == text.replace(b'"pixel_art": false', b'"pixel_art": true')


def test_a_broken_file_changes_nothing_and_is_named(repo):
    repo.edit(TOP, name="A sound edit")
    update("weapon", "basic_blade", price=1)
    for name, text, cause in [
        ("bad", '{\n"name": }', "line 2"),
        ("bad", "", "line 1"),
        ("bad", "[]", "one JSON object"),
        ("bad", '{"base_damage": -1}', "base_damage: “-1” is outside"),
        ("bad", '{"bass_damage": 1}', "no field “bass_damage”"),
        ("bad", '{"traits": ["nothing"]}', "no Trait “nothing”"),
        ("bad", '{"uid": 7}', "not a UUID"),
        ("bad", '{"id": "other"}', "differs from the file's name"),
        ("bad", '{"sprite": "../../x.png"}', "has no file"),
        ("bad copy", "{}", "is not an id"),
        ("DEFAULT_TOP", "{}", "Already taken"),
    ]:
        (file := repo / f"weapon/{name}.json").write_text(text)
        assert f"weapon/{name}.json" in (refusal := repo.refusal()) and cause in refusal
        file.unlink()
    (repo / "weapon/link.json").symlink_to(repo / TOP)
    assert "weapon/link.json is a link" in repo.refusal()


def test_an_empty_or_wrong_folder_deletes_nothing(repo, tmp_path):
    shutil.rmtree(repo / "quest")
    assert "all of its kind" in repo.refusal()
    for kind in KINDS:
        shutil.rmtree(repo / kind, ignore_errors=True)
    assert repo.sync("--prefer", "file") == [] and not repo.git("diff")

    other = repo.clone("of_another_site")
    for listing in (other / ".spinforge/records").iterdir():
        listing.rename(listing.with_name("1-0123456789ab-0_0.txt"))
    shutil.rmtree(other / "quest")
    assert other.sync("--prefer", "file") == []
    (tmp_path / "notes.txt").touch()
    assert Checkout(tmp_path).sync("--prefer", "file") == []


def test_a_sync_that_stops_half_way_is_finished_by_the_next(repo, monkeypatch):
    update("weapon", "basic_blade", id="sabre")
    create("wheel", "theirs")
    repo.write("wheel/mine.json", name="Mine")
    shutil.copy(repo / TOP, repo / "wheel/copy.json")
    save, room = folder.save, []

    def on_a_full_disk(path, data):
        if not room:
            raise OSError("No space left on device")
        save(room.pop() and path, data)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "save", on_a_full_disk)
        for _attempt in range(4):
            with pytest.raises(Exception, match="No space"):
                repo.sync()
            room.append(True)
    assert repo.sync() == []
    assert [repo.read(f"wheel/{name}.json")["uid"] for name in ("mine", "copy", "theirs")] == [
        saved("wheel", name)["uid"] for name in ("mine", "copy", "theirs")
    ]
    assert repo.run("validate")["problems"] == []


def test_a_branch_is_synced_and_does_not_leak_into_the_draft(repo):
    branch = Editing(create_branch(Draft(), None, "spring"))
    branch.update("wheel", "default_top", name="Spring")
    repo.edit(BLADE, base_damage=7)
    assert repo.sync("--branch", "spring") == ["update weapon.basic_blade"]
    update("weapon", "basic_blade", price=4)
    assert repo.sync("--branch", "spring") == []
    assert (repo.read(TOP)["name"], repo.read(BLADE)["price"]) == ("Spring", 4)
    assert "from another branch" in repo.refusal()
    assert repo.sync("--prefer", "saved") == [] and repo.read(BLADE)["base_damage"] != 7


def test_an_older_format_is_upgraded_and_a_newer_refused(repo):
    clone = repo.clone()
    clone.write(".spinforge/format.json", format_version=1)
    clone.write("wave/late.json", number=99, boss=-1)
    clone.write(BLADE, **{name: value for name, value in clone.read(BLADE).items() if name != "fire_sound"})
    assert clone.sync() == ["create wave.late"] and not clone.git("diff")
    clone.write(".spinforge/format.json", format_version=999)
    assert "Upgrade it first" in clone.refusal()
