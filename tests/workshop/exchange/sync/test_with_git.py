import subprocess

import pytest

from tests.helpers import create, delete, saved, update
from tests.syncing import BLADE, TOP
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write


def settle(repo):
    changes = repo.sync()
    repo.commit()
    return changes


def test_git_branches_that_edit_and_add_different_records_merge(repo):
    other = repo.clone()
    for checkout, path, new in [(repo, BLADE, "one"), (other, TOP, "two")]:
        checkout.edit(path, name=new)
        checkout.write(f"wheel/{new}.json")
        assert len(settle(checkout)) == 2
    repo.git("pull", "-q", "--no-rebase", "--no-edit", str(other.root), "main")
    assert repo.sync() == [] and not repo.git("status", "--porcelain")


def test_conflict_markers_are_named(repo):
    repo.git("branch", "other")
    for branch in ("other", "main"):
        repo.git("checkout", "-q", branch)
        repo.edit(BLADE, name=branch)
        repo.commit()
    with pytest.raises(subprocess.CalledProcessError):
        repo.git("merge", "other")
    assert f"{BLADE}: Line 4 is one of git's conflict markers" in repo.refusal()


def test_an_old_checkout_undoes_nothing_unasked(repo):
    create("wheel", "doomed")
    settle(repo)
    update("weapon", "basic_blade", base_damage=9)
    update("wheel", "default_top", id="renamed")
    create("wheel", "newer")
    delete("wheel", "doomed")
    settle(repo)
    repo.git("checkout", "-q", "HEAD~")
    refusal = repo.refusal()
    assert all(place in refusal for place in ("basic_blade.base_damage", "default_top.id", "wheel/doomed.json"))
    assert repo.sync("--prefer", "saved") == []
    repo.git("add", "-A")
    assert not repo.git("diff", "--cached", "main", "--", ":!.spinforge")


def test_a_checkout_from_before_a_record_came_or_came_back_does_not_delete_it(repo):
    uid = create("wheel", "newer")["uid"]
    settle(repo)
    repo.git("checkout", "-q", "HEAD~")
    assert settle(repo) == [] and (repo / "wheel/newer.json").exists()
    delete("wheel", "newer")
    settle(repo)
    write(Draft(), None, [Change("wheel", {"id": "newer"}, uid)], Origin.UNDO)
    settle(repo)
    repo.git("checkout", "-q", "HEAD~")
    assert settle(repo) == [] and (repo / "wheel/newer.json").exists()
    (repo / "wheel/newer.json").unlink()
    assert repo.sync() == ["delete wheel.newer"]


def test_a_fresh_clone_catches_up_and_brings_what_was_committed(repo):
    create("wheel", "doomed")
    update("weapon", "basic_blade", base_damage=9)
    settle(repo)
    repo.edit(BLADE, base_damage=11)
    repo.git("rm", "-q", "wheel/doomed.json")
    repo.commit()
    update("wheel", "default_top", name="Newer")
    clone = repo.clone("clone", "-c", "core.autocrlf=true")
    assert clone.sync() == ["delete wheel.doomed", "update weapon.basic_blade"]
    assert clone.report["to_folder"] == [
        {"kind": "wheel", "id": "default_top", "action": "update"},
        {"kind": "weapon", "id": "basic_blade", "action": "update"},
    ]
    assert repo.sync() == [] and saved("weapon", "basic_blade")["base_damage"] == 11


def test_a_fresh_clone_does_not_overwrite_an_edit_that_it_never_had(repo):
    update("weapon", "basic_blade", base_damage=9)
    clone = repo.clone()
    clone.edit(BLADE, base_damage=11)
    assert "Both sides changed it" in clone.refusal()


def test_pulling_a_colleagues_sync_is_no_edit(repo):
    other = repo.clone()
    update("weapon", "basic_blade", base_damage=9)
    settle(other)
    update("weapon", "basic_blade", base_damage=10)
    repo.git("pull", "-q", str(other.root), "main")
    assert repo.sync() == [] and repo.read(BLADE)["base_damage"] == 10
