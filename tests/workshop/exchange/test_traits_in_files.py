import json

import pytest
from django.core.management import CommandError

from tests.helpers import create, saved, update
from tests.workshop.exchange.tools import contents, zip_of
from tests.workshop.store.test_trait_cycles import CYCLES
from workshop.content.kinds import KINDS
from workshop.exchange.godot import GAME_FILES
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import write

TOUCHED = [(change.kind, change.values["id"]) for change in CYCLES] + [("enemy", "lich"), ("resonance", "triad")]


def fields(kind, key):
    return {name: value for name, value in saved(kind, key).items() if name in KINDS[kind].specs}


@pytest.mark.parametrize("file_format", ["pack", "godot", "xlsx", "csv"])
def test_traits_and_the_new_fields_reach_another_site(export, load, other_site, file_format):
    with other_site():
        write(Draft(), None, CYCLES, Origin.API)
        update("trait", "chill", condition="-self.hp < min(1, 2)", scale="2")
        update("spell", "echo", homing=90.5, bounces=2)
        create("enemy", "lich", core_id="apprentice_core", deck=[None, "echo"], traits=["chill", "again"])
        create("resonance", "triad", pattern=["tag:fire", "tag:ice", "tag:wind"])
        wanted, first = [fields(*record) for record in TOUCHED], export("first", file_format)
    load(first)
    assert [fields(*record) for record in TOUCHED] == wanted
    assert "0 added, 0 changed" in load(first)


def test_godot_files_gain_nothing_until_something_uses_the_new_fields(export):
    files = contents(export("game", "godot"))
    assert "traits.json" not in files
    for key in ("traits", "homing", "bounces", "orbit_radius", "core_id", "deck"):
        assert f'"{key}"'.encode() not in b"".join(files[name] for name in GAME_FILES & files.keys())
    create("trait", "rage")
    update("core", "apprentice_core", traits=["rage"])
    changed = dict(contents(export("game", "godot")).items() - files.items())
    assert changed.keys() == {"traits.json", "cores.json", "content_translations.csv"}
    assert json.loads(changed["cores.json"])["apprentice_core"]["traits"] == ["rage"]
    update("core", "apprentice_core", traits=[])
    assert json.loads(contents(export("game", "godot"))["cores.json"])["apprentice_core"]["traits"] == []


def test_a_typed_sheet_names_its_bad_formula_and_skipping_it_leaves_out_the_cycle(load):
    load("in/traits.csv", "id,event,effect,condition\nfine,命中后,治疗,ｄａｍａｇｅ＞１\n")
    assert saved("trait", "fine")["condition"] == "damage>1"
    load("in/spells.csv", "id,traits\necho,fine\n")
    files = {
        "spells.csv": "id,traits\nloop,bad\n",
        "traits.csv": "id,event,effect,spell_id,condition\nbad,hit,cast,loop,hp\n",
    }
    with pytest.raises(CommandError, match=r"condition.*Did you mean “self\.hp”"):
        load("both.zip", zip_of(files))
    assert "0 added" in load("both.zip", None, "--skip-invalid")


@pytest.mark.parametrize("name", ["trait_screws.csv", "特性螺丝.csv"])
def test_a_table_of_trait_screws_still_holds_screws(load, name):
    load(name, "id,damage_out_mult\nsharp,2\n")
    assert saved("screw", "sharp")["damage_out_mult"] == 2


def test_cyber_top_names_what_it_cannot_hold_of_them(export):
    create("trait", "rage")
    update("screw", "standard_screw", traits=["rage"])
    export("game", "cybertop")
    for text in (" trait,", " traits,", "weapon.damage_type", "weapon.status", "weapon.homing", "weapon.orbit_radius"):
        assert text in export.output
    assert "without their traits: screw.standard_screw." in export.output
