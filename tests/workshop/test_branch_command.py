import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.helpers import saved, update


def run(*words):
    call_command(*words, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_a_branch_from_start_to_merge(starter, tmp_path):
    (sheet := tmp_path / "weapon.csv").write_text("id,base_damage\nbasic_blade,8.25\n")
    for name in ("keep", "drop"):
        run("branch", "create", name)
    assert run("branch", "list").split() == ["drop", "keep"]
    run("import_content", sheet, "--branch", "keep")
    for name, is_there in (("keep", True), ("drop", False)):
        run("export_content", out := tmp_path / f"{name}.csv", "--format=csv", "--kind=weapon", "--branch", name)
        assert ("8.25" in out.read_text("utf-8")) is is_there

    update("weapon", "basic_blade", base_damage=7)
    with pytest.raises(CommandError, match=r"(?s)Nothing was merged.*basic_blade.*7.*8\.25.*--prefer"):
        run("branch", "merge", "keep")
    assert saved("weapon", "basic_blade")["base_damage"] == 7
    assert "Records changed: 1" in run("branch", "merge", "keep", "--prefer", "branch")
    assert saved("weapon", "basic_blade")["base_damage"] == 8.25
    assert json.loads(run("branch", "list", "--json")) == [{"name": "drop"}]
    run("branch", "delete", "drop")
    with pytest.raises(CommandError, match="no branch"):
        run("import_content", sheet, "--branch", "drop")


def test_publish_takes_no_branch(starter):
    with pytest.raises(CommandError, match="--branch"):
        run("publish", "--branch", "any")
