import pytest

from tests.helpers import create, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Batch

JSON = "application/json"
ROOT = "/api/v1/content"
BLADE = f"{ROOT}/weapon/basic_blade"


@pytest.fixture
def api(starter, api_of, designer):
    return api_of(designer)


def test_every_kind_can_be_listed_copied_changed_and_deleted(api):
    api.post(f"{ROOT}/trait", {"id": "rage"}, JSON)
    for kind in KINDS.keys() - {"tuning"}:
        first = api.get(f"{ROOT}/{kind}").json()["items"][0]
        free_index = {"index": 30} if kind == "status" else {}
        created = api.post(f"{ROOT}/{kind}", {**first, **free_index, "id": "copy"}, JSON)
        assert created.status_code == 201, created.text
        url = f"{ROOT}/{kind}/copy"
        assert api.get(url).json() == created.json() and created.json()["uid"] != first["uid"]
        assert api.patch(url, created.json(), JSON).json() == created.json()
        changed = api.patch(url, {"version": 1, "name": "烈焰"}, JSON).json()
        assert changed == {**created.json(), "version": 2, "name": "烈焰"}
        assert (api.delete(url).status_code, api.get(url).status_code) == (204, 404)


def test_tuning_changes_but_stays_single(api):
    assert api.patch(f"{ROOT}/tuning/tuning", {"version": 1.0, "max_speed": 25}, JSON).json()["max_speed"] == 25
    assert api.post(f"{ROOT}/tuning", {"id": "other"}, JSON).status_code == 422
    assert api.delete(f"{ROOT}/tuning/tuning").status_code == 422


def test_paging_and_search(api, django_assert_max_num_queries):
    for number in range(5):
        create("build", f"paged_{number}", name_zh="烈焰輪")
    with django_assert_max_num_queries(12):
        page = api.get(f"{ROOT}/build?q=烈焰轮&limit=2&offset=3").json()
    assert ([item["id"] for item in page["items"]], page["count"]) == (["paged_3", "paged_4"], 5)
    for query in ("limit=0", "limit=1001", "offset=-1", f"offset={10**30}"):
        assert api.get(f"{ROOT}/build?{query}").json()["problems"][0]["field"] == query.split("=")[0]


def test_a_stale_version_is_a_conflict_even_on_another_field(api):
    update("weapon", "basic_blade", name="Theirs")
    assert api.patch(BLADE, {"version": 1, "base_damage": 9}, JSON).status_code == 409
    assert saved("weapon", "basic_blade")["base_damage"] == 5.5
    create("wheel", "spare")
    assert api.delete(f"{ROOT}/wheel/spare?version=7").status_code == 409


@pytest.mark.parametrize(
    "values",
    [
        {"version": None},
        {"version": True},
        {"base_damage": -1},
        {"base_damage": float("nan")},
        {"base_damage": 10**400},
        {"base_damage": "1_0"},
        {"burst_count": 3.5},
        {"kind": "Sling"},
        {"name": "a\0b"},
        {"name": "\ud800"},
        {"id": "DEFAULT_TOP"},
        {"sprite": "0" * 64},
        {"sprite_path": "../up.png"},
        {"colour": "red"},
        {"imported": {}},
    ],
    ids=lambda values: next(iter(values)),
)
def test_a_bad_value_is_422_names_its_field_and_changes_nothing(api, values):
    batches = Batch.objects.count()
    response = api.patch(BLADE, {"version": 1, "name_zh": "新", **values}, JSON)
    assert (response.status_code, [problem["field"] for problem in response.json()["problems"]]) == (422, list(values))
    assert Batch.objects.count() == batches


def test_a_change_read_from_a_deleted_record_spares_its_namesake(api):
    old = api.post(f"{ROOT}/wheel", {"id": "spare", "radius": 2}, JSON).json()
    api.delete(f"{ROOT}/wheel/spare")
    create("wheel", "spare")
    assert api.patch(f"{ROOT}/wheel/spare", old, JSON).status_code == 409


def test_references_are_checked_and_follow_a_rename(api):
    assert "“gone”" in api.post(f"{ROOT}/build", {"id": "b", "weapon_id": "gone"}, JSON).json()["detail"]
    api.patch(BLADE, {"version": 1, "id": "edge"}, JSON)
    assert api.get(f"{ROOT}/build/default_blade").json()["weapon_id"] == "edge"
    refusal = api.delete(f"{ROOT}/weapon/edge")
    assert refusal.status_code == 409 and "default_blade" in refusal.json()["detail"]


def test_malformed_requests(api):
    for body, status in (("{", 400), ("[" * 100_000, 400), ("[]", 422), ("", 422)):
        assert api.post(f"{ROOT}/wheel", body, JSON).status_code == status
    for path in ("sling", "wheel/gone", "wheel/%00"):
        assert api.get(f"{ROOT}/{path}").status_code == 404


def test_who_may_do_what(starter, client, api_of, player, artist):
    assert (client.get(BLADE).status_code, api_of(player).get(BLADE).status_code) == (401, 403)
    api = api_of(artist)
    assert api.patch(BLADE, {"version": 1, "base_damage": 9}, JSON).status_code == 403
    assert api.patch(BLADE, {"version": 1, "pixel_art": True}, JSON).status_code == 200
    assert (api.post(f"{ROOT}/wheel", {"id": "a"}, JSON).status_code, api.delete(BLADE).status_code) == (403, 403)
    assert Batch.objects.get(user=artist).origin == "api"
