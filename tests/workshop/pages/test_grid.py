import math
from uuid import uuid4

import pytest
from django.urls import reverse

from tests.helpers import create, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Batch
from workshop.pages.grid.cells import grid_specs
from workshop.store.draft import Draft


@pytest.fixture
def save(client_of, designer):
    def post(*rows, kind="weapon", user=designer, **more):
        url = reverse("grid_save", args=[kind])
        return client_of(user).post(url, {"rows": rows, **more}, content_type="application/json")

    return post


def edit(entry, **cells):
    return {"uid": entry["uid"], "version": entry["version"], "cells": cells}


def test_edits_additions_and_deletions_are_one_batch(save, designer):
    a, b = create("weapon", "a"), create("weapon", "b")
    answer = save(edit(a, base_damage="7,5"), {"cells": {"id": "c"}}, {**edit(b), "delete": True}).json()
    assert answer["saved"] and [row["stored"] and row["stored"][1:3] for row in answer["rows"]] == [
        [2, "a"],
        [1, "c"],
        None,
    ]
    assert [(entry["id"], entry["base_damage"]) for entry in Draft().every("weapon")] == [("a", 7.5), ("c", 5.5)]
    batch = Batch.objects.last()
    assert (batch.user, batch.origin, batch.revisions.count()) == (designer, "grid", 3)


def test_each_error_is_placed_in_its_cell_and_nothing_is_saved(save):
    a, b = create("weapon", "a"), create("weapon", "b")
    response = save(edit(a, base_damage="7"), edit(b, base_damage="1_0", id="A", nonsense="1"))
    fields = [{problem["field"] for problem in row["problems"]} for row in response.json()["rows"]]
    assert (response.status_code, fields) == (422, [set(), {"base_damage", "id", "nonsense"}])
    assert saved("weapon", "a") == a


def test_a_check_tidies_cells_and_saves_nothing(save):
    a = create("weapon", "a")
    answer = save(edit(a, kind="ranged", fire_rate="１．３"), check_only=True).json()
    assert answer["rows"][0]["read"] == {"kind": "远程 Ranged", "fire_rate": "1.3"}
    assert saved("weapon", "a") == a


def test_other_peoples_edits_merge_or_come_back_as_a_clash(save):
    a = create("weapon", "a")
    update("weapon", "a", base_damage=8)
    [row] = save(edit(a, base_damage="6")).json()["rows"]
    assert row["problems"][0]["clash"] and "8" in row["stored"]
    assert save(edit(a, hit_cooldown="2")).json()["saved"]
    assert (saved("weapon", "a")["base_damage"], saved("weapon", "a")["hit_cooldown"]) == (8, 2)


def test_an_angle_is_in_degrees_unless_it_could_be_radians(save):
    a = create("weapon", "a")
    assert "1.5° for degrees or 1.5rad" in save(edit(a, hitbox_angle="1.5")).json()["rows"][0]["problems"][0]["message"]
    save(edit(a, hitbox_angle="90", spread_angle="1.5rad"))
    assert (saved("weapon", "a")["hitbox_angle"], saved("weapon", "a")["spread_angle"]) == (math.pi / 2, 1.5)


def test_every_kinds_cells_read_back_as_they_were_shown(starter, save, client_of, designer):
    for key, kind in KINDS.items():
        assert client_of(designer).get(reverse("grid", args=[key])).status_code == 200
        names = [spec.name for spec in grid_specs(Draft(), kind)]
        rows = [
            {
                "uid": uid,
                "version": version,
                "cells": {n: text for n, text in zip(names, cells, strict=True) if "°" not in text},
            }
            for uid, version, *cells in client_of(designer).get(reverse("grid_rows", args=[key])).json()
        ]
        assert save(*rows, kind=key).json()["saved"]
    assert Batch.objects.count() == 1


def test_an_artist_saves_art_columns_only(save, artist):
    a = create("weapon", "a")
    assert not save(edit(a, base_damage="9"), user=artist).json()["saved"]
    assert save(edit(a, pixel_art="true"), user=artist).json()["saved"]


@pytest.mark.parametrize("row", [{"uid": "nope"}, {"cells": {"id": 5}}, {"version": "x"}, 7])
def test_a_malformed_request_is_refused(save, row):
    assert save(row).status_code == 400


def test_a_save_that_is_sent_again_succeeds_once(save):
    a, b = create("weapon", "a"), create("weapon", "b")
    new = {"uid": uuid4().hex, "cells": {"id": "c", "price": "5"}}
    rows = ({**edit(b), "delete": True}, edit(a, id="z", hitbox_angle="75"), new)
    first, batches = save(*rows).json(), Batch.objects.count()
    assert save(*rows).json() == {**first, "batch": None} and first["saved"] and Batch.objects.count() == batches
    update("weapon", "c", price=9)
    assert save(*rows).json()["saved"] and saved("weapon", "c")["price"] == 9
    problems = [row["problems"] for row in save(*rows, {"cells": {"id": "c"}}).json()["rows"]]
    assert problems[:3] == [[], [], []] and "Already taken" in problems[3][0]["message"]


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ({"spin_hp_max": "1,250.00", "price": "25,000", "control_reduction": "50%"}, [1250, 25000, 0.5]),
        ({"spin_hp_max": "1.250,5 HP", "price": "25.000", "radius": "1,125"}, [1250.5, 25000, 1.125]),
        ({"spin_hp_max": "1.200", "radius": "1,5"}, "ambiguous"),
        ({"price": "61,875"}, "ambiguous"),
        ({"spin_hp_max": "1.250,5", "radius": "1.125"}, "“1125” is outside"),
    ],
)
def test_a_pasted_block_is_read_like_an_imported_table(save, client_of, designer, pasted, meant):
    block = {"columns": {name: [text] for name, text in pasted.items()}, "pasted": True}
    read = client_of(designer).post(reverse("grid_numbers", args=["wheel"]), block, content_type="application/json")
    cells = {name: text for name, [(_pasted, text)] in read.json()["columns"].items()}
    [row] = save(edit(create("wheel", "a"), **cells), kind="wheel").json()["rows"]
    if isinstance(meant, str):
        assert meant in row["problems"][0]["message"]
    else:
        assert [saved("wheel", "a")[name] for name in pasted] == meant


def test_the_grid_follows_renamed_statuses_and_defaults(starter, save, client_of, designer):
    def column(kind, name):
        columns = client_of(designer).get(reverse("grid", args=[kind])).context["setup"]["columns"]
        return next(each for each in columns if each["name"] == name)

    update("status", Draft().get("status", 7, "index")["id"], name="Bleed", name_zh="流血")
    assert save(edit(saved("weapon", "basic_blade"), id="first_blade")).json()["saved"]
    [row] = save(edit(create("spell", "cut"), status="bleed"), kind="spell").json()["rows"]
    assert saved("spell", "cut")["status"] == 7 and "流血 Bleed" in row["stored"]
    assert (
        "流血 Bleed" in column("spell", "status")["options"] and column("build", "weapon_id")["blank"] == "first_blade"
    )
