import os
import subprocess

import pytest
from django.core.management import CommandError
from jsonschema import Draft7Validator

from tests.operations.homes import FROM_CHECKOUT
from tests.syncing import BLADE, TOP, Checkout
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft


def test_it_needs_no_home_and_leaves_none(repo, tmp_path):
    repo.write("wave/empty.json", number=99)
    (scratch := tmp_path / "scratch").mkdir()
    places = {"SPINFORGE_HOME": str(scratch / "home"), "TMPDIR": str(scratch)}
    environment = os.environ | places | {"DJANGO_SETTINGS_MODULE": "workshop.site.settings"}
    before = repo.contents()
    result = subprocess.run([*FROM_CHECKOUT, "validate", repo.root], env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "wave/empty.json: wave.empty: It has no enemies." in result.stderr
    assert not list(scratch.iterdir()) and repo.contents() == before


def test_what_could_not_be_saved_or_published_fails(repo, tmp_path):
    modifier = next(spell["id"] for spell in Draft().every("spell") if spell["type"])
    for path, entry, cause in [
        (BLADE, {"base_damage": -1}, "base_damage"),
        (BLADE, {"sprite": "a" * 64}, "has no file sprites/"),
        (BLADE, {"uid": repo.read(TOP)["uid"]}, "the same uid"),
        (BLADE, {"id": "other"}, "differs from the file's name"),
        ("weapon/default_top.json", {}, "the same id"),
        ("build/lost.json", {"deck": ["nothing"]}, "no Spell “nothing”"),
        ("status/second.json", {"index": 1}, "the same index"),
        ("trait/odd.json", {"event": "always", "effect": "heal"}, "trait.odd"),
        ("trait/odd.json", {"event": "hit", "effect": "cast", "spell_id": modifier}, "not an ACTION spell"),
    ]:
        repo.write(path, **entry)
        with pytest.raises(CommandError, match=cause) as refused:
            repo.run("validate")
        assert path in str(refused.value)
        repo.git("stash", "-qu")
    with pytest.raises(CommandError, match="no folder"):
        Checkout(tmp_path / "nowhere").run("validate")


def test_each_file_names_a_schema_that_accepts_it_and_not_a_typo(repo):
    for kind in KINDS:
        for path in sorted((repo / kind).glob("*.json"))[:3]:
            entry = repo.read(path)
            schema = Draft7Validator(repo.read(path.parent / entry["$schema"]))
            schema.validate(entry)
            assert not schema.is_valid(entry | {"nmae": ""})
