import math

import pytest
from django.urls import reverse

from tests.helpers import create, saved, update
from workshop.draft import DRAFT
from workshop.grid.cells import grid_specs
from workshop.kinds import KINDS
from workshop.models import Batch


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
    assert [(entry["id"], entry["base_damage"]) for entry in DRAFT.every("weapon")] == [("a", 7.5), ("c", 5.5)]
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
        names = [spec.name for spec in grid_specs(kind)]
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
