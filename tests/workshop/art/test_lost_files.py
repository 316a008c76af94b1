import pytest
from django.core.management import CommandError, call_command

from tests.helpers import store_sprite, update
from tests.images import square, upload
from workshop.art import sprite_bytes
from workshop.art.storage import media_path
from workshop.exchange.exporting import Export
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

RED = square("red")
CAUSE = "missing or damaged on the server"


@pytest.fixture
def digest(starter, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    update("wheel", "default_top", sprite=(digest := store_sprite(RED, None)))
    publish(Draft(), None, "Red")
    return digest


@pytest.mark.parametrize("left", [None, b"", RED[:40]], ids=["missing", "empty", "cut off"])
def test_a_lost_file_is_explained_and_an_upload_repairs_it(digest, client, client_of, api_of, artist, left):
    path = media_path("sprites", digest)
    path.unlink() if left is None else path.write_bytes(left)
    addresses = f"/sprites/{digest}.png", f"/api/v1/sprites/{digest}"
    for response in map(client.get, addresses):
        assert response.status_code == 404 and CAUSE in response.text
    assert CAUSE in api_of(artist).post(f"/api/v1/sprites/{digest}/trimmed").json()["detail"]
    assert "File lost" in client_of(artist).get("/workshop/art/").text
    api_of(artist).post("/api/v1/sprites", {"file": upload("red.png", RED)})
    assert [client.get(address).content for address in addresses] == [RED, RED]
    assert "File lost" not in client_of(artist).get("/workshop/art/").text


@pytest.mark.parametrize("file_format", ["pack", "cybertop", "godot"])
def test_an_export_names_the_records_and_writes_nothing(digest, tmp_path, api_of, artist, file_format):
    update("weapon", "basic_blade", sprite=digest)
    media_path("sprites", digest).unlink()
    with pytest.raises(CommandError, match=r"wheel\.default_top\.sprite, weapon\.basic_blade\.sprite\. Upload"):
        call_command("export_content", tmp_path / "out", "--format", file_format)
    assert not (tmp_path / "out").exists()
    assert CAUSE in api_of(artist).get("/api/v1/export", {"format": file_format}).json()["detail"]


def test_importing_a_pack_repairs_the_file(digest, api_of, designer):
    pack = Export.named(Draft(), "pack").download()
    media_path("sprites", digest).unlink()
    assert api_of(designer).post("/api/v1/import", {"file": upload("pack.zip", pack)}).json()["changed"] == 0
    assert sprite_bytes(digest) == RED
