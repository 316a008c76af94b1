import gzip
import hashlib

import pytest

from tests.helpers import update
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

pytestmark = pytest.mark.usefixtures("starter")
RELEASES = "/api/v1/releases"
LATEST = f"{RELEASES}/latest"


def post(api, path="", **body):
    return api.post(RELEASES + path, body, content_type="application/json")


def damage(response):
    return response.json()["content"]["weapon"]["basic_blade"]["base_damage"]


def test_a_game_client_polls_with_an_etag(client):
    first = client.get(LATEST)
    assert first["ETag"] == f'"{hashlib.sha256(first.content).hexdigest()}"' and damage(first) == 5.5
    update("weapon", "basic_blade", base_damage=11)
    unchanged = client.get(LATEST, headers={"If-None-Match": first["ETag"]})
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", first["ETag"])
    publish(Draft(), None, "")
    second = client.get(LATEST, headers={"If-None-Match": first["ETag"]})
    assert (damage(second), second["X-Release"]) == (11, "2")


def test_the_compressed_answer_holds_the_same_bytes(client):
    packed = client.get(LATEST, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.content) == client.get(LATEST).content
    assert client.get(LATEST, headers={"If-None-Match": packed["ETag"]}).status_code == 304


def test_a_script_reviews_publishes_compares_and_rolls_back(api_of, designer):
    api = api_of(designer)
    update("weapon", "basic_blade", base_damage=11)
    [change] = api.get(f"{RELEASES}/draft").json()["changes"]
    assert (change["id"], change["fields"]) == ("basic_blade", {"base_damage": [5.5, 11]})
    made = post(api, note="Buff")
    assert (made.status_code, made.json()["number"]) == (201, 2) and "5.5 → 11" in made.json()["patch_notes"]["zh"]
    assert post(api, note="Twice").status_code == 200
    assert api.get(f"{RELEASES}/1/compare/2").json() == [change]
    assert [post(api, "/1/rollback").status_code for _ in range(2)] == [201, 409]
    assert [release["restores"] for release in api.get(RELEASES).json()] == [1, None, None]
    assert (damage(api.get(LATEST)), damage(api.get(f"{RELEASES}/2/catalogue"))) == (5.5, 11)
    assert api.get(f"{RELEASES}/draft").json()["changes"] == []


def test_a_missing_body_is_named(designer, api_of):
    assert api_of(designer).post(RELEASES, "", "application/json").json()["detail"] == "body: Field required"


def test_only_designers_publish_and_only_the_team_reads_older_releases(api_of, artist, player, client):
    assert [post(api).status_code for api in (api_of(artist), api_of(player), client)] == [403, 403, 401]
    assert [api.get(f"{RELEASES}/1/catalogue").status_code for api in (api_of(artist), api_of(player))] == [200, 403]


def test_bad_input_is_refused(api_of, designer):
    api = api_of(designer)
    assert [post(api, note=note).status_code for note in ("\0", "x" * 5001, 7)] == [422] * 3
    assert api.get(f"{RELEASES}/{10**30}").status_code == 404
