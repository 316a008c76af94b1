import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.helpers import saved, update
from tests.workshop.exchange.tools import contents, png
from workshop.models import Batch, Sprite

SHEET = b"id,name,radius,version\ndefault_top,<b>Top</b>,2,1\n"


def upload(data=SHEET):
    return SimpleUploadedFile("wheel.csv", data)


def test_a_preview_shows_text_as_text_and_is_applied_only_as_seen(client_of, designer):
    def post(**form):
        return client_of(designer).post(reverse("import"), {"files": upload(SHEET.replace(b",1\n", b",\n")), **form})

    def seen(response):
        return re.search('name="seen" value="(.*?)"', response.text)[1]

    preview = post()
    assert "&lt;b&gt;Top" in preview.text and "<b>" not in preview.text
    update("wheel", "default_top", radius=3)
    overtaken = post(apply="1", seen=seen(preview))
    assert (overtaken.status_code, saved("wheel", "default_top")["radius"]) == (409, 3)
    assert post(apply="1", seen=seen(overtaken)).status_code == 200
    assert saved("wheel", "default_top")["radius"] == 2
    assert Batch.objects.values_list("user", "origin", "label").latest("pk") == (designer.pk, "import", "wheel.csv")


def test_a_preview_shows_a_sprite_that_is_not_stored_yet(client_of, designer):
    form = {"files": upload(png("red")), "paths": "assets/tops/default_top.png"}
    assert "data:image/png" in client_of(designer).post(reverse("import"), form).text
    assert not Sprite.objects.exists()


def test_the_api_reports_field_by_field(api_of, designer):
    api = api_of(designer)
    dry = api.post("/api/v1/import?dry_run=true", {"file": upload()}).json()
    assert (dry["applied"], dry["changed"], saved("wheel", "default_top")["radius"]) == (False, 1, 1.3)
    assert {"field": "radius", "before": 1.3, "after": 2} in dry["records"][0]["fields"]
    update("wheel", "default_top", radius=3)
    clash = api.post("/api/v1/import", {"file": upload()})
    assert (clash.status_code, *map(clash.json()["clashes"][0].get, ("saved", "in_file"))) == (409, 3, 2)
    assert api.post("/api/v1/import?prefer=file", {"file": upload()}).json()["applied"]
    assert saved("wheel", "default_top")["radius"] == 2


def test_the_api_names_file_row_and_field(api_of, designer):
    response = api_of(designer).post("/api/v1/import", {"file": upload(b"id,radius\na,wide\n")})
    assert response.status_code == 422
    assert response.json()["problems"][0].items() >= {"file": "wheel.csv", "row": 2, "field": "radius"}.items()
    assert api_of(designer).post("/api/v1/import", {"file": upload(b"PK\3\4")}).status_code == 422


@pytest.mark.parametrize("file_format", ["pack", "xlsx", "godot", "cybertop", "csv"])
def test_page_api_and_command_export_the_same(client_of, api_of, artist, export, file_format):
    page = client_of(artist).get(reverse("export"), {"format": file_format}).getvalue()
    assert api_of(artist).get("/api/v1/export", {"format": file_format}).getvalue() == page
    if (path := export("out", file_format)).is_dir():
        with zipfile.ZipFile(io.BytesIO(page)) as archive:
            page = {name: archive.read(name) for name in archive.namelist()}
    assert contents(path) == page


@pytest.mark.parametrize("query", ["format=doc", "format=csv&kind=%00", f"format=csv&release={'9' * 30}"])
def test_a_wrong_export_is_refused(client_of, api_of, designer, query):
    assert client_of(designer).get(f"{reverse('export')}?{query}").status_code == 422
    assert api_of(designer).get(f"/api/v1/export?{query}").status_code == 422
    assert client_of(designer).get(f"{reverse('files')}?{query}").status_code == 200


def test_only_the_team_exports_and_only_designers_import(client_of, api_of, artist, player):
    assert client_of(player).get(reverse("export")).status_code == 403
    assert api_of(player).get("/api/v1/export?format=pack").status_code == 403
    assert client_of(artist).post(reverse("import"), {"files": upload(), "apply": "1"}).status_code == 403
    assert api_of(artist).post("/api/v1/import", {"file": upload()}).status_code == 403
