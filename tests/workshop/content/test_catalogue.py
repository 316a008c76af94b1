import pytest

from tests.helpers import create, update
from workshop.content.catalogue import Catalogue, Missing
from workshop.content.kinds import KINDS
from workshop.specs import Invalid
from workshop.store.draft import Draft


def ids(catalogue):
    return {entry["id"] for kind in KINDS for entry in catalogue.every(kind)}


def test_gathering_a_build_loads_only_what_it_needs(starter):
    parts = {"default_top", "basic_blade", "standard_shaft", "standard_chassis", "standard_screw"}
    assert ids(Draft().gather(("build", "default_blade"))) == {"default_blade", "tuning", *parts}


def test_gathering_follows_a_deck_to_its_recipes_and_their_results(starter):
    create("spell", "gust", element_tags=["tag:wind"])
    create("spell", "whirl", status=1)
    create("resonance", "storm", pattern=["tag:wind", "tag:wind"], result_spell_id="whirl")
    update("build", "default_blade", deck=["gust"])
    gathered = Draft().gather(("build", "default_blade"))
    assert {"gust", "storm", "whirl"} <= ids(gathered) and gathered.get("status", 1, by="index")


def test_an_override_changes_the_copy_and_not_the_draft(starter):
    changed = Draft().with_value("build.default_blade.weapon", "basic_blaster").gather(("build", "default_blade"))
    assert "basic_blaster" in ids(changed) and "basic_blade" not in ids(changed)
    assert Draft().entry("build", "default_blade")["weapon_id"] == "basic_blade"
    with pytest.raises(Missing, match="nothing"):
        Draft().with_value("build.default_blade.weapon_id", "nothing").gather(("build", "default_blade"))


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("weapon.basic_blade", "KIND.ID.FIELD"),
        ("sword.basic_blade.base_damage", "not one of"),
        ("weapon.gone.base_damage", "There is no Weapon"),
        ("weapon.basic_blade.sharpness", "has no field"),
        ("weapon.basic_blade.id", "cannot be overridden"),
        ("tuning.max_speed", "is outside"),
    ],
)
def test_a_bad_override_names_its_cause(starter, path, cause):
    with pytest.raises(Invalid, match=cause):
        Draft().with_value(path, "999")


def test_the_canonical_form_is_stable_and_one_edit_is_one_line(starter):
    before = Draft().catalogue().to_json()
    assert Catalogue.from_json(before).to_json() == before
    update("weapon", "basic_blade", base_damage=6)
    lines = zip(before.splitlines(), Draft().catalogue().to_json().splitlines(), strict=True)
    assert [after.strip() for line, after in lines if line != after] == [b'"base_damage": 6.0,']


def test_stored_copies_share_the_kinds_that_they_have_in_common(starter):
    before = Catalogue.from_json(Draft().catalogue().to_json())
    # Text that looks like the start of a kind, and like the end of the file.
    update("weapon", "basic_blade", description='\n    "wave": {}\n  },\n  "format_version": 1\n}')
    after = Catalogue.from_json(Draft().catalogue().to_json())
    assert [kind for kind in KINDS if after.every(kind) is not before.every(kind)] == ["weapon"]
    assert all(after.every(kind) == Draft().every(kind) for kind in KINDS)
    # Nothing in memory has this text, so it is parsed.
    parsed = Catalogue.from_json(after.to_json().replace(b'"id": "basic_blade"', b'"id": "other"'))
    assert parsed.entry("weapon", "other") == {**after.entry("weapon", "basic_blade"), "id": "other"}
    assert Catalogue.from_json(Catalogue({}).to_json()).digest == Catalogue({}).digest
